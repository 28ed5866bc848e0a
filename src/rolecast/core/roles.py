"""The event model's roles, and the names that users may type for them."""

from collections.abc import Sequence

from rolecast.core.errors import InputError

ROLES = ("verb", "agent", "patient", "recipient", "instrument", "manner", "location", "time", "other")
LABELS = {
    "PRD": "verb",
    "ARG0": "agent",
    "ARG1": "patient",
    "ARG2": "recipient",
    "ARGM-MNR": "instrument",
    "ARGM-LOC": "location",
    "ARGM-TMP": "time",
}


def find_role(name: str) -> str | None:
    """The role that a typed name or a label from published norms stands for, in any case."""
    name = name.strip()
    return name.lower() if name.lower() in ROLES else LABELS.get(name.upper().replace("_", "-").replace(".", "-"))


def parse_role(name: str, source: object = None, line: int | None = None) -> str:
    role = find_role(name)
    if role is None:
        raise InputError(f"unknown role {name!r}; use {', '.join(ROLES)}, or {', '.join(LABELS)}", source, line)
    return role


def fold_role(role: str, inventory: Sequence[str]) -> str:
    """The role that stands in for `role` in a model with fewer roles. The paper keeps manner with instrument."""
    if role in inventory:
        return role
    partner = {"manner": "instrument", "instrument": "manner"}.get(role, "other")
    return partner if partner in inventory else "other"
