"""Typing in a chat."""

import httpx

from tests.support.client import faces

_ANSWER = (
    "reply privateReply recognized userErrors { code message field } "
    "events { id kind actor summary idempotencyKey }"
)


def typed(member, text, *shown, **given):
    """The answer to a line, with these faces if there are any."""
    dice = {"dice": faces(*shown)} if shown else {}
    return member.call("commandRun", select=_ANSWER, text=text, **dice, **given)


def done(member, text, *shown, **given):
    answer = typed(member, text, *shown, **given)
    assert not answer["userErrors"], answer
    return answer


def refused(member, text, code, *shown, **given):
    answer = typed(member, text, *shown, **given)
    assert ([each["code"] for each in answer["userErrors"]], answer["events"]) == ([code], []), answer
    return answer


class LosingAnswers(httpx.HTTPTransport):
    """Delivers every request, and loses the first answers on their way back."""

    def __init__(self, count):
        super().__init__()
        self.to_lose = count

    def handle_request(self, request):
        response = super().handle_request(request)
        if self.to_lose:
            self.to_lose -= 1
            response.close()
            raise httpx.ReadError("The line dropped")
        return response
