"""Links that set a new password. Django signs them, and one dies when it is used or its account signs in."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from sangar.web.accounts.limits import Limit, TooOften
from sangar.web.accounts.models import Account
from sangar.web.address import public_link
from sangar.web.mail import send_letter

LETTERS = Limit("password letters", 3, 3600, "That is too many letters")


def days() -> int:
    return int(settings.PASSWORD_RESET_TIMEOUT // (24 * 3600))


def link_for(request: HttpRequest, account: Account) -> str:
    arguments = [urlsafe_base64_encode(str(account.id).encode()), default_token_generator.make_token(account)]
    return public_link(request, reverse("accounts:reset", args=arguments))


def mail_links(request: HttpRequest, name_or_email: str) -> None:
    """It says nothing of whether there is such a member."""
    meant = Q(username__iexact=name_or_email) | Q(email__iexact=name_or_email)
    for account in Account.objects.filter(meant, is_active=True).exclude(email=""):
        try:
            LETTERS.spend(account.email.lower())
        except TooOften:
            continue
        text = (
            f"Somebody asked for a new password for {account.username}. If it was you, choose one within {days()} days "
            f"at this link. If not, do nothing.\n\n{link_for(request, account)}"
        )
        send_letter(account.email, "Sangar: a new password", text)
