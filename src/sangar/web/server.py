"""Running the web app, in one process or several."""

import multiprocessing
import os
import signal
import socket
import threading
import webbrowser

import uvicorn
from django.conf import settings
from django.db import connection
from django.urls import reverse
from uvicorn.supervisors import Multiprocess

from sangar.boards.map import load_map
from sangar.players.standard.instinct import warming
from sangar.web.asgi import application
from sangar.web.bodies import Application

_PLAIN_HTTP = "Everybody signs in. This is plain HTTP, so use it only on a network that you trust."


def run(listener: socket.socket, url: str, workers: int | None, open_browser: bool) -> None:
    """Answer on `listener`, whose address is `url`, until interrupted. The database must be open."""
    if workers is None:
        workers = 1 if connection.vendor == "sqlite" else min(4, max(2, os.cpu_count() or 2))
    config = uvicorn.Config(
        f"{__name__}:{ready_application.__name__}",
        factory=True,
        workers=workers,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=120,
        timeout_graceful_shutdown=10,
        timeout_worker_healthcheck=120,
    )
    if workers > 1:
        supervisor = Multiprocess(config, [listener])
        _announce(url, open_browser)
        supervisor.run()
    else:
        server = uvicorn.Server(config)
        signal.signal(signal.SIGINT, server.handle_exit)  # for a Ctrl-C that comes before uvicorn listens for it
        _announce(url, open_browser)
        server.run([listener])


def _announce(url: str, open_browser: bool) -> None:
    from sangar.web.accounts.invitations import for_first_owner  # a model cannot be imported before Django is set up

    page = f"{url}{reverse('home')}"  # imports every view, so that a fault in one shows at once
    lines = [f"Sangar is at {page}  (Ctrl-C stops it)"]
    if settings.PUBLIC_URL not in ("", url):
        lines.append(f"Members reach it at {settings.PUBLIC_URL}/")
    if settings.PUBLIC_URL.startswith("http:"):
        lines.append(_PLAIN_HTTP)
    if settings.LOGIN_REQUIRED and (invitation := for_first_owner()):
        page = f"{settings.PUBLIC_URL or url}{reverse('accounts:join', args=[invitation.token])}"
        lines.append(f"It has no owner yet. Make your account at {page}")
    print("\n".join(lines), flush=True)
    if open_browser and not settings.SECURE_SSL_REDIRECT:
        threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()


def ready_application() -> Application:
    """Each worker calls this as it starts."""
    reverse("home")
    threading.Thread(target=warm_up, daemon=True).start()
    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=_follow, args=(supervisor,), daemon=True).start()
    return application


def warm_up() -> None:
    """Compile or load the line of sight kernel, and the computer's networks, while the player is choosing a game."""
    village = load_map("village")
    village.seen_from(village.locations[0])
    warming.warm_up()


def _follow(supervisor: multiprocessing.process.BaseProcess) -> None:
    """A worker that outlived a killed supervisor would keep the port from the next Sangar."""
    supervisor.join()
    os._exit(1)
