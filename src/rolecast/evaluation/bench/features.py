"""Each feature's input, and the function and the command that take it."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import rolecast
from rolecast.evaluation.bench import events, saying

if TYPE_CHECKING:
    import pandas as pd

_STUDY_VERBS = (
    "bake boil break build carry catch chop clean cook cut deliver dig draw drink drive eat feed fill fix fold hang "
    "heat kick knit lift lock mend mix open pack paint peel plant play polish pour push read repair ride sell sew "
    "sharpen sign slice stir sweep throw wash wear wipe wrap write"
).split()
_MOST_FORMS = 200


class Sample(NamedTuple):
    """Some items, in the shape that a feature needs. Samples with different numbers have different items."""

    size: int
    number: int
    all_sentences: Sequence[str]

    def sentences(self) -> list[str]:
        first = self.number * self.size
        return [self.all_sentences[n % len(self.all_sentences)] for n in range(first, first + self.size)]

    def text(self) -> str:
        return "\n\n".join(self.sentences())

    def sentence_table(self) -> "pd.DataFrame":
        return _table({"sentence": self.sentences()})

    def forms(self) -> list["rolecast.LogicalForm"]:
        """Past `_MOST_FORMS` they repeat, since a form takes longer to make than to say."""
        made = rolecast.form(self._replace(size=min(self.size, _MOST_FORMS)).text())
        return made * max(self.size // _MOST_FORMS, 1)

    def fillers(self) -> "pd.DataFrame":
        return events.items(self.size, self.number)

    def whole_events(self) -> "pd.DataFrame":
        return self.fillers().drop(columns="role").rename(columns={"filler": "patient"})

    def pairs(self) -> "pd.DataFrame":
        both = self._replace(size=2 * self.size).whole_events()
        return both[: self.size].add_suffix("1").join(both[self.size :].reset_index(drop=True).add_suffix("2"))

    def question(self) -> dict[str, str]:
        return {name: self.fillers()[name][0] for name in ("verb", "agent", "role")}

    def events_to_say(self) -> "pd.DataFrame":
        return _table(saying.events(self.size, self.number))

    def verbs(self) -> "pd.DataFrame":
        return _table({"verb": random.Random(self.number).sample(_STUDY_VERBS, min(self.size, len(_STUDY_VERBS)))})


def _table(cells: Any) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(cells)


class Feature(NamedTuple):
    command: str
    function: str
    input: Callable[[Sample], Any]
    large: int  # items in a large input, at size 1; 0 if it takes only one
    long: int = 0  # items that take one core a quarter of a minute, if the command shares its work among cores

    def call(self, given: Any) -> object:
        function = getattr(rolecast, self.function)
        return function(**given) if isinstance(given, dict) else function(given)

    def arguments(self, given: Any, folder: Path) -> list[str]:
        """The command's words. The input is saved in the folder, and the result will be too."""
        words = self.command.split()
        output = ["-o", str(folder / ("out.penman" if self.command == "form" else "out.tsv"))]
        if isinstance(given, dict):
            return [*words, *(f"--{name}={word}" for name, word in given.items()), *output]
        if isinstance(given, str):
            name, content = "in.txt", given
        elif isinstance(given, list):
            from rolecast.formats import penman

            name, content = "in.penman", "\n\n".join(map(penman.dumps, given))
        else:
            name, content = "in.csv", given.to_csv(index=False, lineterminator="\n")
        (folder / name).write_text(content, "utf-8")
        return [*words, str(folder / name), *output]


FEATURES = {
    "read": Feature("read", "read", Sample.text, 500, 35_000),
    "that": Feature("that", "that", Sample.text, 500, 30_000),
    "that --suggest": Feature("that --suggest", "suggest_that", Sample.text, 500, 30_000),
    "ccg derive": Feature("ccg derive", "ccg_derive", Sample.text, 500, 25_000),
    "form": Feature("form", "form", Sample.text, 50, 1500),
    "say forms": Feature("say", "say", Sample.forms, 50, 3600),
    "say events": Feature("say", "say", Sample.events_to_say, 1000, 90_000),
    "fit": Feature("fit", "fit", Sample.fillers, 10_000, 200_000),
    "predict": Feature("predict", "predict", Sample.question, 0),
    "similar": Feature("similar", "similar", Sample.pairs, 10_000),
    "embed": Feature("embed", "embed", Sample.whole_events, 10_000),
    "rate": Feature("rate", "rate", Sample.sentence_table, 30, 1000),
    "surprisal": Feature("surprisal", "surprisal", Sample.sentence_table, 100, 2200),
    "stimuli": Feature("stimuli --verbs", "stimuli", Sample.verbs, 10),
}
CORPUS_BUILD = Feature("corpus build", "build_corpus", Sample.text, 0, 35_000)  # its function has no result to return
