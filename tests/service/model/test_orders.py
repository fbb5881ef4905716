from datetime import UTC, datetime

import pytest

from tirada_rules import d12
from tirada_rules.house_rules import HouseRules
from tirada_rules.limits import DEFAULT_LIMITS
from tirada_rules.text import Language
from tirada_rules.two_d6 import Builds
from tirada_service.model.jobs.orders import BatchOrder, CampaignRules, D12Recipe, TwoD6Recipe
from tirada_service.model.records import CampaignRecord, GameSystem
from tirada_service.store.codec import decode, encode

RECIPES = {
    GameSystem.TWO_D6: TwoD6Recipe(None, Builds.LEANING, shopping=True),
    GameSystem.D12: D12Recipe(None, (d12.Rolled("Fuerza", "1d4"),), (), (), size=46),
}


@pytest.mark.parametrize("system", GameSystem)
def test_a_stored_batch_is_read_with_the_recipe_of_its_game(system):
    campaign = CampaignRecord("c", "n", system, datetime(2026, 1, 1, tzinfo=UTC), HouseRules())
    order = BatchOrder(9, "s", RECIPES[system], False, Language.ES, CampaignRules(campaign, DEFAULT_LIMITS))
    assert decode(BatchOrder, encode(order)) == order
