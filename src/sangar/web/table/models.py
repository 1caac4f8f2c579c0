"""Games as they are stored. Both blobs are in the format of `core.saves`."""

import uuid

from django.db import models
from django.utils import timezone

from sangar.web.accounts.models import Account


class StoredGame(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.PositiveIntegerField(default=0)
    """Goes up with every write, which succeeds only against the version that it was computed from."""
    head = models.BinaryField()
    """The state at rest, the command in flight and the seating."""
    summary = models.JSONField(default=dict)
    """Public facts for the home page, which so needs to open no game."""
    updated = models.DateTimeField()
    owner = models.ForeignKey(Account, models.CASCADE, null=True)
    """None for an online game, a campaign's, or one that was begun with no login."""
    owner_id: uuid.UUID | None
    online = models.BooleanField(default=False)
    """Each side is played from an account of its own."""
    spectators = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    seats: "models.Manager[StoredSeat]"


class StoredSeat(models.Model):
    """A player's place at an online game. It holds only what he may know, so lists and polls need open no game."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="seats")
    game_id: uuid.UUID
    side = models.TextField()
    account = models.ForeignKey(Account, models.SET_NULL, null=True)
    account_id: uuid.UUID | None
    revision = models.IntegerField(default=-1)
    """Of his view."""
    awaited = models.BooleanField(default=False)
    """The game waits for his decision, or his consent."""
    changed = models.DateTimeField(default=timezone.now)
    """When his view last did. The game's own time would tell him of secret commands."""
    seen_revision = models.IntegerField(default=-1)
    seen_lines = models.PositiveIntegerField(default=0)
    """Of his log, when he last looked."""
    messages = models.PositiveIntegerField(default=0)
    """In the chat."""
    seen_messages = models.PositiveIntegerField(default=0)
    reminded = models.BooleanField(default=False)
    """He has been sent an e-mail since he last looked."""
    left = models.BooleanField(default=False)
    """He has taken the finished game off his list."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "side"), name="one_seat_per_side"),)


class StoredEntry(models.Model):
    """One finished command. A command adds a row, so saving does not slow down as a game grows."""

    game = models.ForeignKey(StoredGame, models.CASCADE)
    number = models.PositiveIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "number"), name="one_entry_per_number"),)
