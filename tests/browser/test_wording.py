"""What the page says."""

from collections import Counter
from pathlib import Path

import pytest

from tirada_service.transports import web

pytestmark = pytest.mark.browser

SUBJECTS = sorted(path.name for path in Path(web.__file__).with_name("static").glob("wording/*.js"))


def test_every_phrase_is_defined_once_and_in_both_languages(visit):
    defined, joined, unlike = visit().page.evaluate(
        """async (files) => {
            const { WORDING } = await import("/table/wording.js");
            const subjects = await Promise.all(files.map((file) => import(`/table/wording/${file}`)));
            const holes = (phrase) => String(phrase.match(/{\\w+}/g)?.sort());
            return [
                subjects.flatMap(Object.values).flatMap(Object.keys),
                Object.keys(WORDING),
                Object.values(WORDING).filter(([es, en]) => !es || !en || holes(es) !== holes(en)),
            ];
        }""",
        SUBJECTS,
    )
    assert [phrase for phrase, times in Counter(defined).items() if times > 1] == []
    assert set(defined) == set(joined)
    assert unlike == []


def test_a_name_from_the_api_on_the_screen_is_noticed(visit, gm):
    gm.knight(name="Sir npcReveal")
    dj = visit(gm)
    dj.sees("Sir npcReveal")
    assert "A name from the API is on the screen: Sir npcReveal" in dj.errors
    dj.excused = ["Sir npcReveal"]


def test_a_roster_is_told_of_its_encoding_without_the_routes_parameters(visit, gm):
    roster = (
        "name;class;dexterity;strength;endurance;perception;charisma;intelligence\nÍñigo;hunter;7;2;4;3;2;2"
    )
    dj = visit(gm)
    dj.tab("GM")
    dj.press("Import a roster")
    file = {"name": "party.csv", "mimeType": "text/csv", "buffer": roster.encode("cp1252")}
    dj.field("CSV or XLSX file").set_input_files(file)
    dj.sees('such as mac_roman or cp850, with the option "CSV encoding".')
