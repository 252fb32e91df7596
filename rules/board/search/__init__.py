"""The exact search behind the planner: a small compiled kernel, the tables that feed it, and why it fails."""


def prepare() -> None:
    """Load the compiled code, or compile it if this is the first launch. Later questions then never wait."""
    from rules.board.search.warming import warm_up  # It loads the compiler, which takes most of a second.

    warm_up()
