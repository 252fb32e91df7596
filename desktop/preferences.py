"""What this computer remembers across campaigns: layout, theme, port and recent files."""

from PySide6.QtCore import QSettings

from desktop.home import home


def preferences() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)
