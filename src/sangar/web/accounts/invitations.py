"""Links that make an account: an owner's invitation to join, and the one for the first owner."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from sangar.core.explain import Refusal
from sangar.web.accounts.forms import SignUpForm
from sangar.web.accounts.models import Account, Invitation

LASTS = timedelta(days=30)


def owners() -> QuerySet[Account]:
    return Account.objects.filter(is_superuser=True, is_active=True)


def standing() -> QuerySet[Invitation]:
    """One lapses with its sender's right to send it, and the first owner's as soon as there is an owner."""
    fresh = Invitation.objects.filter(Q(sender=None) | Q(sender__in=owners()), made__gt=timezone.now() - LASTS)
    return fresh.filter(first_owner=False) if owners().exists() else fresh


def for_first_owner() -> Invitation | None:
    if owners().exists():
        return None
    return standing().filter(first_owner=True).first() or Invitation.objects.create(first_owner=True)


def accept(invitation: Invitation, form: SignUpForm) -> Account:
    with transaction.atomic():
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Refusal("This invitation has just been used")
        form.instance.is_superuser = invitation.first_owner
        return form.save()
