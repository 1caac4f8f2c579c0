from django.contrib.auth.views import LoginView, LogoutView, PasswordResetConfirmView
from django.urls import path, reverse_lazy

from sangar.web.accounts import members, views
from sangar.web.accounts.forms import NewPasswordForm, SignInForm

app_name = "accounts"
_reset = PasswordResetConfirmView.as_view(
    template_name="accounts/reset.html",
    form_class=NewPasswordForm,
    post_reset_login=True,
    success_url=reverse_lazy("home"),
)
urlpatterns = [
    path("", views.account_page, name="account"),
    path("sign-in", LoginView.as_view(template_name="accounts/sign-in.html", form_class=SignInForm), name="sign-in"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("join/<slug:token>", views.join, name="join"),
    path("forgotten", views.forgotten, name="forgotten"),
    path("reset/<slug:uidb64>/<slug:token>", _reset, name="reset"),
    path("members/", members.page, name="members"),
    path("members/invitations/<slug:token>/withdraw", members.withdraw, name="withdraw"),
    path("members/<uuid:member>/<slug:deed>", members.change, name="change"),
]
