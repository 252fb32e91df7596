"""The main window, and the dialogs and docks that all tabs share."""
