"""Every route, as every role."""

from dataclasses import replace
from functools import cache

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from sangar.campaign import templates
from sangar.campaign.journal import new_campaign, perform
from sangar.campaign.model import Level
from sangar.campaign.operations.commanding import IssueMissionOrders, PassOn
from sangar.campaign.operations.forces import Form, Reassign
from sangar.campaign.operations.people import Appoint, Enrol, Remove
from sangar.campaign.orders import MissionOrders
from sangar.campaign.reports import Picture
from sangar.web.accounts.models import Account, Invitation
from sangar.web.headquarters import keys, pictures
from sangar.web.headquarters.models import CompanyLink, StoredCampaign
from tests.campaigns import PLAN, battalion, report
from tests.headquarters import Headquarters, picture

pytestmark = pytest.mark.django_db

OWNERS = {"local", "superuser"}
MASTERS = OWNERS | {"master"}
SUPERIORS = MASTERS | {"brigadier", "colonel"}
STAFF = SUPERIORS | {"rival"}
COMMANDERS = SUPERIORS | {"captain-a", "stand-in", "link-a"}
MEMBERS = STAFF | COMMANDERS | {"captain-b", "link-b"}
ACCOUNTS = (MEMBERS | {"removed", "stranger"}) - {"local", "link-a", "link-b"}
EVERYONE = MEMBERS | ACCOUNTS | {"nobody"}

ALLOWED = {
    "accounts:sign-in accounts:join accounts:forgotten accounts:reset": EVERYONE,
    "accounts:members accounts:withdraw accounts:change": OWNERS,
    "hq:join hq:link hq:forget-links": EVERYONE,
    "accounts:account": ACCOUNTS,
    "accounts:sign-out hq:index hq:demo": ACCOUNTS | {"local"},
    "hq:backup-all hq:restore": OWNERS,
    "desk diary audit notices export people forces orders": MEMBERS,
    "invite remind": STAFF,
    "formation roll-up order report workbook upload file-upload picture refit": COMMANDERS,
    "rename name-counter transfer lend roll-die new-link revoke-link": COMMANDERS,
    "train decline hold-back start-refit take-defaults": COMMANDERS,
    "play": COMMANDERS - {"link-a"},
    "particulars take-leave end-leave": SUPERIORS | {"captain-a"},
    "mission-orders issue-order appoint recommend excuse waive-secondary invite-again": SUPERIORS,
    "pass-on mortars summarise": SUPERIORS,
    "tables backup settings delete write-diary write-table rewrite-table correct": MASTERS,
    "issue-mission-orders amend-mission-orders raise reassign set-master remove readmit": MASTERS,
    "grant strike reinstate alter-counter set-elr roll-table decide-award": MASTERS,
}
"""For routes about A Company, its commander, its order and its mission orders."""
ROUTES = {name if ":" in name else f"hq:{name}": roles for names, roles in ALLOWED.items() for name in names.split()}


@pytest.fixture(autouse=True)
def undrawn_widgets(monkeypatch):
    """They are most of the cost of a form's page, and other tests draw them."""
    monkeypatch.setattr("django.forms.BoundField.as_widget", lambda *_, **__: "")


def routes(patterns, parameters=()):
    for each in patterns:
        named = (*parameters, *each.pattern.converters)
        yield from routes(each.url_patterns, named) if isinstance(each, URLResolver) else [(each.name, named)]


def our_routes():
    spaces = get_resolver().namespace_dict
    return {f"{app}:{name}": named for app in ("accounts", "hq") for name, named in routes(spaces[app][1].url_patterns)}


@cache
def _crowded(battalions, photograph):
    campaign = battalion(plan=replace(PLAN, secondary="Played on cardboard"), training=True)
    perform(campaign, Form("Brigade", Level.BRIGADE, "british"))
    perform(campaign, Reassign("battalion", "brigade"))
    perform(campaign, Form("Rivals", Level.BATTALION, "german"))
    for person, post in (("brigadier", "brigade"), ("rival", "rivals"), ("stand-in", "a"), ("removed", "c")):
        perform(campaign, Enrol(person.title(), person))
        perform(campaign, Appoint(post, person, stand_in=person == "stand-in"))
    perform(campaign, Remove("removed"))
    for number in range(battalions):
        templates.form_tree(campaign, templates.battalion(f"Battalion {number}", "british"), "brigade")
        perform(campaign, Enrol(f"Major {number}", f"major-{number}"))
        perform(campaign, Appoint(f"battalion-{number}", f"major-{number}"))
    if battalions:
        perform(campaign, IssueMissionOrders(MissionOrders("All", campaign.month, ("brigade",), PLAN)))
        perform(campaign, PassOn("brigade", 2))
    report(campaign, pictures=(Picture(photograph),))
    return campaign


def crowded(battalions=0):
    name, jpeg = pictures.reencoded(picture(), "a.png")
    pictures.keep((hq := Headquarters(_crowded(battalions, name))).id, {name: jpeg})
    return hq


def visitor(hq, role):
    if role.startswith("link"):
        return hq.by_link(role[-1])
    plain = {"local": hq.owner, "nobody": hq.nobody}.get(role)
    return plain() if plain else hq.signed_in(role, is_superuser=role == "superuser")


def addresses(hq, **others):
    campaign = hq.campaign
    keys.new_link(hq.id, "d")
    tokens = {
        "accounts:join": Invitation.objects.create().token,
        "hq:join": keys.invite(hq.id, campaign, "master", campaign.people["captain-b"]),
        "hq:link": CompanyLink.objects.get(campaign=hq.id, company="d").token,
    }
    values = {"id": hq.id, "formation": "a", "order": "a-m1", "number": 1, "person": "captain-a", "part": "primary"}
    values |= {"piece": campaign.formation("a").pieces[0].id, "table": "the-road-up"}
    values |= {"member": Account.objects.get_or_create(username="other")[0].id, "deed": "promote", "uidb64": "x"}
    values |= {"name": campaign.order("a-m1").last_report.pictures[0].file, **others}
    for name, named in our_routes().items():
        given = values | {"token": tokens.get(name, "x")} | ({"part": "secondary"} if name == "hq:play" else {})
        yield name, reverse(name, kwargs={key: given[key] for key in named})


def admitted(answer):
    assert answer.status_code in (200, 302, 400, 403, 404)
    return answer.status_code not in (403, 404) and "/sign-in" not in answer.get("Location", "")


def test_every_route_is_listed():
    assert set(our_routes()) == set(ROUTES)


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_role_gets_in_where_the_chain_of_command_allows_and_nowhere_else(role, monkeypatch):
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *_, **__: None)
    monkeypatch.setattr(templates, "demo", lambda: new_campaign("Demo", (1941, 3)))
    client, wrong = visitor(hq := crowded(), role), []
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}

    def answered(method, address):
        client.cookies.clear()
        client.cookies.load(cookies)
        return method(address)

    listed = dict(addresses(hq))
    refused, stamp = [name for name in listed if role not in ROUTES[name]], StoredCampaign.objects.get().stamp
    for name in refused:
        answers = (answered(method, listed[name]) for method in (client.get, client.post))
        wrong += [name for answer in answers if answer.status_code != 405 and admitted(answer)]
    assert StoredCampaign.objects.get().stamp == stamp
    for name in (name for name in listed if name not in refused):
        with transaction.atomic():
            answer = answered(client.get, listed[name])
            wrong += [name] * (
                not admitted(answered(client.post, listed[name]) if answer.status_code == 405 else answer)
            )
            transaction.set_rollback(True)
    assert not wrong


def test_a_company_commander_is_told_nothing_of_another_company():
    captain = visitor(hq := crowded(), "captain-b")
    others = [hq.campaign.formation(id).name for id in ("a", "rivals")] + ["Captain-A", "Rival"]
    for name in ("desk", "audit", "notices", "people", "forces", "orders"):
        assert not [each for each in others if each in captain.open(name).text], name


def test_what_does_not_exist_is_not_found():
    owner = (hq := crowded()).owner()
    real = dict(addresses(hq))
    for key, value in {
        "formation": "z",
        "order": "a-m9",
        "number": 9,
        "person": "z",
        "piece": "z",
        "table": "z",
    }.items():
        for name, address in addresses(hq, **{key: value}):
            if address != real[name] and name not in ("hq:join", "hq:link", "accounts:join"):
                assert owner.get(address).status_code in (404, 405), address


def test_one_setting_makes_everybody_sign_in(settings):
    settings.LOGIN_REQUIRED = True
    local = (hq := crowded()).owner()
    for address in ("/", "/boards/", "/solo/", "/campaigns/", local.url("desk")):
        assert "/sign-in" in local.get(address)["Location"]
    assert local.get("/api/scenarios/x").status_code == 401
    assert hq.signed_in("captain-a").get("/").status_code == 200


def test_pages_make_no_more_queries_at_120_companies_than_at_12():
    counts = []
    for battalions, companies in ((2, 12), (29, 120)):
        hq = crowded(battalions)
        assert len(hq.campaign.companies) == companies
        master, made = hq.signed_in("master"), {}
        for person in hq.campaign.people.values():
            keys.invite(hq.id, hq.campaign, "master", person)
        pages = dict(addresses(hq)) | {"brigade": master.url("formation", "brigade")}
        pages |= {"all": master.url("mission-orders", 2), "sum": master.url("roll-up", "brigade", 2)}
        for name, address in pages.items():
            if name != "hq:link":
                with CaptureQueriesContext(connection) as queries:
                    assert master.get(address).status_code in (200, 302, 403, 405), name
                made[name] = len(queries)
        counts.append(made)
        StoredCampaign.objects.all().delete()
        Account.objects.all().delete()
    assert counts[0] == counts[1]
