"""A purchase, a roll, a sheet, a roster and an export, through nothing but the generated client."""

import sys
import time
from io import BytesIO
from pathlib import Path

from tirada_client import AuthenticatedClient, Client, models
from tirada_client.api.campaign import campaign_create
from tirada_client.api.characters import character_create, characters, equipment_buy
from tirada_client.api.export_and_import import (
    campaign_export,
    campaign_import,
    character_export,
    character_import,
)
from tirada_client.api.jobs import job, job_file, roster_start, roster_template, sheets_start
from tirada_client.api.rolls import check_roll, dice_roll
from tirada_client.types import File

URL = sys.argv[1]


def finished(started):
    while not started.finished_at:
        time.sleep(0.1)
        started = job.sync(started.id, client=gm)
    assert started.status is models.JobStatus.SUCCEEDED, started
    return started


def names(client):
    return ", ".join(each.name for each in characters.sync(client=client).nodes)


anyone = Client(URL, raise_on_unexpected_status=True)
made = campaign_create.sync(client=anyone, body=models.CampaignCreateRequest(name="La Marca"))
gm = AuthenticatedClient(URL, made.token, raise_on_unexpected_status=True)

draft = models.CharacterCreateRequest(
    name="Brunilda",
    character_class=models.CharacterClass.KNIGHT,
    weapon="hacha",
    attributes=models.AttributesInput(
        dexterity=2, strength=6, endurance=6, perception=2, charisma=2, intelligence=2
    ),
    dice=models.DiceInput(faces=[3, 4, 2, 6, 5, 1]),
)
id = character_create.sync(client=gm, body=draft).character.id
cart = models.EquipmentBuyRequest(items=[models.PurchaseLineInput(item="escudo")])
print(equipment_buy.sync(id, client=gm, body=cart).summary)
check = models.CheckRollRequest(character_id=id, attribute=models.Attribute.STRENGTH)
print(check_roll.sync(client=gm, body=check).summary)
sheets = finished(sheets_start.sync(client=gm, body=models.SheetsStartRequest(character_ids=[id])))
sheet = job_file.sync(*sheets.files[0].url.split("/")[-4:], client=anyone)
Path("brunilda.pdf").write_bytes(sheet.payload.read())

roster = roster_template.sync(client=anyone).payload.read()
print(roster_start.sync(client=gm, body=File(BytesIO(roster + b"Iria\n"))).faults[0].row)
finished(roster_start.sync(client=gm, body=File(BytesIO(Path("roster.csv").read_bytes()))))
exported = character_export.sync(id, client=gm).to_dict()
character_import.sync(client=gm, body=models.CharacterImportBody.from_dict(exported))
copy = campaign_import.sync(client=anyone, body=campaign_export.sync(client=gm))
print(names(AuthenticatedClient(URL, copy.token)))
print(dice_roll.sync(client=anyone, body=models.DiceRollRequest(expression="2d")).code)
