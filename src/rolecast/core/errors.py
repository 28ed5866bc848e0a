"""Everything rolecast raises on purpose."""


class RolecastError(Exception):
    """The base of rolecast's errors. The command line prints the message and exits 2."""


class InputError(RolecastError, ValueError):
    """Bad input, with the file and line where they are known."""

    def __init__(self, cause: str, source: object = None, line: int | None = None) -> None:
        place = ([] if source is None else [str(source)]) + ([] if line is None else [f"line {line}"])
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)


class ModelError(RolecastError):
    """A model or corpus that is missing, damaged or of an unknown format."""


class RolecastWarning(UserWarning):
    """Something the user should know about a result. The command line prints it on standard error."""
