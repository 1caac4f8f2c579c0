"""Where a player's own data lives."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The data folder: `SANGAR_HOME`, or the system's place for it. It may not exist yet."""
    chosen = os.environ.get("SANGAR_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("sangar", appauthor=False)
