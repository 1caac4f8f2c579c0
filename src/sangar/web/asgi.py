"""The application, for an ASGI server."""

import os
import warnings

from django.core.asgi import get_asgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "sangar.web.settings"

# Django reads whitenoise's files whole before sending them, and says so. Ours are small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

application = get_asgi_application()
