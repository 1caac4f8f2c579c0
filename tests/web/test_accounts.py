"""A club's members: joining, passwords, removal, and what each may touch."""

import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone
from typer.testing import CliRunner

from sangar.cli.main import app
from sangar.web import rationing
from sangar.web.accounts import invitations
from sangar.web.accounts.limits import Limit, TooOften
from sangar.web.accounts.models import Account, Invitation, Tally
from sangar.web.boards import pictures
from sangar.web.company.forms import BeginForm
from sangar.web.headquarters import backups
from tests.headquarters import Headquarters, fresh_battalion

CLUB = "https://club.example"
PASSWORD, OTHER = "sand and petrol", "tea and biscuits"
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def club(settings):
    settings.LOGIN_REQUIRED, settings.PUBLIC_URL = True, CLUB
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def member(name, **flags):
    client = Client()
    client.account = Account.objects.create_user(name, password=PASSWORD, **flags)
    client.force_login(client.account)
    return client


@pytest.fixture
def owner():
    return member("owner", is_superuser=True)


def sign_up(address, name):
    return (client := Client()), client.post(address, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(name, password, place="192.0.2.1"):
    return Client(REMOTE_ADDR=place).post("/account/sign-in", {"username": name, "password": password})


def link_in(text):
    return re.search(rf"{CLUB}(/(?:account|campaigns)/(?:join|reset)/[\w/-]+)", text)[1]


def choose_password(address):
    form = (client := Client()).get(address, follow=True)
    client.post(form.request["PATH_INFO"], {"new_password1": OTHER, "new_password2": OTHER})
    return client


def do(owner, deed, other):
    return owner.post(f"/account/members/{other.account.id}/{deed}", follow=True)


def test_the_first_owners_link_works_only_while_there_is_no_owner():
    spare = Invitation.objects.create(first_owner=True)
    assert invitations.for_first_owner() == spare
    first, _ = sign_up(f"/account/join/{Invitation.objects.create(first_owner=True).token}", "first")
    assert first.get("/account/members/").status_code == 200
    assert sign_up(f"/account/join/{spare.token}", "second")[1].status_code == 404
    assert invitations.for_first_owner() is None


def test_an_invitation_makes_one_ordinary_member(owner, settings, mailoutbox):
    settings.EMAIL_HOST = "mail.invalid"
    address = link_in(owner.post("/account/members/", {"name": "Rossi", "email": "r@example.org"}, follow=True).text)
    assert link_in(mailoutbox[0].body) == address
    assert sign_up(address, "OWNER")[1].status_code == 400
    rossi, _ = sign_up(address, "Rossi")
    assert (rossi.get("/referee/odds/").status_code, rossi.get("/account/members/").status_code) == (200, 403)
    assert do(rossi, "remove", owner).status_code == 403
    assert sign_up(address, "again")[1].status_code == 404


@pytest.mark.parametrize("end", ["withdrawn", "old", "sender removed"])
def test_an_invitation_ends(owner, end):
    address = link_in(owner.post("/account/members/", {"name": "Rossi"}, follow=True).text)
    if end == "withdrawn":
        owner.post(f"/account/members/invitations/{Invitation.objects.get().token}/withdraw")
    elif end == "old":
        Invitation.objects.update(made=timezone.now() - timedelta(days=31))
    else:
        do(member("second", is_superuser=True), "remove", owner)
    assert Client().get(address).status_code == 404


def test_a_removed_member_is_out_at_once_and_stays_out_of_a_restored_backup(owner):
    rossi = member("rossi")
    do(owner, "remove", rossi)
    assert (rossi.get("/").status_code, sign_in("rossi", PASSWORD).status_code) == (302, 200)
    backup = backups.back_up()
    do(owner, "readmit", rossi)
    assert sign_in("rossi", PASSWORD).status_code == 302
    assert do(owner, "demote", owner).status_code == 403
    Account.objects.all().delete()
    backups.restore(backup, "backup")
    assert not Account.objects.get(username="rossi").is_active


def test_a_removed_member_cannot_return_by_his_own_campaign_invitation():
    colonel = Headquarters(fresh_battalion()).signed_in("colonel")
    address = link_in(colonel.do("invite", name="Rossi", post="c").text)
    assert Client().get(address).status_code == 200
    assert CliRunner().invoke(app, ["account", "Colonel", "--remove"]).exit_code == 0
    assert Client().get(address).status_code == 404


def test_changing_a_password_signs_out_everywhere_else():
    here, elsewhere = member("rossi"), Client()
    elsewhere.force_login(here.account)
    change = {"new_password1": OTHER, "new_password2": OTHER}
    assert here.post("/account/", change | {"old_password": "a guess"}).status_code == 400
    here.post("/account/", change | {"old_password": PASSWORD})
    assert (here.get("/account/").status_code, elsewhere.get("/account/").status_code) == (200, 302)
    guesses = [here.post("/account/", change | {"old_password": "a guess"}).status_code for _ in range(19)]
    assert guesses[-2:] == [400, 429]


def test_an_owner_makes_a_link_for_a_new_password_which_works_once(owner):
    address = link_in(do(owner, "reset", member("rossi")).text)
    assert choose_password(address).get("/account/").status_code == 200
    assert "no longer works" in Client().get(address, follow=True).text
    assert sign_in("rossi", OTHER).status_code == 302


def test_a_forgotten_password_is_mailed_a_few_times_and_betrays_no_member(settings, mailoutbox):
    assert "Send me a link" not in Client().get("/account/forgotten").text
    settings.EMAIL_HOST = "mail.invalid"
    member("rossi").post("/account/", {"email": "rossi@example.org"})
    for who in ("nobody", "Rossi", "ROSSI@example.org", "rossi", "rossi"):
        assert "on its way" in Client().post("/account/forgotten", {"who": who}).text
    assert [letter.to for letter in mailoutbox] == [["rossi@example.org"]] * 3
    assert choose_password(link_in(mailoutbox[0].body)).get("/account/").status_code == 200


def test_wrong_passwords_stop_one_place_and_do_not_lock_the_member_out():
    member("rossi")
    assert [sign_in("rossi", PASSWORD).status_code for _ in range(9)] == [302] * 9
    assert [sign_in("Rossi", "guess").status_code for _ in range(22)] == [200] * 8 + [429] * 14
    refused = sign_in("rossi", PASSWORD)
    assert "Try again in 15 minutes" in refused.text and 800 < int(refused["Retry-After"]) <= 900
    assert sign_in("rossi", PASSWORD, "192.0.2.2").status_code == 302
    Tally.objects.update(ends=timezone.now())
    assert sign_in("rossi", PASSWORD).status_code == 302


def test_guesses_from_many_places_or_at_many_names_run_out():
    assert [sign_in("rossi", "guess", f"192.0.2.{n}").status_code for n in range(21)][-2:] == [200, 429]
    assert [sign_in(f"name{n}", "guess", f"2001:db8::{n}").status_code for n in range(41)][-2:] == [200, 429]


def test_a_limit_is_each_visitors_own():
    limit = Limit("test", 2, 60, "Enough")
    for who in "aab":
        limit.spend(who)
    with pytest.raises(TooOften, match=r"Enough\. Try again in a minute"):
        limit.spend("a")
    limit.spend("b")


def test_uploads_run_out():
    rossi = member("rossi")
    sent = [rossi.post("/api/workshop/file", {"file": SimpleUploadedFile("a.yaml", b"a: b")}) for _ in range(31)]
    assert [each.status_code for each in sent] == [200] * 30 + [429]
    assert "many files" in sent[-1].json()["error"]


def test_dear_work_is_charged_by_its_time_and_stops_only_dear_work():
    rossi, dear = member("rossi"), "/referee/findings/fire"
    assert rossi.get(dear).status_code == 200
    assert 0 < Tally.objects.get().spent < rationing.WORK.most
    Tally.objects.update(spent=rationing.WORK.most)
    assert [rossi.get(each).status_code for each in (dear, "/solo/mission?seed=1", "/boards/")] == [429, 429, 200]
    assert member("other").get(dear).status_code == 200


def test_every_dear_route_exists():
    for namespace, names in rationing.DEAR.items():
        assert set(names.split()) <= set(get_resolver().namespace_dict[namespace][1].reverse_dict)


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "Via", "X-Real-IP", "X-Forwarded-Proto"])
def test_a_proxy_pointed_at_a_plain_sangar_brings_no_owner(settings, header):
    settings.LOGIN_REQUIRED = False
    assert Client().get("/account/members/").status_code == 200
    assert Client().get("/account/members/", headers={header: "127.0.0.1"}).status_code == 302


def test_only_an_owner_adds_boards(owner):
    rossi = member("rossi")
    assert (rossi.post("/boards/add").status_code, owner.post("/boards/add").status_code) == (403, 400)
    assert ["Drop VASL boards" in each.get("/boards/").text for each in (rossi, owner)] == [False, True]


def test_a_solo_company_is_its_commanders_alone():
    rossi, other, blank = member("rossi"), member("other"), BeginForm()
    typed = {each.name: each.initial or next(iter(getattr(each.field, "choices", [["Rats"]])))[0] for each in blank}
    page = rossi.post("/company/", typed)["Location"]
    assert [page in each.get("/").text for each in (rossi, other)] == [True, False]
    assert other.post(f"{page}disband", {"sure": "on"}).status_code == 404
    assert [each.get(page).status_code for each in (rossi, other)] == [200, 404]


def test_no_name_of_a_scenario_board_or_mission_is_taken_for_a_path(tmp_path):
    (path := tmp_path / "mill.yaml").write_text("title: Not for members\nmap: blank\n")
    rossi = member("rossi")
    for name in (str(path), str(path.with_suffix("")), f"../../../../..{path}"):
        answers = [
            rossi.post("/api/games", {"scenario": name}, "application/json"),
            rossi.post("/referee/open", {"text": f"map: {name}"}, "application/json"),
            rossi.post("/referee/open", {"text": f"map: blank\noverlays: [{name} on C3-C4]"}, "application/json"),
            rossi.get("/solo/mission", {"mission": name, "seed": 1}),
        ]
        assert [(each.status_code, "Not for members" in each.text) for each in answers] == [(400, False)] * 4


def test_the_oldest_map_pictures_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "KEPT_BYTES", 25)
    for name in "abc":
        pictures._keep(tmp_path / name, b"0123456789")
    assert len(list(tmp_path.iterdir())) == 2
