"""Consent, conceding, chat, reminders, the dice and the ladder."""

import re
import subprocess
import sys
from datetime import timedelta
from html import escape
from pathlib import Path

import pytest
from django.core import mail

from sangar.web.online import reminders
from sangar.web.online.models import Result
from sangar.web.table import store
from sangar.web.table.models import StoredGame
from tests.matches import SKIRMISH
from tests.online import Place, member, sit_down

SHOT = {"type": "fire", "firers": ["german-C"], "target": [[7, 5], 0]}
STEP = {"type": "move", "units": ["german-C"], "to": [[3, 8], 0]}
LIFT = {"type": "move-counter", "unit": "german-C", "to": [[4, 8], 0]}


@pytest.fixture
def seats():
    return sit_down(SKIRMISH, "german", "russian")


def place_of(seat, id):
    return next(unit["location"] for unit in seat.get()["units"] if unit["id"] == id)


def test_over_weeks_a_whole_path_goes_through_in_one_request_and_draws_fire():
    german, russian = sit_down(SKIRMISH, "german", "russian", pace="weeks")
    russian.post("fire-orders", orders=[{"then": "fire", "hexes": [[4, 8]]}, {"then": "hold"}])
    german.pass_until("movement")
    view = german.do(STEP, STEP | {"to": [[4, 8], 0]})
    shots = [line for line in view["log"] if line["kind"] == "fire"]
    assert (view["deciding"], view["busy"], {str(shot["place"]) for shot in shots}) == (
        "german",
        False,
        {"[[4, 8], 0]"},
    )


def test_the_home_page_says_whose_turn_it_is_and_the_table_what_was_missed(seats):
    german, russian = seats
    seen = len(russian.get()["log"])
    assert "Your turn" in german.open("/").text and "Your turn" not in russian.open("/").text
    german.pass_until("movement")
    german.do(STEP)
    assert "Your turn" in russian.open("/").text and "Your turn" not in german.open("/").text
    assert russian.open(russian.game).json()["online"]["seen_lines"] == seen
    assert "moves" in russian.open(f"{russian.url}?log_from={seen}").json()["log"][-1]["text"]


def test_a_poll_opens_no_game(seats, monkeypatch):
    monkeypatch.delattr(store, "_opened")
    assert seats[0].get("pulse")["awaited"] and Place(member("cid"), seats[0].id).get("pulse")["revision"]


def test_a_move_is_taken_back_only_by_consent(seats):
    german, russian = seats
    german.pass_until("movement")
    german.do(STEP)
    german.change("undo")
    assert "moves" in russian.get()["petition"]["words"] and place_of(russian, "german-C") == STEP["to"]
    assert german.change("consent", agreed=True).status_code == 422
    assert russian.change("consent", agreed=False).json()["petition"] is None
    german.change("undo")
    store._remembered.clear()
    view = russian.change("consent", agreed=True).json()
    assert (view["rewinds"], view["deciding"], place_of(russian, "german-C")) == (1, "german", [[2, 8], 0])
    assert [line["text"].split()[0] for line in german.get("chat")] == ["refused", "agreed"]


def test_an_override_waits_for_consent_and_cannot_hide_in_a_path(seats):
    german, russian = seats
    german.pass_until("movement")
    assert german.change("commands", commands=[STEP, LIFT]).status_code == 422
    before = german.get()["log"]
    assert german.do(LIFT)["log"] == before and place_of(german, "german-C") == [[2, 8], 0]
    assert re.search("put .* in E8", russian.get()["petition"]["words"]) and russian.get("pulse")["awaited"]
    russian.change("consent", agreed=True)
    assert place_of(german, "german-C") == LIFT["to"] and not russian.get("pulse")["awaited"]


def test_consent_is_to_the_request_that_was_seen(seats):
    german, russian = seats
    german.do(LIFT)
    seen = russian.get()["revision"]
    german.change("consent", agreed=False)
    german.do({"type": "remove-counter", "unit": "russian-A"})
    assert russian.post("consent", revision=seen, agreed=True).status_code == 409


def test_a_command_that_another_process_overtakes_unseen_still_goes_through(seats, monkeypatch):
    german, write = seats[0], store._write

    def overtaken(*arguments):
        monkeypatch.setattr(store, "_write", write)
        raise store.Overtaken

    monkeypatch.setattr(store, "_write", overtaken)
    assert [line["kind"] for line in german.do(SHOT)["log"]].count("fire") == 1


def test_a_game_that_another_process_has_replaced_is_read_again(seats):
    german = seats[0]
    german.match.seating.chairs["german"].every_phase = True
    StoredGame.objects.update(updated=StoredGame.objects.get().updated + timedelta(seconds=1))
    assert not german.get()["every_phase"]


@pytest.mark.parametrize(
    "game", [(SKIRMISH, "german", "russian"), ("dawn-at-retma", "axis", "empire")], ids=["asl", "gazala"]
)
def test_a_player_concedes_out_of_turn_and_the_result_stands_and_counts_once(game):
    host, guest = sit_down(*game)
    winner, loser = (host, guest) if host.get("pulse")["awaited"] else (guest, host)
    loser.post("concede")
    store._remembered.clear()
    assert winner.get()["result"]["winner"] == winner.side
    assert {loser.change("rewind", line=0).status_code, winner.post("concede").status_code} == {422}
    assert Result.objects.get().winner == winner.client.account
    assert "takes 16 points" in Place(member("cid"), host.id).open(f"/games/{host.id}/result").text


def test_the_ladder_follows_elo_and_leaves_out_unrated_and_struck_games():
    for rated in (True, True, False):
        sit_down(SKIRMISH, "german", "russian", rated=rated)[1].post("concede")
    owner = member("owner", is_superuser=True)

    def ratings():
        return [(rung.account.username, *rung[1:]) for rung in owner.get("/online/").context["rungs"]]

    assert ratings() == [("ann", 1531, 2, 0), ("bob", 1469, 0, 2)]
    strike = f"/online/results/{Result.objects.first().id}"
    assert member("bob").post(strike, {"struck": ""}).status_code == 403
    owner.post(strike, {"struck": ""})
    assert ratings() == [("ann", 1516, 1, 0), ("bob", 1484, 0, 1)]


def test_chat_is_for_the_players_and_counts_what_is_unread(seats):
    german, russian = seats
    german.post("chat", text=" <b>Good luck</b> ")
    assert {german.post("chat", text=text).status_code for text in (" ", "x" * 1001)} == {422}
    assert russian.get("pulse")["messages"] == 1 and "1 new message" in russian.open("/").text
    assert [line["text"] for line in russian.get("chat")] == ["<b>Good luck</b>"]
    assert russian.get("chat?after=1") == [] and "new message" not in russian.open("/").text


def test_one_mail_goes_to_a_subscriber_until_he_looks(seats, settings, monkeypatch):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "mail.invalid", "https://club.invalid"
    german, russian = seats
    for seat in seats:
        seat.client.account.email = f"{seat.side}@club.invalid"
        seat.client.account.save()
    russian.client.post("/online/mail", {"wanted": ""})
    german.pass_until("movement")
    german.do(STEP)
    assert reminders.remind() and not mail.outbox
    monkeypatch.setattr(reminders, "GRACE", timedelta())
    reminders.remind()
    german.change("undo")
    assert not reminders.remind()
    assert [(each.to, each.subject) for each in mail.outbox] == [(["russian@club.invalid"], "Your turn: Skirmish")]
    assert f"https://club.invalid/games/{german.id}/" in mail.outbox[0].body
    russian.get()
    assert not reminders.remind()
    german.post("concede")
    reminders.remind()
    assert [each.subject for each in mail.outbox[1:]] == ["Game over: Skirmish"]


def test_the_manuals_program_checks_every_roll_against_the_first_hash(seats, tmp_path):
    german, russian = seats
    promised, page = german.open(german.game).json()["online"]["seed_hash"], f"/online/games/{german.id}/dice"
    dice = next(line["dice"] for line in german.do(SHOT)["log"] if line["kind"] == "fire")
    during = german.open(page)
    assert promised in during.text and german.match.game.dice.seed not in during.text
    assert during.context["luck"]["sides"][0]["average"] == sum(dice)
    german.change("undo")
    russian.change("consent", agreed=True)
    german.do(SHOT)
    russian.post("concede")
    after = german.open(page)
    assert after.context["unsound"] == 0 and "(taken back)" in after.text
    assert sum(len(each.throw.faces) for each in after.context["rolls"]) == german.match.game.dice.position

    manual = (Path(__file__).parents[3] / "docs" / "online.md").read_text(encoding="utf-8")
    program, rolls = (
        re.search("```python\n(.*?)```", manual, re.DOTALL)[1],
        german.open(page.replace("dice", "rolls.json")).text,
    )

    assert escape(program) in after.text

    def verdict(text):
        (tmp_path / "rolls.json").write_text(text)
        return subprocess.run([sys.executable, "-Ic", program], cwd=tmp_path, capture_output=True, text=True).stdout

    assert promised in verdict(rolls) and "DIFFERS" not in verdict(rolls)
    assert "DIFFERS" in verdict(rolls.replace(f'"faces": {dice}', f'"faces": {[dice[0] % 6 + 1, dice[1]]}'))
