"""Yes/no questions. An item has one question and one answer in all its conditions, so it can't give them away."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from rolecast.designer import endings, scenes
from rolecast.designer.casting import Casting
from rolecast.designer.regions import bare_words
from rolecast.designer.suitability import is_unfit
from rolecast.designer.trials import Item, Trial
from rolecast.designer.wording import Event, definite
from rolecast.english.verb_frames import NEEDS_A_PLACE

YES, NO = "yes", "no"
_FOILS = 15  # a wrong noun is drawn from this many that fit best, so that only reading tells it from the right one
_WRONG_VERBS = {
    "someone": "thank hire photograph interview phone follow".split(),
    "something": "sell lose steal hide photograph borrow".split(),
    "": "whistle knit sneeze paint juggle".split(),
}
# Classes too wide to be plainly wrong: a chef may well be a woman, a mother or a customer.
_NO_FOILS = ("", "anyone", "relative", "child", "client", "group", "meal", "load", "notion", "weapon")


def balanced_answers(given: Sequence[str], conditions: int, generator: np.random.Generator) -> list[str]:
    """An answer for each item that has none, so that half are yes: in all, and in each condition of each list."""
    answers = list(given)
    for rotation in range(conditions):  # a Latin square gives every nth item the same condition
        places = range(rotation, len(answers), conditions)
        for place in generator.permutation(places).tolist():
            if not answers[place]:
                in_all, here = Counter(answers), Counter(answers[other] for other in places)
                choices = generator.permutation([YES, NO]).tolist()
                answers[place] = min(choices, key=lambda answer: (in_all[answer], here[answer]))
    return answers


class Asker:
    def __init__(self, casting: Casting, avoided: Collection[str]) -> None:
        """No wrong word of a question is among `avoided`, which would prime another item."""
        self.casting, self.pool = casting, casting.pool
        self.avoided = {*avoided, *casting.excluded}

    def about_the_event(self, item: Item, answer: str) -> str:
        """For an item that the designer made, whose structure it knows."""
        generator = self.casting.generator(item.draft.verb, item.draft.repeat, "question")
        first = item.trials[0].event
        if item.speakers:  # what is only believed or denied may not have happened
            return self.about_a_word(item.trials, answer)
        if item.main_clause:
            return f"Did {definite(first['agent' if answer == YES else 'patient'])} {item.main_clause}?"
        if (ending := endings.ending_of(item.trials)) and generator.random() < 0.5:
            return f"Did this happen {ending['ending' if answer == YES else 'foil']}?"
        shared = {role: word for role, word in first.items() if all(t.event[role] == word for t in item.trials)}
        asked = [role for role in ("agent", "patient") if role in shared]
        if answer == NO and asked:
            role = asked[generator.integers(len(asked))]
            shared[role] = self._wrong_noun(item.trials, shared, role, generator)
        anything = _indefinite({self.pool.sort(trial.event.get("patient", "")).kind for trial in item.trials})
        if "recipient" in first or first["verb"] in NEEDS_A_PLACE:  # the verb can't stand without those
            return self.about_a_word(item.trials, answer)
        if asked:
            return self._about_participants(first, shared, anything)
        verb = shared["verb"] if answer == YES else self._wrong_verb(shared["verb"], anything, generator)
        if anything and "agent" in first:
            return f"Was {anything} {self.casting.wording.inflected(verb, 'VBN')}?"
        return f"Was the sentence about {self.casting.wording.inflected(verb, 'VBG')}?"

    def _about_participants(self, event: Event, shared: Event, anything: str) -> str:
        wording, verb = self.casting.wording, event["verb"]
        subject = "agent" if "agent" in event else "patient"
        if subject not in shared:
            patient = shared["patient"]
            return f"{wording.was(patient).title()} {definite(patient)} {wording.inflected(verb, 'VBN')}?"
        if subject == "patient" or "patient" not in event:
            return f"Did {definite(shared[subject])} {verb}?"
        if "patient" in shared:
            return f"Did {definite(shared['agent'])} {verb} {wording.phrase(shared, 'patient')}?"
        if anything:
            return f"Did {definite(shared['agent'])} {verb} {anything}?"
        return f"Was it {definite(shared['agent'])} that did this?"

    def about_a_word(self, trials: Sequence[Trial], answer: str) -> str:
        """For any sentences: whatever their tense or negation, it is plain whether they mention something."""
        generator = self.casting.generator(trials[0].item, "word")
        words = [bare_words(trial.sentence) for trial in trials]
        critical = {word for trial in trials for word in bare_words(trial.regions.critical_word)}
        shared = [word for word in words[0] if word not in critical and all(word in other for other in words)]
        before = dict(zip(words[0][1:], words[0], strict=False))
        nouns = [word for word in shared if self.pool.sort(word).noun_class and before.get(word) in ("the", "a", "an")]
        if not nouns:
            word = max(shared, key=len, default="")
            word = word if answer == YES else self._wrong_noun(trials, {}, "patient", generator)
            return f"Did the sentence contain the word '{word}'?" if word else "Was that sentence in English?"
        noun = nouns[generator.integers(len(nouns))]
        if answer == NO:
            noun = self._wrong_noun(trials, {"patient": noun}, "patient", generator)
        return f"Did the sentence mention the {noun}?"

    def _wrong_noun(self, trials: Sequence[Trial], event: Event, role: str, generator: np.random.Generator) -> str:
        pool, right = self.pool, self.pool.sort(event.get(role, ""))
        present = {pool.lemma(word) for trial in trials for word in bare_words(trial.sentence)}
        classes = [*_NO_FOILS, *(pool.sort(word).noun_class for word in present)]
        absent = (pool.classes != "") & ~pool.among(present | self.casting.excluded)
        plainly_wrong = absent & ~np.isin(pool.classes, classes) & ~pool.among(self.avoided)
        alike = (pool.kinds == right.kind) if right.animacy == "animate" else (pool.animacy == "inanimate")
        allowed = next((mask for mask in (plainly_wrong & alike, plainly_wrong, absent) if mask.any()), absent)
        luck = generator.random(len(pool.words))
        fits = pool.fits(event, role) if "verb" in event else luck
        best = np.flatnonzero(allowed)[np.argsort(-fits[allowed])[:_FOILS]]
        words = [pool.words[place] for place in best[np.argsort(luck[best])]]
        harmless = (word for word in words if not is_unfit(pool, {"verb": "see", **event, role: word}, is_odd=True))
        return next((word for word in harmless if not scenes.are_alike(pool, word, event.get(role, ""))), "kangaroo")

    def _wrong_verb(self, verb: str, anything: str, generator: np.random.Generator) -> str:
        verbs = [other for other in _WRONG_VERBS[anything] if other not in self.casting.excluded] or ["juggle"]
        unlike = sorted(verbs, key=lambda other: self.pool.similarity(verb, other, "verb"))[:3]
        return unlike[generator.integers(len(unlike))]


def _indefinite(kinds: set[str]) -> str:
    """The pronoun that stands for patients of these kinds; "" if none does."""
    return "someone" if kinds == {"person"} else "" if kinds & {"person", "group", ""} else "something"
