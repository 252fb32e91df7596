"""The application: the command line, the campaign file and the window.

Private to Headlong. docs/architecture.md lists what other programs may rely on.
"""

VERSION = "2.0.0"
