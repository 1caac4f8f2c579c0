"""Players, their posts, and their ways in."""

from typing import Any

from django import forms
from django.contrib import messages
from django.urls import reverse

from sangar.campaign import chain
from sangar.campaign.model import Campaign, Person
from sangar.campaign.notices import Notice
from sangar.campaign.operations import people
from sangar.campaign.operations.base import Operation, new_id
from sangar.core.explain import Refusal
from sangar.web.address import public_link
from sangar.web.headquarters import dispatch, keys
from sangar.web.headquarters.forms import fields
from sangar.web.headquarters.forms.base import Action
from sangar.web.headquarters.visits import Right, Visit


def _email() -> forms.EmailField:
    return forms.EmailField(label="E-mail", required=False, help_text="For notices. It may be left out.")


def _invite(visit: Visit, campaign: Campaign, person: Person) -> None:
    """It is not kept among the notices, where an account that it is to replace could read it."""
    token = keys.invite(visit.id, campaign, visit.actor, person)
    text = (
        f"{visit.name} invites you to join {campaign.title}. This link is for you alone, and works once, within "
        f"{keys.INVITATION_LASTS.days} days:\n\n{public_link(visit.request, reverse('hq:join', args=[token]))}"
    )
    _, went = dispatch.mail([Notice([person], f"{campaign.title}: an invitation", text)])
    if not went:
        messages.warning(visit.request, "The e-mail could not be sent. Copy the link below instead.")


class Invite(Action):
    slug, title, who, home = "invite", "Invite a player", Right.STAFF, "people"
    about = "He joins at once, and you get a link to send him. With it he makes an account."
    name = fields.name("Name")
    email = _email()
    post = fields.choice("Post", hint="He can be given more from each formation's page.")
    master = fields.tick("A Campaign Master")

    def prepare(self) -> None:
        campaign, visit = self.campaign, self.visit
        vacant = (each for each in campaign.order_of_battle() if not each.holder)
        posts = (each for each in vacant if chain.outranks(campaign, visit.actor, each))
        self.offer("post", fields.of_formations(posts, "None yet" * visit.master))
        self.fields["post"].required = not visit.master
        if not visit.master:
            del self.fields["master"]

    def carry_out(self) -> None:
        given = self.cleaned_data
        id = new_id(given["name"], self.campaign.people)
        appointment = [people.Appoint(given["post"], id)] if given["post"] else []
        enrolment = people.Enrol(given["name"], id, given["email"], given.get("master", False))
        campaign = self.visit.perform(enrolment, *appointment)
        _invite(self.visit, campaign, campaign.people[id])


class _OnPerson(Action):
    scope, home = ("person",), "people"

    @classmethod
    def offered(cls, visit: Visit) -> bool:
        return not visit.person.removed


class InviteAgain(_OnPerson):
    slug, title, who = "invite-again", "New invitation", Right.INVITE
    about = "Any older link stops working. The account that takes up the new one replaces any that he had."

    def carry_out(self) -> None:
        _invite(self.visit, self.campaign, self.visit.person)


class Particulars(_OnPerson):
    slug, title, button, who = "particulars", "Particulars", "Save", Right.PERSONAL
    name = fields.name("Name")
    email = _email()
    boards = fields.Listing("Boards owned", "Such as 25, 26, 27. Orders list only these. Leave it empty for all.")

    def prepare(self) -> None:
        person = self.visit.person
        self.initial = {"name": person.name, "email": person.email, "boards": person.boards}
        for name in ("name", "email"):
            self.fields[name].disabled = not (self.visit.master or self.visit.actor == person.id)

    def operation(self, **values: Any) -> Operation:
        return people.UpdatePerson(self.visit.person.id, **values)


class TakeLeave(_OnPerson):
    slug, title, who = "take-leave", "Go on leave", Right.PERSONAL
    about = "His company goes to the rear, where it gets no orders and is never late, unless someone stands in."
    until = fields.day("Until", "If it is known.")

    @classmethod
    def offered(cls, visit: Visit) -> bool:
        return super().offered(visit) and not visit.person.on_leave

    def operation(self, **values: Any) -> Operation:
        return people.TakeLeave(self.visit.person.id, **values)


class EndLeave(_OnPerson):
    slug, title, who, about = "end-leave", "Return from leave", Right.PERSONAL, "His stand-ins stand down."

    @classmethod
    def offered(cls, visit: Visit) -> bool:
        return visit.person.on_leave

    def operation(self, **values: Any) -> Operation:
        return people.EndLeave(self.visit.person.id)


class SetMaster(_OnPerson):
    slug, title, button = "set-master", "Master", "Save"
    about = "A campaign may have any number of masters. Each sees everything, and can overrule anything."
    master = fields.tick("He is a Campaign Master")

    def prepare(self) -> None:
        self.initial = {"master": self.visit.person.master}

    def operation(self, **values: Any) -> Operation:
        return people.SetMaster(self.visit.person.id, **values)


class Remove(_OnPerson):
    slug, title, button = "remove", "Remove", "Remove him from the campaign"
    about = "His posts fall vacant, and the private links that he knew stop working. His companies remain."
    reason = fields.sentence("Reason")

    def operation(self, **values: Any) -> Operation:
        return people.Remove(self.visit.person.id, **values)


class Readmit(_OnPerson):
    slug, title, about = "readmit", "Readmit", "He comes back with his account, and with no post."

    @classmethod
    def offered(cls, visit: Visit) -> bool:
        return visit.person.removed

    def operation(self, **values: Any) -> Operation:
        return people.Enrol((person := self.visit.person).name, person.id, person.email)


class Appoint(Action):
    slug, title, button, who, scope = "appoint", "Appoint a commander", "Appoint", Right.OUTRANK, ("formation",)
    about = "One person may hold several posts. New players are invited from the People page."
    holder = fields.choice("Commander", required=False)
    stand_in = fields.choice("Stand-in", hint="He has the post's powers until its holder is back.", required=False)

    def prepare(self) -> None:
        serving = [(each.id, each.name) for each in self.campaign.people.values() if not each.removed]
        self.initial = {"holder": self.visit.formation.holder, "stand_in": self.visit.formation.stand_in}
        for name in self.initial:
            self.offer(name, [("", "Nobody"), *serving])

    def carry_out(self) -> None:
        """A new holder dismisses the old stand-in, so the stand-in is appointed second."""
        post, changed = self.visit.formation.id, self.changed_data
        self.visit.perform(*(people.Appoint(post, self.cleaned_data[name], name == "stand_in") for name in changed))


class NewLink(Action):
    slug, title, who, scope = "new-link", "Make a private link", Right.COMMAND, ("formation",)
    about = "Whoever has it acts as this company's commander, with no account. Any older link stops working."

    def carry_out(self) -> None:
        if not self.visit.formation.company or self.visit.by_link:
            raise Refusal("A private link is made for a company, by its commander or a superior who is signed in")
        keys.new_link(self.visit.id, self.visit.formation.id)


class RevokeLink(Action):
    slug, title, who, scope = "revoke-link", "Revoke the private link", Right.COMMAND, ("formation",)

    def carry_out(self) -> None:
        keys.revoke_link(self.visit.id, self.visit.formation.id)


ON_A_PERSON = (Particulars, TakeLeave, EndLeave, InviteAgain, SetMaster, Remove, Readmit)
ACTIONS = (Invite, *ON_A_PERSON, Appoint, NewLink, RevokeLink)
