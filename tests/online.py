"""Members of a club, and their seats at online games, through the pages and the API."""

from uuid import UUID

from django.test import Client

from sangar.core.codec import dump_tagged
from sangar.web.accounts.models import Account
from sangar.web.table import store

DONE = {"type": "done"}


def member(name, **facts):
    client = Client()
    client.account = Account.objects.get_or_create(username=name, defaults=facts)[0]
    client.force_login(client.account)
    return client


def invite(host, **terms):
    return host.post("/api/invitations", terms, content_type="application/json")


def sit_down(text, host_side, guest_side, names=("ann", "bob"), **terms):
    """The host's seat and the guest's. `text` is a scenario file, or a shipped id."""
    host, guest = map(member, names)
    link = invite(host, **{"text" if "\n" in text else "scenario": text}, side=host_side, **terms).json()["url"]
    id = guest.post(link, {"side": guest_side}).url.split("/")[2]
    return Place(host, id, host_side), Place(guest, id, guest_side)


class Place:
    """With no side, a spectator's. `heard` is every answer that he has had."""

    def __init__(self, client, id, side=None):
        self.client, self.id, self.side, self.heard = client, id, side, []
        self.game = f"/api/games/{id}"
        self.url = f"{self.game}/sides/{side}" if side else f"{self.game}/public"

    def _note(self, answer):
        self.heard.append(answer)
        return answer

    def open(self, address):
        return self._note(self.client.get(address))

    def get(self, route=""):
        return self.open(f"{self.url}/{route}".rstrip("/")).json()

    def post(self, route, **body):
        return self._note(self.client.post(f"{self.url}/{route}", body, content_type="application/json"))

    def change(self, route, **body):
        return self.post(route, revision=self.get("pulse")["revision"], **body)

    def do(self, *commands):
        listed = [each if isinstance(each, dict) else dump_tagged(each) for each in commands]
        answer = self.change("commands", commands=listed)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def pass_until(self, step):
        while (self.get()["decision"] or {}).get("step") != step:
            self.do(DONE)

    @property
    def match(self):
        """The truth, as the server has it in memory."""
        with store.reading_any(UUID(self.id)) as match:
            return match
