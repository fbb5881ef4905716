import asyncio

from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import action_of
from tirada_service.engine.service import Service
from tirada_service.settings import Settings
from tirada_service.store.redis import notifier as notifier_module
from tirada_service.store.redis.notifier import Notifier


def test_a_listener_that_leaves_at_any_step_of_connecting_leaves_no_task_behind(redis_server):
    async def scenario():
        notifier = Notifier(redis_server.url, 30)
        for steps in range(60):
            with notifier.listening("campaign"):
                for _ in range(steps):
                    await asyncio.sleep(0)
        if relays := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(relays, timeout=10)
        return [task for task in relays if not task.done()]

    assert asyncio.run(scenario()) == []


def test_a_listener_hears_of_the_commits_of_its_own_process_and_of_another(gm, redis_server, monkeypatch):
    monkeypatch.setattr(notifier_module, "_LOOK_ANYWAY_SECONDS", 3600)
    campaign = gm.campaign("id")

    async def scenario():
        service = Service(Settings(redis_url=redis_server.url))
        async with asyncio.timeout(30):
            with service.store.notifier.listening(campaign) as listener:
                await listener.wait()  # For the notifier to subscribe.
                await action_of("diceRoll")(Caller(service, gm.token), {"expression": "1d6"})
                await listener.wait()
                await asyncio.to_thread(gm.do, "diceRoll", expression="1d6")
                await listener.wait()
        await service.store.close()

    asyncio.run(scenario())
    assert len(gm.history()) == 2
