"""The application, for an ASGI server."""

import os
import warnings
from typing import cast

from django.conf import settings
from django.core.asgi import get_asgi_application

from sangar.web.bodies import Application, limiting_bodies
from sangar.web.proxies import behind_proxy

os.environ["DJANGO_SETTINGS_MODULE"] = "sangar.web.settings"

# Django reads whitenoise's files whole before sending them, and says so. Ours are small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

application = limiting_bodies(cast(Application, get_asgi_application()))
if settings.LOGIN_REQUIRED:
    application = behind_proxy(application)
