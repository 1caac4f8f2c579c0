"""`sangar account`: accounts from a shell, for when no owner can sign in."""

from typing import Annotated

import typer

from sangar.core.errors import InputError, unknown


def account(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    owner: Annotated[bool, typer.Option("--owner", help="Make it an owner of this Sangar.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Stop it from signing in.")] = False,
) -> None:
    """Make an account, or give one a new password, which also readmits one that was removed."""
    from django.contrib.auth.password_validation import validate_password
    from django.core.exceptions import ValidationError

    from sangar.web.database import open_database

    open_database()
    from sangar.web.accounts.models import Account

    known = Account.objects.filter(username__iexact=name).first()
    if remove:
        if known is None:
            raise unknown("account", name, Account.objects.values_list("username", flat=True))
        Account.objects.filter(id=known.id).update(is_active=False, is_superuser=False)
        print(f"{known.username} is removed.")
        return
    found = known or Account(username=name)
    try:
        found.full_clean(exclude=["password"])
        validate_password(password := typer.prompt("Password", hide_input=True, confirmation_prompt=True), found)
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from None
    found.set_password(password)
    found.is_superuser |= owner
    found.is_active = True
    found.save()
    print(f"{found.username} has {'a new password' if known else 'an account'}{', as an owner' * found.is_superuser}.")
