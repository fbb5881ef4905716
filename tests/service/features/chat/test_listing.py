"""The typed commands as data."""

import re

from tests.support.chat import done


def test_the_list_has_what_help_lists_for_each_game_and_in_each_language(stranger, gm, d12_gm):
    for member, system, language in ((gm, "TWO_D6", "es"), (d12_gm, "D12", "en")):
        listed = stranger.speaking(language).call("commands")
        helped = done(member.speaking(language), "/help")["reply"]

        words = {each["word"] for each in listed if each["system"] in (None, system)}
        assert words == set(re.findall(r"/(\w+)", helped))
        assert all(each["example"].startswith(f"/{each['word']}") for each in listed)
