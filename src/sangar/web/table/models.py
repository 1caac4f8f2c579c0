"""Games as they are stored. Both blobs are in the format of `core.saves`."""

import uuid

from django.db import models


class StoredGame(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.PositiveIntegerField(default=0)
    """Goes up with every write, which succeeds only against the version that it was computed from."""
    head = models.BinaryField()
    """The state at rest, the command in flight and the seating."""
    summary = models.JSONField(default=dict)
    """Public facts for the home page, which so needs to open no game."""
    updated = models.DateTimeField()


class StoredEntry(models.Model):
    """One finished command. A command adds a row, so saving does not slow down as a game grows."""

    game = models.ForeignKey(StoredGame, models.CASCADE)
    number = models.PositiveIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "number"), name="one_entry_per_number"),)
