"""Everything rolecast raises on purpose."""


class RolecastError(Exception):
    """The base of rolecast's errors. The command line prints the message and exits 2.

    Example:
        >>> import rolecast
        >>> issubclass(rolecast.InputError, rolecast.RolecastError)
        True
    """


class InputError(RolecastError, ValueError):
    """Bad input, with the file and line where they are known.

    Example:
        >>> import rolecast
        >>> print(rolecast.InputError("the verb is missing", "items.csv", 3))
        items.csv, line 3: the verb is missing
    """

    def __init__(self, cause: str, source: object = None, line: int | None = None) -> None:
        place = ([] if source is None else [str(source)]) + ([] if line is None else [f"line {line}"])
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)


class ModelError(RolecastError):
    """A model or corpus that is missing, damaged or of an unknown format.

    Example:
        >>> import rolecast
        >>> rolecast.read("Owls hunt.", model="nowhere")
        Traceback (most recent call last):
        rolecast.core.errors.ModelError: nowhere: not a model folder; give the folder that `rolecast train ... -o` wrote
    """


class RolecastWarning(UserWarning):
    """Something the user should know about a result. The command line prints it on standard error.

    Example:
        >>> import warnings, rolecast
        >>> with warnings.catch_warnings():
        ...     warnings.simplefilter("error", rolecast.RolecastWarning)  # to stop at any of them
    """
