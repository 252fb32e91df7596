"""`python -m desktop`, which is how the Windows installer's shortcuts start Headlong."""

from desktop.cli import main

raise SystemExit(main())
