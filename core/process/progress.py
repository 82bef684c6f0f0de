from collections.abc import Callable

# Called now and then with what is being done and the share done, if known. It may raise, to cancel.
Progress = Callable[[str, float | None], None]


def unwatched(doing: str, share: float | None) -> None:
    """The Progress of a caller that shows none."""
