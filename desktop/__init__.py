"""The application: the command line, the campaign file and the window."""

VERSION = "1.0.0"
