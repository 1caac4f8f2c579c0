from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm, UserCreationForm

from sangar.web.accounts.limits import Limit, origin
from sangar.web.accounts.models import Account

if TYPE_CHECKING:
    _Creation = UserCreationForm[Account]
    _Setting = SetPasswordForm[Account]
else:
    _Creation = UserCreationForm
    _Setting = SetPasswordForm

_WRONG = "That is too many wrong passwords"
AT_A_NAME_FROM_ONE_PLACE = Limit("sign-ins at a name from one place", 8, 900, _WRONG)
FROM_ONE_PLACE = Limit("sign-ins from one place", 40, 900, _WRONG)
AT_A_NAME = Limit("sign-ins at a name", 20, 900, _WRONG)
_EMAIL_HINT = "For notices, and for a forgotten password. It may be left out."


def _plain_words(form: forms.BaseForm, first: str, second: str) -> None:
    form.fields[first].help_text = "At least 8 characters."
    form.fields[second].label, form.fields[second].help_text = "The password again", ""


class SignUpForm(_Creation):
    class Meta:
        model = Account
        fields = ("username", "email")

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["username"].help_text = "Letters and digits, with no spaces."
        self.fields["email"].label, self.fields["email"].help_text = "E-mail", _EMAIL_HINT
        _plain_words(self, "password1", "password2")


class SignInForm(AuthenticationForm):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.error_messages = self.error_messages | {"invalid_login": "That name and password do not match."}

    def clean(self) -> dict[str, Any]:
        """A try is counted before it is checked, and given back if it is right.

        One place runs out before a name does, so a stranger cannot lock a member out from there.
        """
        assert self.request is not None
        name, place = self.cleaned_data.get("username", "").upper().casefold(), origin(self.request)
        tries = {AT_A_NAME_FROM_ONE_PLACE: f"{name} {place}", FROM_ONE_PLACE: place, AT_A_NAME: name}
        for limit, who in tries.items():
            limit.spend(who)
        cleaned = super().clean()
        if self.user_cache:
            for limit, who in tries.items():
                limit.refund(who)
        return cleaned


class NewPasswordForm(_Setting):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        _plain_words(self, "new_password1", "new_password2")


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, account: Account, data: Any = None) -> None:
        super().__init__(account, data)
        self.fields["old_password"].widget.attrs.pop("autofocus")
        _plain_words(self, "new_password1", "new_password2")


class EmailForm(forms.Form):
    email = forms.EmailField(label="E-mail", required=False, max_length=254, help_text=_EMAIL_HINT)


class ForgottenForm(forms.Form):
    who = forms.CharField(label="Your name or e-mail", max_length=254)


class InvitationForm(forms.Form):
    name = forms.CharField(label="Who it is for", max_length=80)
    email = forms.EmailField(label="E-mail", required=False, help_text="The link is sent there, if you give one.")
