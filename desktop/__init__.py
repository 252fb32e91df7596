"""The application: the command line, the campaign file and the window."""
