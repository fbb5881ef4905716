import csv
import io
import statistics
from collections import Counter

import pytest

from tests.support.jobs import files, finished, json_lines, run, start
from tirada_rules.dice import parse
from tirada_service.model.jobs.orders import MOST_BINS
from tirada_worker.bulk.rolling import BLOCK, roll_block

pytestmark = pytest.mark.usefixtures("worker")


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_rows_are_the_blocks_of_the_seed_and_the_summary_is_of_those_rows(gm):
    count = 3 * BLOCK + 5
    job = run(gm, "bulkRollStart", expression="2D6 + 5", count=count, difficulty=12, seed="s")
    blocks = [roll_block(parse("2d6+5"), "s", n, size) for n, size in enumerate((BLOCK, BLOCK, BLOCK, 5))]
    totals = [total for block in blocks for total in block.tolist()]
    made, summary = files(job), job["rollSummary"]

    expected = [{"roll": n, "total": total, "success": total >= 12} for n, total in enumerate(totals, 1)]
    assert json_lines(made["rolls.jsonl"]) == expected
    assert rows(made["rolls.csv"]) == [
        {name: str(value).lower() for name, value in row.items()} for row in expected
    ]
    assert {file["name"]: file["size"] for file in job["files"]} == {name: len(made[name]) for name in made}
    assert job["progress"] == {"done": count, "total": count}
    assert [(bin["total"], bin["count"]) for bin in summary["histogram"]] == sorted(Counter(totals).items())
    assert (summary["expression"], summary["count"], summary["minimum"], summary["maximum"]) == (
        "2d6+5",
        count,
        7,
        17,
    )
    assert summary["successes"] == sum(total >= 12 for total in totals)
    assert summary["mean"] == pytest.approx(statistics.fmean(totals))
    assert summary["standardDeviation"] == pytest.approx(statistics.pstdev(totals))
    assert summary["exact"] == pytest.approx(
        {"mean": 12, "standardDeviation": (35 / 6) ** 0.5, "success": 21 / 36}
    )
    assert summary["histogram"][0]["probability"] == pytest.approx(1 / 36)


def test_two_jobs_with_no_seed_differ_and_the_seed_that_was_drawn_repeats_one(gm):
    first, second = (run(gm, "bulkRollStart", expression="1d100", count=50) for _ in range(2))
    again = run(gm, "bulkRollStart", expression="1d100", count=50, seed=first["seed"])
    assert files(again) == files(first) != files(second)


def test_each_line_of_a_list_has_its_own_dice_label_and_summary(gm):
    lines = [
        {"label": "=Guardia, «uno»", "expression": "1d1000"},
        {"label": 'Guardia "2"', "expression": "1d1000", "difficulty": 1},
        {"label": "Sargento", "expression": "7", "count": 1, "difficulty": 8},
    ]
    job = run(gm, "bulkRollStart", rolls=lines, count=3, seed="s")
    table, records = rows(files(job)["rolls.csv"]), json_lines(files(job)["rolls.jsonl"])

    assert [row["label"] for row in table] == ["'=Guardia, «uno»"] * 3 + ['Guardia "2"'] * 3 + ["Sargento"]
    assert [row["success"] for row in table] == [""] * 3 + ["true"] * 3 + ["false"]
    assert records[0] == {
        "label": "=Guardia, «uno»",
        "roll": 1,
        "total": int(table[0]["total"]),
        "success": None,
    }
    assert [each["total"] for each in records[:3]] != [each["total"] for each in records[3:6]]
    told = [(each["label"], each["count"], each["successes"]) for each in job["lineSummaries"]]
    assert told == [("=Guardia, «uno»", 3, None), ('Guardia "2"', 3, 3), ("Sargento", 1, 0)]
    whole = job["rollSummary"]
    assert (whole["count"], whole["successes"], whole["expression"], whole["exact"]) == (7, 3, None, None)


def test_odds_that_are_too_costly_are_left_out(gm):
    summary = run(gm, "bulkRollStart", expression="1000d10000", count=10)["rollSummary"]
    assert (summary["count"], summary["exact"]) == (10, None)


def test_a_roll_that_divides_by_zero_fails_the_job_and_says_so_in_either_language(gm):
    job = finished(gm, start(gm, "bulkRollStart", expression="6/(1d2-1)", count=100, seed="s"))
    assert (job["status"], job["files"], job["rollSummary"]) == ("FAILED", [], None)
    assert "zero" in job["error"]
    assert "cero" in finished(gm.speaking("es"), job)["error"]


def test_a_histogram_may_have_as_many_totals_as_the_limit_and_no_more(gm):
    widest = {"label": "a", "expression": "1d10000+1d2*10000", "count": 1_000_001}
    fits = gm.do("bulkRollStart", rolls=[widest], seed="s", select="job { id }")["job"]
    assert len(finished(gm, fits)["rollSummary"]["histogram"]) == MOST_BINS
    past = finished(
        gm, start(gm, "bulkRollStart", rolls=[widest, {"label": "b", "expression": "1"}], seed="s")
    )
    assert past["status"] == "FAILED"
    assert str(MOST_BINS) in past["error"]


@pytest.mark.parametrize(
    ("given", "code", "field"),
    [
        ({}, "INVALID_INPUT", ["expression"]),
        ({"expression": "2d"}, "INVALID_NOTATION", ["expression"]),
        ({"expression": "1d6", "count": 0}, "INVALID_INPUT", ["count"]),
        ({"expression": "1d6", "rolls": [{"label": "a", "expression": "1"}]}, "INVALID_INPUT", ["rolls"]),
        ({"rolls": [{"label": "a", "expression": "x"}]}, "INVALID_NOTATION", ["rolls", "0", "expression"]),
    ],
)
def test_a_bad_order_is_refused_and_makes_no_job(gm, given, code, field):
    refusal = gm.refusal("bulkRollStart", **given)
    assert (refusal["code"], refusal["field"][-len(field) :]) == (code, field)
    assert gm.campaign("jobs")["totalCount"] == 0
