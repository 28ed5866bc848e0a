"""Read, judge and say English events. Only the names in `__all__` are public; each loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rolecast.core.errors import InputError, ModelError, RolecastError, RolecastWarning
from rolecast.core.roles import ROLES
from rolecast.core.sentence import Event, Participant, Sentence, Token

if TYPE_CHECKING:
    from rolecast.ccg.api import parse as ccg_parse
    from rolecast.ccg.api import say as ccg_say
    from rolecast.ccg.api import test as ccg_test
    from rolecast.ccg.deriving import derive as ccg_derive
    from rolecast.ccg.extracting import extract as ccg_extract
    from rolecast.core.form import LogicalForm
    from rolecast.corpus.build import build_corpus
    from rolecast.corpus.query import query_corpus
    from rolecast.designer.api import stimuli
    from rolecast.designer.lists import files as stimulus_lists
    from rolecast.designer.revising import revise_stimuli
    from rolecast.events.api import embed, fit, predict, similar
    from rolecast.predictors.api import surprisal
    from rolecast.rating import rate
    from rolecast.reading import read
    from rolecast.realizer.api import form, say
    from rolecast.realizer.realizer import Realization
    from rolecast.that_choice.api import suggest_that, that
    from rolecast.that_choice.edits import fix_that
    from rolecast.that_choice.house_style import adapt_that

__all__ = [
    "ROLES",
    "Event",
    "InputError",
    "LogicalForm",
    "ModelError",
    "Participant",
    "Realization",
    "RolecastError",
    "RolecastWarning",
    "Sentence",
    "Token",
    "adapt_that",
    "build_corpus",
    "ccg_derive",
    "ccg_extract",
    "ccg_parse",
    "ccg_say",
    "ccg_test",
    "embed",
    "fit",
    "fix_that",
    "form",
    "predict",
    "query_corpus",
    "rate",
    "read",
    "revise_stimuli",
    "say",
    "similar",
    "stimuli",
    "stimulus_lists",
    "suggest_that",
    "surprisal",
    "that",
]

_HOMES = {
    "LogicalForm": "core.form.LogicalForm",
    "Realization": "realizer.realizer.Realization",
    "adapt_that": "that_choice.house_style.adapt_that",
    "build_corpus": "corpus.build.build_corpus",
    "ccg_derive": "ccg.deriving.derive",
    "ccg_extract": "ccg.extracting.extract",
    "ccg_parse": "ccg.api.parse",
    "ccg_say": "ccg.api.say",
    "ccg_test": "ccg.api.test",
    "embed": "events.api.embed",
    "fit": "events.api.fit",
    "fix_that": "that_choice.edits.fix_that",
    "form": "realizer.api.form",
    "predict": "events.api.predict",
    "query_corpus": "corpus.query.query_corpus",
    "rate": "rating.rate",
    "read": "reading.read",
    "revise_stimuli": "designer.revising.revise_stimuli",
    "say": "realizer.api.say",
    "similar": "events.api.similar",
    "stimuli": "designer.api.stimuli",
    "stimulus_lists": "designer.lists.files",
    "suggest_that": "that_choice.api.suggest_that",
    "surprisal": "predictors.api.surprisal",
    "that": "that_choice.api.that",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'rolecast' has no attribute {name!r}")
        module, _, attribute = _HOMES[name].rpartition(".")
        return getattr(import_module(f"rolecast.{module}"), attribute)

    def __dir__() -> list[str]:
        return __all__
