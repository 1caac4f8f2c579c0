"""A campaign as a whole: the desk, the diary, the audit trail, notices, and its files."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.utils import timezone

from sangar.campaign import chain, desk, notices, sheets
from sangar.campaign.desk import Standing
from sangar.campaign.fields import day_label
from sangar.campaign.plans import mission_title
from sangar.campaign.workbooks.export import export_workbook
from sangar.campaign.workbooks.writing import XLSX
from sangar.web.accounts.visitors import is_owner
from sangar.web.headquarters import backups, dispatch
from sangar.web.headquarters.chart import strength_chart
from sangar.web.headquarters.models import StoredNotice
from sangar.web.headquarters.views.downloads import download
from sangar.web.headquarters.visits import WRITE, Right, Visit, page
from sangar.web.mail import mail_is_set_up

_PER_PAGE = 50


class Task(NamedTuple):
    about: str
    text: str
    url: str


@page(Right.ANYONE)
def desk_page(visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    standings = desk.standings(campaign, visit.actor, timezone.localdate())
    tops = (
        [None]
        if visit.master
        else [each for each in chain.posts(campaign, visit.actor) if not chain.outranks(campaign, visit.actor, each)]
    )
    return visit.show(
        "desk",
        standings=standings,
        late=sum(bool(each.days_late) for each in standings),
        on_leave=sum(each.on_leave for each in standings),
        weak=sum(each.strength.under for each in standings),
        owing=sum(bool(each.company.order and each.company.order.owes) for each in standings),
        tasks=[*_own_missions(visit), *_decisions(visit), *_orders_to_give(visit, standings)],
        charts=[(top, strength_chart(desk.strength_over_time(campaign, top))) for top in tops],
        diary=campaign.diary[:-5:-1],
    )


def _own_missions(visit: Visit) -> Iterator[Task]:
    for company in chain.posts(visit.campaign, visit.actor):
        if (order := company.order) and order.owes:
            due = f", and report by {day_label(order.plan.due)}" if order.plan.due else ""
            yield Task(
                company.name, f"Play {mission_title(order.plan.mission(order.owes))}{due}", visit.url("order", order.id)
            )
        elif order and not order.refit:
            yield Task(company.name, "Start the refit", visit.url("refit", order.id))


def _decisions(visit: Visit) -> Iterator[Task]:
    for company, order, question in desk.questions(visit.campaign, visit.actor):
        if (
            question.whose == "master"
            or [each.id for each in chain.acting(visit.campaign, company)] in ([visit.actor], [])
            or visit.by_link
        ):
            yield Task(company.name, question.prompt, visit.url("refit", order.id))
    for formation, _, award in desk.recommendations(visit.campaign) if visit.master else ():
        yield Task(
            formation.name,
            f"{award.title} is recommended for {award.to}",
            visit.url("formation", formation.id) + "#awards",
        )


def _orders_to_give(visit: Visit, standings: list[Standing]) -> Iterator[Task]:
    waiting = [
        each.awaits for each in standings if each.awaits and chain.outranks(visit.campaign, visit.actor, each.company)
    ]
    for number in dict.fromkeys(waiting):
        count = waiting.count(number)
        text = f"{count} companies wait for combat orders" if count > 1 else "A company waits for its combat order"
        yield Task(visit.campaign.orders_numbered(number).title, text, visit.url("mission-orders", number))


def _paged(visit: Visit, items: Any) -> Page[Any]:
    return Paginator(items, _PER_PAGE).get_page(visit.request.GET.get("page"))


@page(Right.ANYONE)
def diary(visit: Visit) -> HttpResponse:
    return visit.show("diary", page=_paged(visit, visit.campaign.diary[::-1]))


@page(Right.ANYONE)
def audit(visit: Visit) -> HttpResponse:
    shown = _paged(visit, chain.audit_trail(visit.campaign, visit.actor))
    return visit.show(
        "audit", page=shown, entries=[(each, chain.actor_name(visit.campaign, each.actor)) for each in shown]
    )


@page(Right.ANYONE)
def notices_page(visit: Visit) -> HttpResponse:
    """Those that he caused, and those that are to him."""
    rows, people = StoredNotice.objects.filter(campaign=visit.id).order_by("-id"), visit.campaign.people
    shown = _paged(
        visit, rows if visit.master else rows.filter(Q(actor=visit.actor) | Q(to__contains=f" {visit.actor} "))
    )
    return visit.show(
        "notices",
        page=shown,
        notices=[(row, [people[id] for id in row.to.split() if id in people]) for row in shown],
        reminders=notices.reminders(visit.campaign, visit.actor, timezone.localdate()) if visit.staff else (),
        mail=mail_is_set_up(),
    )


@page(Right.STAFF, WRITE)
def remind(visit: Visit) -> HttpResponse:
    reminders = notices.reminders(visit.campaign, visit.actor, timezone.localdate())
    if not dispatch.send(visit.id, visit.actor, reminders):
        messages.warning(visit.request, dispatch.MAIL_FAILED)
    return visit.go("notices")


@page(Right.MASTER)
def tables(visit: Visit) -> HttpResponse:
    return visit.show("tables", tables={id: sheets.table_lines(table) for id, table in visit.campaign.tables.items()})


@page(Right.ANYONE)
def export(visit: Visit) -> HttpResponse:
    workbook = export_workbook(visit.campaign, visit.actor, timezone.localdate())
    return download(workbook, visit.campaign.title, "xlsx", XLSX)


@page(Right.MASTER)
def backup(visit: Visit) -> HttpResponse:
    content = backups.back_up(visit.id, accounts=is_owner(visit.request))
    return download(content, f"{visit.campaign.title} {timezone.localdate()}", "zip", "application/zip")
