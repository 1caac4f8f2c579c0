import pytest


@pytest.fixture(autouse=True)
def club(db, settings):
    settings.LOGIN_REQUIRED = True
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
