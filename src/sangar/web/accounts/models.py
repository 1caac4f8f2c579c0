import secrets
import uuid
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone


class Accounts(UserManager["Account"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "Account":
        """Letter case does not matter, since a phone capitalises the first."""
        return self.get(username__iexact=username)


class Account(AbstractUser):
    """A superuser is an owner of the installation. The id is the same wherever a backup is restored.

    A removed member is only made inactive, so that his games and campaigns keep his name.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    objects: ClassVar[Accounts] = Accounts()

    class Meta:
        constraints = (models.UniqueConstraint(Lower("username"), name="one_account_per_name"),)


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Invitation(models.Model):
    """Whoever has the token can make one account."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    name = models.CharField(max_length=80, default="")
    """Whom it is meant for, as a reminder."""
    sender = models.ForeignKey(Account, models.CASCADE, null=True)
    first_owner = models.BooleanField(default=False)
    made = models.DateTimeField(default=timezone.now)


class Tally(models.Model):
    """What somebody has used of a `Limit`."""

    key = models.CharField(max_length=64, primary_key=True)
    spent = models.FloatField(default=0)
    ends = models.DateTimeField(db_index=True)
