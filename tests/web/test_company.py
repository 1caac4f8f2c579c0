import pytest

from sangar.campaign import solo
from sangar.web.headquarters import store
from sangar.web.headquarters.models import StoredCampaign
from sangar.web.table import store as table

pytestmark = pytest.mark.django_db
FORM = {"name": "<b>Rats</b>", "commander": "Maj Ash", "nationality": "german", "arm": "tank", "size": "short"}


def step(client, page, name, /, **fields):
    return client.post(f"{page}{name}", fields)


def test_a_troop_is_raised_listed_renamed_and_disbanded(client):
    page = client.post("/company/", FORM).url
    assert "&lt;b&gt;Rats" in (text := client.get(page).text) and "Maj Ash" in text and page in client.get("/").text
    tank = solo.company(store.read(StoredCampaign.objects.get().id)).pieces[-1]
    assert "from 3 to" in step(client, page, "name", piece=tank.id, name="x").text
    assert "Brunhilde" in client.get(step(client, page, "name", piece=tank.id, name="Brunhilde").url).text
    assert step(client, page, "disband").status_code == 404
    step(client, page, "disband", sure="on")
    assert client.get(page).status_code == 404


def test_a_mistake_keeps_the_form(client):
    answer = client.post("/company/", FORM | {"commander": "x"})
    assert answer.status_code == 400 and "from 3 to" in answer.text and '"german" selected' in answer.text
    assert not StoredCampaign.objects.exists()


def test_a_step_shows_every_mistake_and_keeps_what_was_typed(client):
    page = client.post("/company/", FORM).url
    leader = solo.company(store.read(StoredCampaign.objects.get().id)).pieces[-1]
    refused = step(client, page, "name", piece=leader.id, name="Zq")
    assert refused.status_code == 400 and "<details open>" in refused.text
    assert 'value="Zq"' in refused.text and f'"{leader.id}" selected' in refused.text
    both = step(client, page, "orders", mission="99", time="dusk").text
    assert "99 is not one of" in both and "dusk is not one of" in both


def test_steps_come_in_order_and_training_reaches_the_table(client):
    page = client.post("/company/", FORM | {"arm": "infantry"}).url
    assert "between missions" in step(client, page, "play").text
    step(client, page, "orders", mission="20", time="day")
    assert "must finish its last mission" in step(client, page, "orders", mission="1", time="day").text
    step(client, page, "train", course="improve-elr")
    training = solo.company(store.read(StoredCampaign.objects.get().id)).order.training
    game = step(client, page, "play").url
    assert step(client, page, "play").url == game
    with table.reading(StoredCampaign.objects.get().missiongame_set.get().game_id) as match:
        assert ("improve-elr" in match.game.setting()["scenario"]) is bool(training.gained)
    assert "too late to train" in step(client, page, "train", course="night").text
    assert "is not over" in step(client, page, "refit").text
    assert "must first report" in step(client, page, "defaults").text
