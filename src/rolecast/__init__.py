"""Read, judge and say English events. Only the names in `__all__` are public; each loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rolecast.core.errors import InputError, ModelError, RolecastError, RolecastWarning
from rolecast.core.roles import ROLES
from rolecast.core.sentence import Event, Participant, Sentence, Token

if TYPE_CHECKING:
    from rolecast.corpus.build import build_corpus
    from rolecast.corpus.query import query_corpus
    from rolecast.events.api import embed, fit, predict, similar
    from rolecast.reading import read

__all__ = [
    "ROLES",
    "Event",
    "InputError",
    "ModelError",
    "Participant",
    "RolecastError",
    "RolecastWarning",
    "Sentence",
    "Token",
    "build_corpus",
    "embed",
    "fit",
    "predict",
    "query_corpus",
    "read",
    "similar",
]

_HOMES = {
    "build_corpus": "corpus.build",
    "embed": "events.api",
    "fit": "events.api",
    "predict": "events.api",
    "query_corpus": "corpus.query",
    "read": "reading",
    "similar": "events.api",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'rolecast' has no attribute {name!r}")
        return getattr(import_module(f"rolecast.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
