from django.apps import AppConfig
from django.core.signals import request_started


class OnlineConfig(AppConfig):
    name = "sangar.web.online"

    def ready(self) -> None:
        request_started.connect(_resume_reminders)


def _resume_reminders(**_: object) -> None:
    """Those that were due when the server stopped."""
    from sangar.web.online import reminders

    request_started.disconnect(_resume_reminders)
    reminders.look_soon()
