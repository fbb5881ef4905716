import hashlib
import tracemalloc

import pytest
from hypothesis import given, reject, settings

from tests.support.notation import chi_square_fits, notation, pools
from tirada_rules import EnteredDice, Refusal, odds, roll
from tirada_rules.dice import parse
from tirada_rules.limits import Limits
from tirada_worker.bulk.counting import histogram
from tirada_worker.bulk.rolling import BLOCK, roll_block


def agrees(text, found):
    counts = histogram(roll_block(parse(text), "acuerdo", 0, BLOCK)).as_dict()
    return set(counts) <= set(found.probabilities) and chi_square_fits(counts, found.probabilities)


@settings(max_examples=150)
@given(pools(most_dice=30, most_sides=12, endless=True) | notation(3, 4, 10, endless=True))
def test_generated_expressions_agree_with_their_exact_odds(text):
    try:
        found = odds(text)
    except Refusal:
        reject()
    assert agrees(text, found)


@pytest.mark.parametrize(
    "text",
    [
        *["5", "-7/2", "0d6+1d1", "3d6kh0", "4dF", "1d7", "1d32", "1d33", "1d171", "1d8192", "1d10000"],
        *["24d6kh3", "25d6kl3", "200d6", "20d20!", "1d8!>1", "1d6ro<=1000", "3d6cs>-1000", "1d100rr<99"],
    ],
)
def test_every_width_of_word_and_way_of_sorting_agrees_with_the_exact_odds(text):
    assert agrees(text, odds(text))


def test_that_test_would_notice_a_slightly_different_rule():
    assert not agrees("2d6ro1", odds("2d6rr1"))


@pytest.mark.parametrize(
    ("text", "digest"),
    [
        ("2d6+5", "478b05870908ba9b"),
        ("1d6!", "dc1d87f5b5fd36f2"),
        ("1d100", "40404b29bdfcd194"),
        ("1d10000", "348ed53eb9e27b72"),
        ("4d6ro1!kh3+4dF", "2c7df1b5b422cb2c"),
        ("30d10rr<3dl2dh3cs>=8", "48668ee01d369bf9"),
        ("40d1*1d32-1d33+1d8192-1d8193", "e93302842df7cf5c"),
    ],
)
def test_a_seed_gives_the_same_block_in_every_release(text, digest):
    totals = roll_block(parse(text), "tirada", block=3, count=BLOCK, stream=2)
    assert hashlib.sha256(totals.astype("<i8").tobytes()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("text", "total"),
    [
        *[("127d1+1", 128), ("-127d1-2", -129), ("-(0-128d1)", 128), ("12d1*11d1", 132), ("0d1*300", 0)],
        *[("32767d1+1d1", 2**15), ("200d1*200", 40_000), ("3d1min50", 150), ("1d1/300", 0), ("abs(-1d1)", 1)],
    ],
)
def test_no_total_wraps_around_where_its_integers_grow_wider(text, total):
    assert roll_block(parse(text, Limits(dice=10**5)), "", 0, 3).tolist() == [total] * 3


def test_a_seed_gives_the_same_short_block_in_every_release():
    assert roll_block(parse("2d6"), "tirada", 0, 10).tolist() == [8, 12, 4, 6, 12, 7, 3, 6, 12, 6]


def test_each_seed_block_and_stream_has_dice_of_its_own():
    keys = [(seed, block, stream) for seed in "ab" for block in (0, 1) for stream in (0, 1)]
    blocks = {roll_block(parse("1d100"), seed, block, 20, stream).tobytes() for seed, block, stream in keys}
    assert len(blocks) == 8


@pytest.mark.parametrize(("text", "face"), [("6/(1d3-1)", 1), ("1d2*2147483647", 2), ("-1d2*2147483647", 2)])
def test_a_block_is_refused_as_a_single_roll_would_be(text, face):
    with pytest.raises(Refusal) as single:
        roll(text, EnteredDice([face]))
    with pytest.raises(Refusal) as bulk:
        roll_block(parse(text), "", 0, 100)
    assert bulk.value.faults == single.value.faults


def test_a_pool_that_overflows_by_itself_is_refused():
    with pytest.raises(Refusal, match="Position 3: the value is too large"):
        roll_block(parse("1+9d2000000000", Limits(sides=2 * 10**9)), "", 0, 100)


@pytest.mark.parametrize("count", [0, BLOCK + 1])
def test_a_block_cannot_be_empty_or_oversized(count):
    with pytest.raises(ValueError, match="A block has from 1"):
        roll_block(parse("1d6"), "", 0, count)


def test_memory_does_not_grow_with_the_number_of_dice():
    roll_block(parse("1d6"), "muchos", 0, 1)  # A process's first roll reserves memory that it never touches.
    tracemalloc.start()
    try:
        totals = roll_block(parse("10000d6"), "muchos", 0, 4000)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8_000_000
    assert totals.mean() == pytest.approx(35_000, abs=15)
    assert totals.std() == pytest.approx(170.8, abs=10)
