"""Django's settings. Loading them makes the data folder."""

import os
from pathlib import Path

from sangar.core.home import home
from sangar.web.address import address_settings
from sangar.web.database_settings import database_settings
from sangar.web.mail import mail_settings
from sangar.web.refusals import without_storage_tracebacks
from sangar.web.secret import secret_key

_WEB = Path(__file__).parent

SECRET_KEY = secret_key(home())
DEBUG = False
ROOT_URLCONF = "sangar.web.urls"
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "sangar.web.accounts",
    "sangar.web.balance",
    "sangar.web.boards",
    "sangar.web.company",
    "sangar.web.headquarters",
    "sangar.web.importing",
    "sangar.web.online",
    "sangar.web.referee",
    "sangar.web.solo",
    "sangar.web.table",
    "sangar.web.workshop",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "sangar.web.guards.content_security_policy",
    "django.middleware.common.CommonMiddleware",  # checks Host, so it stands before the static files
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "sangar.web.guards.CsrfEverywhere",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "sangar.web.accounts.visitors.LoginUnlessLocal",
    "sangar.web.table.access.GameGuard",
    "django.contrib.messages.middleware.MessageMiddleware",
    "sangar.web.rationing.Rationing",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_WEB / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "sangar.web.accounts.visitors.for_templates",
            ]
        },
    }
]

DATABASES = {"default": database_settings(os.environ, home())}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_WEB / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True
WHITENOISE_MAX_AGE = 0  # file names carry no hash, so a browser must ask again after an upgrade
WHITENOISE_ALLOW_ALL_ORIGINS = False

CSRF_COOKIE_NAME = "sangar_csrf"  # every port of localhost shares its cookies
CSRF_COOKIE_HTTPONLY = True

SESSION_COOKIE_NAME = "sangar_session"
SESSION_COOKIE_AGE = 90 * 24 * 3600

LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
AUTH_USER_MODEL = "accounts.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("MinimumLength", "CommonPassword")
]

globals().update(address_settings(os.environ) | mail_settings(os.environ))

DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 40
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000  # a report has up to six for each counter

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s", "datefmt": "%H:%M:%S"}},
    "filters": {"storage": {"()": "django.utils.log.CallbackFilter", "callback": without_storage_tracebacks}},
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["storage"]},
        "nowhere": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},  # its warnings are refused requests, which the page explains
        "django.security.DisallowedHost": {"handlers": ["nowhere"], "propagate": False},
    },
}
