"""A whole chat bot: every command, for any number of people, done once however often a message arrives.

It needs a delegate token. Try it: TIRADA_TOKEN=… python examples/chat_bot.py CHAT:MESSAGE chat:7 Ana "/roll 2d6+3"
"""

import os
import re
import sys
import time

import httpx

MAY_HAVE_A_COMMAND = re.compile(r"(?<!\w)[/!]\w|\[\[")


def key_of(chat_id: object, message_id: object) -> str:
    """What names one message. Its id alone will not do: Telegram numbers the messages of each chat from 1."""
    return f"{chat_id}:{message_id}"


def handle(tirada: httpx.Client, key: str, user_id: str, name: str, text: str) -> list[str | None]:
    """What to post in the channel, and what to send to the author alone. Either may be nothing."""
    if not MAY_HAVE_A_COMMAND.search(text):
        return [None, None]
    # The key comes from the message, so it is the same after a lost answer, a redelivery or a restart.
    command = {"text": text, "actorLabel": name, "idempotencyKey": key}
    for pause in (0.1, 0.2, 0.4, 0.8, 1.6):
        try:
            response = tirada.post("/v1/commands", json=command, headers={"Tirada-On-Behalf-Of": user_id})
        except httpx.TransportError:
            time.sleep(pause)  # It may have been done or not. The key makes it safe to ask again.
            continue
        if response.is_success:
            answer = response.json()
            return [answer["reply"], answer["privateReply"]] if answer["recognized"] else [None, None]
        if response.is_client_error and response.status_code != 429:
            return [None, response.json()["detail"]]  # Such as for a person whom the GM has removed.
        time.sleep(float(response.headers.get("Retry-After", pause)))
    return ["Tirada is not answering. Look at the table's history before you roll again.", None]


def escaped(reply: str) -> str:
    """For a chat that always reads Markdown, as Discord does. Else 2*3*4 would lose its stars."""
    marked = re.sub(r"[\\`*_~|\[\]<>#-]", r"\\\g<0>", reply)
    return re.sub(r"@|:(?=//)", "\\g<0>\u200b", marked)  # No backslash stops a mention or a link.


if __name__ == "__main__":
    url = os.environ.get("TIRADA_URL", "http://127.0.0.1:8000")
    headers = {"Authorization": f"Bearer {os.environ['TIRADA_TOKEN']}", "Accept-Language": "en"}
    with httpx.Client(base_url=url, headers=headers, timeout=10) as client:
        print(*filter(None, handle(client, *sys.argv[1:])), sep="\n")
