"""Players and their posts (2.1 to 2.4)."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from sangar.campaign import chain
from sangar.campaign.fields import Id, Name, Names, Sentence, day_label
from sangar.campaign.model import Campaign, Person
from sangar.campaign.operations.base import Moment, Operation, check_id, must_outrank, needed, new_id
from sangar.core.explain import Refusal


def _serving(campaign: Campaign, id: str) -> Person:
    if (person := campaign.person(id)).removed:
        raise Refusal(f"{person.name} has been removed from the campaign", "2.3.4")
    return person


def _not_the_last_master(campaign: Campaign, person: Person) -> None:
    if chain.masters(campaign) == [person]:
        raise Refusal(f"{person.name} is the only Campaign Master: name another first", "2.5")


@dataclass(frozen=True)
class Enrol(Operation):
    """Someone who was removed may be enrolled again under his old id."""

    tag = "enrol"
    name: Name
    person: Id = ""
    """Made from the name if it is left out."""
    email: Sentence = ""
    master: bool = False

    def permit(self, campaign: Campaign, actor: str) -> None:
        if self.master or all(each.company for each in chain.posts(campaign, actor)):
            super().permit(campaign, actor)

    def settled(self, campaign: Campaign) -> Self:
        return replace(self, person=self.person or new_id(self.name, campaign.people))

    def apply(self, campaign: Campaign, moment: Moment) -> str:
        if known := chain.member(campaign, self.person):
            raise Refusal(f"{known.name} is already in the campaign")
        if self.person in campaign.people:
            super().permit(campaign, moment.actor)
        campaign.people[self.person] = Person(
            check_id(self.person), needed(self.name, "A name"), self.email, self.master
        )
        return f"{self.name} joins the campaign{' as a Campaign Master' * self.master}"


@dataclass(frozen=True)
class _Personal(Operation):
    """He may do it himself, and so may his superior."""

    person: Id

    def permit(self, campaign: Campaign, actor: str) -> None:
        himself = actor == self.person and chain.member(campaign, actor) is not None
        chain.require(himself or chain.oversees(campaign, actor, self.person), "That is for him, or his superior")


@dataclass(frozen=True)
class UpdatePerson(_Personal):
    tag = "update-person"
    name: Name
    email: Sentence = ""
    boards: Names = ()

    def permit(self, campaign: Campaign, actor: str) -> None:
        """Whoever sets an address gets the notices, so a superior may change only the boards."""
        super().permit(campaign, actor)
        person = campaign.person(self.person)
        if actor != self.person and (self.name, self.email) != (person.name, person.email):
            Operation.permit(self, campaign, actor)

    def apply(self, campaign: Campaign, moment: Moment) -> str:
        person = _serving(campaign, self.person)
        person.name, person.email = needed(self.name, "A name"), self.email
        person.boards = tuple(dict.fromkeys(board.lower() for board in self.boards if board))
        return f"The particulars of {person.name} are changed"


@dataclass(frozen=True)
class TakeLeave(_Personal):
    """2.3.1: his company goes to the rear, unless someone stands in."""

    tag = "take-leave"
    until: date | None = None

    def apply(self, campaign: Campaign, moment: Moment) -> str:
        person = _serving(campaign, self.person)
        person.on_leave, person.leave_until = True, self.until
        return f"{person.name} goes on leave" + (f" until {day_label(self.until)}" if self.until else "")


@dataclass(frozen=True)
class EndLeave(_Personal):
    """His stand-ins stand down."""

    tag = "end-leave"

    def apply(self, campaign: Campaign, moment: Moment) -> str:
        if not (person := _serving(campaign, self.person)).on_leave:
            raise Refusal(f"{person.name} is not on leave")
        person.on_leave, person.leave_until = False, None
        for formation in campaign.formations.values():
            if formation.holder == person.id:
                formation.stand_in = ""
        return f"{person.name} is back from leave"


@dataclass(frozen=True)
class SetMaster(Operation):
    tag = "set-master"
    person: Id
    master: bool = True

    def apply(self, campaign: Campaign, moment: Moment) -> str:
        person = _serving(campaign, self.person)
        if not self.master:
            _not_the_last_master(campaign, person)
        person.master = self.master
        return f"{person.name} is {'now' if self.master else 'no longer'} a Campaign Master"


@dataclass(frozen=True)
class Remove(Operation):
    """2.3.4: his posts fall vacant. His companies, and all that he did, remain."""

    tag = "remove"
    person: Id
    reason: Sentence = ""

    def apply(self, campaign: Campaign, moment: Moment) -> str:
        _not_the_last_master(campaign, person := _serving(campaign, self.person))
        for formation in campaign.formations.values():
            formation.holder = "" if formation.holder == person.id else formation.holder
            formation.stand_in = "" if formation.stand_in == person.id else formation.stand_in
        person.removed, person.on_leave, person.leave_until = True, False, None
        return f"{person.name} is removed from the campaign" + (f": {self.reason}" if self.reason else "")


@dataclass(frozen=True)
class Appoint(Operation):
    """One person may hold many posts (2.3.5). With no person, the post or the stand-in's place is left vacant."""

    tag = "appoint"
    formation: Id
    person: Id = ""
    stand_in: bool = False
    """2.3.3."""

    def permit(self, campaign: Campaign, actor: str) -> None:
        must_outrank(campaign, actor, self.formation)

    def apply(self, campaign: Campaign, moment: Moment) -> str:
        formation = campaign.formation(self.formation)
        name = _serving(campaign, self.person).name if self.person else "Nobody"
        if self.stand_in:
            if self.person and self.person == formation.holder:
                raise Refusal(f"{name} cannot stand in for himself", "2.3.3")
            formation.stand_in = self.person
            return f"{name} stands in at {formation.name}"
        formation.holder = self.person
        if self.person:
            formation.stand_in = ""
        return f"{name} commands {formation.name}"


OPERATIONS = (Enrol, UpdatePerson, TakeLeave, EndLeave, SetMaster, Remove, Appoint)
