"""Orders and reports as headed lines of plain text, for a printed page or a notice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sangar.campaign import chain, pieces
from sangar.campaign.casualties import aftermath, force_for
from sangar.campaign.desk import RollUp
from sangar.campaign.fate_tables import Die, Effect, FateTable, Subject
from sangar.campaign.fields import day_label, month_label
from sangar.campaign.model import Campaign, Formation
from sangar.campaign.orders import Order, Plan
from sangar.campaign.pieces import Kind
from sangar.campaign.plans import mission_title, missions
from sangar.campaign.rolls import Note
from sangar.campaign.rosters import battles

_PILES = {1: "8 black and 2 red chits", 2: "8 black and 3 red chits"}


class Section(NamedTuple):
    title: str
    lines: list[str]


class Sheet(NamedTuple):
    title: str
    sections: list[Section]

    @property
    def text(self) -> str:
        return "\n\n".join((self.title, *("\n".join((each.title.upper(), *each.lines)) for each in self.sections)))


def _sheet(title: str, sections: Iterable[tuple[str, Iterable[str]]]) -> Sheet:
    filled = (Section(heading, [line for line in lines if line]) for heading, lines in sections)
    return Sheet(title, [section for section in filled if section.lines])


def _named(mission: str) -> str:
    return f"{mission_title(mission)} (mission {mission})" if mission in missions() else mission_title(mission)


def _plan(plan: Plan, boards: Iterable[str]) -> Iterator[tuple[str, Iterable[str]]]:
    secondary = f"Secondary, {'mandatory' if plan.mandatory else 'optional'}: {_named(plan.secondary)}"
    enemy = plan.enemy and f"ENEMY: {plan.enemy.title()}"
    due = f"Report by {day_label(plan.due)}" if plan.due else ""
    size = "Short: half the company, against half the S?" * (plan.size == "short")
    yield "Mission", (f"Primary: {_named(plan.primary)}", secondary * bool(plan.secondary), enemy, size, due)
    given = {"Time of day": plan.time, "Weather": plan.weather, "EC": plan.conditions}
    yield "Conditions", (f"{what}: {value.replace('-', ' ') or 'roll for it'}" for what, value in given.items())
    listed = ", ".join(boards)
    yield "Ground", (listed and f"Boards: {listed}. Roll again for any other (3.1.2).", *plan.objectives.split("\n"))
    yield "Special rules", plan.special_rules.split("\n")


def usable_boards(campaign: Campaign, order: Order) -> tuple[str, ...]:
    """3.1.2: those of the order that the player owns, or if he owns none of them, his own. Empty for any."""
    company = campaign.formations[order.company]
    player = campaign.people.get(company.stand_in or company.holder)
    owned = player.boards if player else ()
    return tuple(each for each in order.plan.boards if each in owned or not owned) or owned


def table_lines(table: FateTable) -> list[str]:
    whom = "once" if table.each is Subject.COMPANY else f"for each {table.each}"
    lines = [f"{table.title}: roll a {'percentage' if table.die is Die.PERCENT else table.die} {whom}"]
    for span, row in table.spans():
        target = f"a {row.target} at random" if table.each is Subject.COMPANY is not row.target else ""
        effect = " ".join(filter(None, (target and f"{target}:", row.effect.replace("elr-", "ELR "), row.counter)))
        lines.append(f"{span}: {row.text}" + f" [{effect}]" * (row.effect is not Effect.NONE))
    return lines


def mission_orders_sheet(campaign: Campaign, number: int) -> Sheet:
    orders = campaign.orders_numbered(number)
    support = (
        f"Offered to each company: {', '.join(orders.attachments)}" * bool(orders.attachments),
        "The mission card's own attachments are allowed (6.4)." * orders.own_attachments,
        "There is time for training (7.1)." * orders.training,
    )
    fates = (("Fate before the mission", orders.fate_before), ("Fate after the mission", orders.fate_after))
    sections = (
        ("To", [", ".join(campaign.formations[id].name for id in orders.to)]),
        ("Situation", orders.briefing.split("\n")),
        *_plan(orders.plan, orders.plan.boards),
        ("Support", support),
        *((heading, table_lines(campaign.tables[id])) for heading, id in fates if id),
    )
    return _sheet(f"Mission orders {number}: {orders.title}, {month_label(orders.month)}", sections)


def order_sheet(campaign: Campaign, order: Order) -> Sheet:
    """A combat order, with all that is needed to play it on cardboard."""
    company, orders = campaign.formations[order.company], campaign.orders_numbered(order.number)
    force = force_for(campaign, order)
    own = [piece for piece in force if piece.owner == company.id and piece.id not in order.held_back]
    held = pieces.summary(piece for piece in force if piece.id in order.held_back)
    listed = (", ".join(piece.label for piece in own if piece.kind is kind) for kind in Kind)
    untrained = orders.training and not order.training
    choice = f"{'Yours' if order.own_training else 'Your superior’s'} to choose (7.1)." * untrained
    sections = (
        ("From", [each.name for each in [chain.battalion_of(campaign, company)] if each]),
        ("Situation", (*orders.briefing.split("\n"), *order.remarks.split("\n"))),
        *_plan(order.plan, usable_boards(campaign, order)),
        ("Your force", (f"{pieces.strength(own)} US#, ELR {company.elr}", *listed, held and f"Held back: {held}")),
        ("Temporarily Attached", _attached(campaign, company, order)),
        ("Artillery", _artillery(order, any(piece.kind is Kind.OBSERVER for piece in force))),
        ("Fate and training", (*map(str, order.notes), choice and f"Training: {choice}")),
        ("Fate after the mission", table_lines(campaign.tables[orders.fate_after]) if orders.fate_after else ()),
    )
    return _sheet(f"Combat order: {company.name}, {orders.title}, {month_label(order.month)}", sections)


def _attached(campaign: Campaign, company: Formation, order: Order) -> Iterator[str]:
    guests = [piece for piece in force_for(campaign, order) if piece.owner != company.id]
    for owner in dict.fromkeys(piece.owner for piece in guests):
        labels = ", ".join(piece.label for piece in guests if piece.owner == owner)
        yield f"From {campaign.formations[owner].name}: {labels}" if owner else labels
    if guests:
        yield "They may be declined (6.4), and count double VP if they are lost (4.4)."
    if campaign.orders_numbered(order.number).own_attachments:
        yield "Take the mission card's own attachments too (6.4)."


def _artillery(order: Order, observer: bool) -> Iterator[str]:
    if order.mortars:
        pile = _PILES.get(order.mortars, "the army's usual chits")
        yield f"The battalion's mortars, as OBA with HE and SMOKE, and a draw pile of {pile} (7.3, 7.4)."
        yield "The Forward Observer only observes, and is Recalled when he can call no more (7.2)." * observer


def note_sections(notes: Iterable[Note]) -> list[Section]:
    """A refit's notes under their steps."""
    steps: dict[str, list[str]] = {}
    for note in notes:
        steps.setdefault(note.step, []).append(str(note))
    return [Section(*each) for each in steps.items()]


def report_sheet(campaign: Campaign, order: Order) -> Sheet:
    """The reports, and the refit as far as it has gone."""
    sections: list[tuple[str, Iterable[str]]] = []
    for battle in battles(order):
        report = battle.report
        scored = report.friendly_vp is not None and report.enemy_vp is not None
        lines = (
            f"VP: {report.friendly_vp} to {report.enemy_vp}" * scored,
            f"Turns: {report.turns}" * bool(report.turns),
            report.enemy_losses and f"ENEMY losses: {report.enemy_losses}",
            report.reinforcement_losses and f"Reinforcements lost: {report.reinforcement_losses}",
            *report.narrative.split("\n"),
        )
        sections.append((battle.title, lines))
    sections += note_sections(order.refit.notes if order.refit else aftermath(campaign, order).ranks.notes)
    return _sheet(f"Report: {campaign.formations[order.company].name}, {month_label(order.month)}", sections)


def roll_up_sheet(campaign: Campaign, rolled: RollUp, number: int) -> Sheet:
    title = f"Report: {rolled.formation.name}, {campaign.orders_numbered(number).title}"
    return _sheet(title, _roll_up(rolled))


def _roll_up(rolled: RollUp) -> Iterator[tuple[str, Iterable[str]]]:
    if rolled.formation.company:
        waiting = "No report yet" if rolled.expected else "No mission"
        results = [f"{battle.title}: {battle.report.result.label}" for battle in rolled.battles] or [waiting]
    else:
        results = [
            f"{rolled.reported} of {rolled.expected} companies have reported: {rolled.won} won, {rolled.lost} lost"
        ]
    under = f", understrength by {rolled.strength.needed}" * rolled.strength.under
    lines = (
        *results,
        f"Casualties: {pieces.summary(rolled.own_losses)}" * bool(rolled.own_losses),
        f"Among attached units: {pieces.summary(rolled.attached_losses)}" * bool(rolled.attached_losses),
        f"Strength: {rolled.strength}{under}",
        *rolled.summary.split("\n"),
    )
    yield rolled.formation.name, lines
    for part in rolled.parts:
        yield from _roll_up(part)
