"""Scoring trials, and laying them out as the table that `stimuli` gives."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rolecast.designer.drafts import NOUN_ROLES
from rolecast.designer.pool import Pool, Scores
from rolecast.designer.regions import Regions
from rolecast.designer.trials import Trial
from rolecast.english.frequency import zipf
from rolecast.events.model import Item
from rolecast.formats.files import StrPath
from rolecast.lm.word_surprisal import word_surprisals
from rolecast.rater.model import Rater

FIRST_COLUMNS = ("item", "condition", "verb", "role", "filler", "sentence", "fit", "percentile", "frequency", "length")
LATER_COLUMNS = ("animacy", *NOUN_ROLES, "plausibility", "surprisal", "regions", "critical_word", "question", "answer")


class Scorer:
    """Remembers each sentence's scores, since a search asks for many of them again."""

    def __init__(self, pool: Pool, model: StrPath | None, lm: StrPath | None = None) -> None:
        self.pool, self.model, self.lm = pool, model, lm
        self._rater = Rater.load(model)
        self._ratings: dict[str, float] = {}
        self._surprisals: dict[str, list[float]] = {}

    def plausibility(self, sentences: Sequence[str]) -> Scores:
        if new := [sentence for sentence in sentences if sentence not in self._ratings]:
            self._ratings.update(zip(new, self._rater.plausibility(new).tolist(), strict=True))
        return np.array([self._ratings[sentence] for sentence in sentences])

    def surprisal(self, sentences: Sequence[Regions]) -> Scores:
        """Of each sentence's critical region, in bits; NaN where it has none."""
        texts = [" ".join(regions.sentence.split()[: regions.span[1]]) for regions in sentences]
        if new := [text for text in dict.fromkeys(texts) if text and text not in self._surprisals]:
            found = word_surprisals([text.rstrip(".").split() for text in new], self.lm, model=self.model)
            self._surprisals.update(zip(new, found, strict=True))
        pairs = zip(texts, sentences, strict=True)
        return np.array([sum(self._surprisals[text][regions.span[0] :]) if text else np.nan for text, regions in pairs])

    def table(self, trials: Sequence[Trial]) -> pd.DataFrame:
        columns: dict[str, Any] = {
            name: [getattr(trial, name) for trial in trials]
            for name in ("item", "condition", "verb", "role", "filler", "sentence")
        }
        columns |= self._fits(trials) | self._word_columns(trials)
        # With the context under its roles' names, `fit` can score the table. A reported event isn't the verb's own.
        events = [trial.event if trial.event.get("verb") == trial.verb else {} for trial in trials]
        for role in NOUN_ROLES:
            words = ["" if role == t.role else event.get(role, "") for t, event in zip(trials, events, strict=True)]
            columns |= {role: words} if any(words) else {}
        columns["plausibility"] = self.plausibility(columns["sentence"])
        columns["surprisal"] = self.surprisal([trial.regions for trial in trials]).round(2)
        columns["regions"] = [trial.regions.cell for trial in trials]
        columns["critical_word"] = [trial.regions.critical_word for trial in trials]
        if any(trial.question for trial in trials):
            columns |= {"question": [t.question for t in trials], "answer": [t.answer for t in trials]}
        return pd.DataFrame(columns)

    def _fits(self, trials: Sequence[Trial]) -> dict[str, Scores]:
        """Of the filler, given the rest of its event. In a reversal both people change roles, and both count."""
        rows, items = [], []
        for row, trial in enumerate(trials):
            for role in ("agent", "patient") if trial.condition in ("canonical", "reversed") else (trial.role,):
                if role in trial.event and len(trial.event) > 1:
                    rows.append(row)
                    items.append(Item(trial.event, role, trial.event[role]))
        scores = self.pool.events.score(items, zeroed=False)
        judged = pd.DataFrame({"fit": scores.fit, "percentile": scores.percentile}, dtype=float)
        means = judged.groupby(np.array(rows, int)).mean().reindex(range(len(trials)))
        return {"fit": means["fit"].to_numpy().round(3), "percentile": means["percentile"].to_numpy().round(1)}

    def _word_columns(self, trials: Sequence[Trial]) -> dict[str, Any]:
        fillers = [trial.filler for trial in trials]
        is_noun = [trial.role in NOUN_ROLES for trial in trials]
        measured = pd.DataFrame(self.pool.measures(fillers), columns=self.pool.measure_names)
        measured["frequency"] = np.where(is_noun, measured["frequency"], list(map(zipf, fillers)))
        earlier = pd.DataFrame([dict(trial.norms) for trial in trials], index=measured.index)
        measured = measured.join(earlier.drop(columns=measured.columns, errors="ignore"))
        measured[[not word for word in fillers]] = np.nan
        measured = measured.astype({"length": "int64" if all(fillers) else "Int64"})
        animacy = [self.pool.sort(word).animacy if noun else "" for word, noun in zip(fillers, is_noun, strict=True)]
        return {str(name): values for name, values in measured.items()} | {"animacy": animacy}
