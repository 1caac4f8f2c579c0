"""`sangar serve`, and `sangar` alone: the web app."""

import contextlib
from typing import Annotated

import typer

PORT = 8621
HOST = "127.0.0.1"

Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port to serve on; 0 takes any free one.")]
Host = Annotated[str, typer.Option(metavar="H", help="The address to serve on, which must be a loopback one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")]


def serve(context: typer.Context, port: Port = PORT, host: Host = HOST, no_browser: NoBrowser = False) -> None:
    """Start the table and open it in the browser."""
    from sangar.web.listener import listen, loopback_address

    if context.parent:  # the options may also stand before the word "serve"
        earlier = context.parent.params
        port = earlier["port"] if port == PORT else port
        host = earlier["host"] if host == HOST else host
        no_browser = no_browser or earlier["no_browser"]
    with contextlib.suppress(KeyboardInterrupt), listen(loopback_address(host), port) as listener:
        from sangar.web.server import run

        run(listener, open_browser=not no_browser)


def serve_by_default(
    context: typer.Context, port: Port = PORT, host: Host = HOST, no_browser: NoBrowser = False
) -> None:
    """Sangar, an unofficial Advanced Squad Leader table. With no command, it starts and opens in the browser."""
    if context.invoked_subcommand is None:
        serve(context, port, host, no_browser)
