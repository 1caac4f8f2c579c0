"""Who should hear of what was done, in text that can be e-mailed or copied (2.5.1)."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from sangar.campaign import chain, desk
from sangar.campaign.corrections import Correct
from sangar.campaign.fields import day_label
from sangar.campaign.journal import operation_of
from sangar.campaign.model import Campaign, Entry, Formation, Person
from sangar.campaign.operations.commanding import AmendMissionOrders, IssueMissionOrders, IssueOrder, PassOn
from sangar.campaign.operations.honours import Recommend
from sangar.campaign.operations.people import EndLeave, TakeLeave
from sangar.campaign.operations.reporting import FileReport, Refitting, Summarise
from sangar.campaign.operations.support import AssignMortars
from sangar.campaign.orders import Order
from sangar.campaign.sheets import Sheet, mission_orders_sheet, order_sheet, report_sheet, roll_up_sheet


class Notice(NamedTuple):
    to: list[Person]
    """Some may have no address, and there may be nobody."""
    subject: str
    """One line."""
    text: str


def _notice(campaign: Campaign, to: Iterable[Person], subject: str, text: str) -> Notice:
    return Notice(list({each.id: each for each in to}.values()), f"{campaign.title}: {subject}"[:200], text)


def _of_sheet(campaign: Campaign, to: Iterable[Person], sheet: Sheet) -> Notice:
    return _notice(campaign, to, sheet.title, sheet.text)


def _upward(campaign: Campaign, formation: Formation) -> list[Person]:
    """The next superior, with a copy to every master."""
    superior = chain.acting(campaign, campaign.formations[formation.parent]) if formation.parent else []
    return [*superior, *chain.masters(campaign)]


def mission_orders_notice(campaign: Campaign, number: int) -> Notice:
    """For the commanders who are to make combat orders of them."""
    orders = campaign.orders_numbered(number)
    reached = [each for each in campaign.companies if chain.addressed(campaign, orders, each)]
    staffs = [*map(campaign.formation, orders.to), *(chain.battalion_of(campaign, each) for each in reached)]
    to = (person for each in staffs if each and not each.company for person in chain.acting(campaign, each))
    return _of_sheet(campaign, to, mission_orders_sheet(campaign, number))


def order_notice(campaign: Campaign, order: Order) -> Notice:
    return _of_sheet(campaign, chain.acting(campaign, campaign.formations[order.company]), order_sheet(campaign, order))


def report_notice(campaign: Campaign, order: Order) -> Notice:
    company = campaign.formations[order.company]
    to = [*chain.acting(campaign, company), *_upward(campaign, company)]
    return _of_sheet(campaign, to, report_sheet(campaign, order))


def reminders(campaign: Campaign, actor: str, today: date) -> list[Notice]:
    """2.3.4: one for each late company that he may see."""
    found = []
    for each in desk.standings(campaign, actor, today):
        if each.days_late and (order := each.company.order) and (due := order.plan.due):
            text = (
                f"The report of {each.company.name} on its {order.owes} mission was due on {day_label(due)}. "
                "Please send it, or tell your commander that you cannot, and ask for leave if you need it (2.3)."
            )
            found.append(_notice(campaign, chain.acting(campaign, each.company), "a report is late", text))
    return found


def notices_for(campaign: Campaign, entry: Entry) -> list[Notice]:
    """For the entry that was just made. They tell of the campaign as it now is."""
    return list(_notices(campaign, entry))


def _notices(campaign: Campaign, entry: Entry) -> Iterator[Notice]:
    done, formation = operation_of(entry), campaign.formations.get(entry.formation)
    if isinstance(done, IssueMissionOrders | AmendMissionOrders):
        issued = sum(each.operation["type"] == IssueMissionOrders.tag for each in campaign.journal[: entry.number])
        yield mission_orders_notice(campaign, done.number if isinstance(done, AmendMissionOrders) else issued)
    elif isinstance(done, TakeLeave | EndLeave):
        posts = [each for each in campaign.formations.values() if each.holder == done.person]
        to = [*(person for each in posts for person in _upward(campaign, each)), *chain.masters(campaign)]
        yield _notice(campaign, to, entry.summary, entry.summary)
    elif formation is None:
        return
    elif isinstance(done, IssueOrder | PassOn | AssignMortars):
        orders = (each.order for each in campaign.under(formation))
        yield from (
            order_notice(campaign, each) for each in orders if each and each.number == done.number and each.owes
        )
    elif isinstance(done, FileReport | Correct):
        yield report_notice(campaign, campaign.order(done.order))
    elif isinstance(done, Refitting):
        yield _refit_notice(campaign, campaign.order(done.order))
    elif isinstance(done, Summarise):
        sheet = roll_up_sheet(campaign, desk.roll_up(campaign, formation, done.number), done.number)
        yield _of_sheet(campaign, _upward(campaign, formation), sheet)
    elif isinstance(done, Recommend) and not chain.is_master(campaign, entry.actor):
        yield _notice(campaign, chain.masters(campaign), entry.summary, entry.summary)
    elif to := [each for each in chain.acting(campaign, formation) if each.id != entry.actor]:
        yield _notice(campaign, to, formation.name, entry.summary)


def _refit_notice(campaign: Campaign, order: Order) -> Notice:
    if not (question := order.refit.question if order.refit else None):
        return report_notice(campaign, order)
    company = campaign.formations[order.company]
    to = chain.masters(campaign) if question.whose == "master" else chain.acting(campaign, company)
    return _notice(campaign, to, f"the refit of {company.name} waits for you", question.prompt)
