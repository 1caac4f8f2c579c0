"""What hangs on online games. Their seats are the table's."""

import secrets
import uuid

from django.db import models
from django.utils import timezone

from sangar.web.accounts.models import Account
from sangar.web.table.models import StoredGame


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Invitation(models.Model):
    """Whoever has the token may take the other side, once."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    host = models.ForeignKey(Account, models.CASCADE, related_name="+")
    host_id: uuid.UUID
    title = models.TextField()
    terms = models.JSONField()
    """An `invitations.Terms`."""
    made = models.DateTimeField(default=timezone.now)
    game = models.OneToOneField(StoredGame, models.CASCADE, null=True)
    """Once it is taken up."""
    game_id: uuid.UUID | None


class Message(models.Model):
    """A line of a game's chat."""

    game = models.ForeignKey(StoredGame, models.CASCADE)
    side = models.TextField()
    text = models.TextField()
    deed = models.BooleanField(default=False)
    """Sangar's words for what the player did, and not his own."""
    sent = models.DateTimeField(default=timezone.now)


class Result(models.Model):
    """A rated game, which stays on the ladder when the game is deleted."""

    game = models.UUIDField(unique=True)
    title = models.TextField()
    winner = models.ForeignKey(Account, models.CASCADE, related_name="+")
    loser = models.ForeignKey(Account, models.CASCADE, related_name="+")
    finished = models.DateTimeField(default=timezone.now)
    struck = models.BooleanField(default=False)
    """By an owner of this Sangar. It does not count."""


class Subscriber(models.Model):
    """He has asked for e-mail when it is his turn."""

    account = models.OneToOneField(Account, models.CASCADE, primary_key=True)
