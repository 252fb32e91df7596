"""Where Headlong keeps its settings, logs and default campaigns."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    folder = Path(os.environ.get("HEADLONG_HOME") or user_data_path("Headlong", appauthor=False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder
