"""How far a shot or a journey can go."""

import math

from tirada_rules.refusals import Refusal
from tirada_rules.two_d6 import faults

FARTHEST = 1_000_000_000
"""Past this, a difficulty or a count of days might not fit the integers that the API reports."""


def require_distance(distance: float) -> None:
    if not (math.isfinite(distance) and distance >= 0):
        raise Refusal(faults.bad_distance(distance).at("distance"))
    if distance > FARTHEST:
        raise Refusal(faults.too_far(distance, FARTHEST).at("distance"))
