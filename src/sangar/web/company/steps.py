"""What each button does.

A step returns the game to go to, if any, or raises `Unaccepted`, `Refusal` or `InputError`.
"""

from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from django import forms
from django.http import QueryDict

from sangar.campaign import solo
from sangar.campaign.journal import perform
from sangar.campaign.model import Campaign
from sangar.campaign.operations.reporting import FileReport, StartRefit, TakeDefaults
from sangar.campaign.orders import Order
from sangar.campaign.reports import Part
from sangar.core.explain import Refusal
from sangar.web.company.forms import MissionForm, NameForm
from sangar.web.headquarters import games, store
from sangar.web.headquarters.forms.base import explaining
from sangar.web.headquarters.forms.refit import AnswerForm, TrainingForm

FormT = TypeVar("FormT", bound=forms.Form)


class Unaccepted(Exception):
    """The form holds what was typed, and says what is wrong with it."""

    def __init__(self, form: forms.Form) -> None:
        self.form = form


def _submit(form: FormT, act: Callable[[FormT], object]) -> None:
    if form.is_valid():
        with explaining(form):
            act(form)
    if form.errors:
        raise Unaccepted(form)


def _order(campaign: Campaign) -> Order:
    if order := solo.company(campaign).order:
        return order
    raise Refusal("The company is between missions")


def _orders(id: UUID, campaign: Campaign, posted: QueryDict) -> None:
    def issue(form: MissionForm) -> None:
        with store.changing(id) as changed:
            solo.next_mission(changed, form.plan())

    _submit(MissionForm(posted), issue)


def _train(id: UUID, campaign: Campaign, posted: QueryDict) -> None:
    if games.game_of(id, order := _order(campaign), Part.PRIMARY):
        raise Refusal("The mission has begun, so it is too late to train", "7.1")
    _submit(TrainingForm(solo.company(campaign), order, posted), lambda form: store.perform(id, form.operation()))


def _play(id: UUID, campaign: Campaign, posted: QueryDict) -> UUID:
    return games.open_game(id, campaign, _order(campaign), Part.PRIMARY, "vasl" in posted, "typed_dice" in posted)


def _refit(id: UUID, campaign: Campaign, posted: QueryDict) -> None:
    if (report := games.played_report(id, campaign, order := _order(campaign), Part.PRIMARY)) is None:
        raise Refusal("The mission is not over", "5.0")
    with store.changing(id) as changed:
        perform(changed, FileReport(order.id, report))
        perform(changed, StartRefit(order.id))


def _answer(id: UUID, campaign: Campaign, posted: QueryDict) -> None:
    if not ((order := _order(campaign)).refit and order.refit.question):
        raise Refusal("The refit is not waiting for a choice")
    _submit(AnswerForm(order.refit.question, posted), lambda form: store.perform(id, form.operation(order)))


def _defaults(id: UUID, campaign: Campaign, posted: QueryDict) -> None:
    store.perform(id, TakeDefaults(_order(campaign).id))


def _name(id: UUID, campaign: Campaign, posted: QueryDict) -> None:
    _submit(NameForm(solo.company(campaign), posted), lambda form: store.perform(id, form.operation()))


STEPS: dict[str, Callable[[UUID, Campaign, QueryDict], UUID | None]] = {
    "orders": _orders,
    "train": _train,
    "play": _play,
    "refit": _refit,
    "answer": _answer,
    "defaults": _defaults,
    "name": _name,
}
