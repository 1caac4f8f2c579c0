from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from sangar.web.accounts.models import Account
from sangar.web.online import invitations
from sangar.web.online.models import Invitation
from sangar.web.table.models import StoredGame
from tests.matches import SKIRMISH
from tests.online import invite, member, sit_down

NEWCOMER = {"username": "cid", "password1": "long enough words", "password2": "long enough words"}


@pytest.fixture
def link():
    return invite(member("ann"), text=SKIRMISH, side="german").json()["url"]


def test_a_newcomer_makes_his_account_from_the_link_and_nobody_can_use_it_again(link):
    newcomer = Client()
    assert "ann invites you" in newcomer.get(link).text
    table = newcomer.post(link, NEWCOMER | {"side": "russian"}).url
    briefing = newcomer.get(f"/api{table}".rstrip("/")).json()
    assert (briefing["humans"], briefing["online"]["players"]) == (["russian"], {"german": "ann", "russian": "cid"})
    assert member("ann").get(link).url == table
    assert member("bob").post(link, {"side": "russian"}).status_code == 404


@pytest.mark.parametrize("side", ["german", "martian", ""])
def test_a_side_that_is_not_free_makes_neither_game_nor_account(link, side):
    assert "Choose a side that is free" in Client().post(link, NEWCOMER | {"side": side}).text
    assert not StoredGame.objects.exists() and Account.objects.count() == 1


def test_the_guest_may_be_left_to_choose():
    host, guest = sit_down(SKIRMISH, "", "german")
    assert guest.get()["side"] == "german" and host.open(host.game).json()["humans"] == ["russian"]


def test_the_host_cannot_play_himself(link):
    assert member("ann").post(link, {"side": "russian"}).status_code == 400
    assert not StoredGame.objects.exists()


def test_only_the_host_withdraws_it(link):
    member("bob").post(f"{link}/withdraw")
    assert link in member("ann").get("/").text
    member("ann").post(f"{link}/withdraw")
    assert Client().get(link).status_code == 404


def test_it_lapses_with_time_or_with_the_hosts_membership(link):
    Account.objects.update(is_active=False)
    assert Client().get(link).status_code == 404
    Account.objects.update(is_active=True)
    Invitation.objects.update(made=timezone.now() - timedelta(days=31))
    assert Client().get(link).status_code == 404


def test_of_two_guests_at_once_one_gets_the_game(link):
    first, second = Invitation.objects.get(), Invitation.objects.get()
    invitations.accept(first, invitations.match_for(first), member("bob").account, "russian")
    with pytest.raises(invitations.Refusal):
        invitations.accept(second, invitations.match_for(second), member("cid").account, "russian")
    assert StoredGame.objects.count() == 1


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"side": "martian"}, "unknown side"),
        ({"typed_dice": True}, "rolls the dice"),
        ({"balance": "german"}, "balance"),
    ],
)
def test_bad_terms_are_refused_to_the_host(terms, cause):
    assert cause in invite(member("ann"), text=SKIRMISH, **terms).json()["error"]


def test_with_no_login_it_says_how_to_get_accounts(client, settings):
    settings.LOGIN_REQUIRED = False
    assert "--host" in invite(client, text=SKIRMISH).json()["error"]
