"""`sangar serve`, and `sangar` alone: the web app."""

import contextlib
import os
from typing import Annotated

import typer

PORT = 8621
HOST = "127.0.0.1"

Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port to serve on; 0 takes any free one.")]
Host = Annotated[
    str, typer.Option(metavar="H", help="The address to serve on. 0.0.0.0 lets in your network, with accounts.")
]
PublicUrl = Annotated[
    str, typer.Option(metavar="URL", help="Serve a club, with accounts, behind the proxy that has this address.")
]
Workers = Annotated[
    int | None, typer.Option(min=1, max=64, metavar="N", help="Processes: by default 1, or up to 4 on PostgreSQL.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")]


def serve(
    context: typer.Context,
    port: Port = PORT,
    host: Host = HOST,
    no_browser: NoBrowser = False,
    public_url: PublicUrl = "",
    workers: Workers = None,
) -> None:
    """Start the table and open it in the browser."""
    from sangar.web.listener import environment_for, listen, numeric_address, own_url

    if context.parent:  # the options may also stand before the word "serve"
        earlier = context.parent.params
        port = earlier["port"] if port == PORT else port
        host = earlier["host"] if host == HOST else host
        no_browser = no_browser or earlier["no_browser"]
    if public_url:
        os.environ["SANGAR_PUBLIC_URL"] = public_url
    with contextlib.suppress(KeyboardInterrupt), listen(numeric_address(host), port) as listener:
        os.environ.update(environment_for(listener, url := own_url(listener), os.environ))
        from sangar.web.database import open_database
        from sangar.web.server import run

        open_database()
        run(listener, url, workers, open_browser=not no_browser)


def serve_by_default(
    context: typer.Context, port: Port = PORT, host: Host = HOST, no_browser: NoBrowser = False
) -> None:
    """Sangar, an unofficial Advanced Squad Leader table. With no command, it starts and opens in the browser."""
    if context.invoked_subcommand is None:
        serve(context, port, host, no_browser)
