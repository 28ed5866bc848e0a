"""New sentences for the teacher to rate, made by changing known ones. They range from typical to absurd."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from rolecast.english.gender import COUNTERPARTS, NAME_COUNTERPARTS
from rolecast.english.pronouns import FEMALE, MALE
from rolecast.training.rater import paraphrases
from rolecast.training.rater.material import Material
from rolecast.training.rater.paraphrases import GRAMMAR_WORDS, Clause

CHANGES = 3  # a set is a known sentence or clause, and this many changed ones
_AGENTLESS = ("{patient} {was} {done}{rest}", "{patient} had been {done}{rest}", "someone {did} {patient}{rest}")
_PEOPLE = sorted((MALE | FEMALE).intersection(COUNTERPARTS) - {"mr", "mrs"})
_SUBJECTS = ["he", "she"] * 10 + [name.title() for name in NAME_COUNTERPARTS]
_SUBJECTS += [f"{determiner} {person}" for determiner in ("the", "my") for person in _PEOPLE]


class Clauses:
    """Changes a clause's agent, verb or patient."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self.all = clauses
        self._with_word = defaultdict[str, list[Clause]](list)
        for clause in clauses:
            for word in clause[:3]:
                self._with_word[word].append(clause)

    def changed(self, clause: Clause, rng: random.Random) -> Clause:
        if rng.random() < 0.15:
            return clause._replace(agent=clause.patient, patient=clause.agent)
        related = self._with_word[rng.choice(clause[:3])]  # what they offer is likelier to fit
        other = rng.choice(related if rng.random() < 0.65 else self.all)
        differing = [part for part in ("agent", "verb", "patient") if getattr(other, part) != getattr(clause, part)]
        part = rng.choice(differing or ["verb"])
        return clause._replace(**{part: getattr(other, part)})

    def scrambled(self, clause: Clause, rng: random.Random) -> Clause:
        """Two of the three words are replaced at random."""
        parts = rng.sample(("agent", "verb", "patient"), 2)
        return clause._replace(**{part: getattr(rng.choice(self.all), part) for part in parts})


def _split(text: str) -> list[str]:
    """Words at the odd places, and what lies between them at the even ones."""
    return re.split(r"([\w'’-]+)", text)


def _content_places(parts: Sequence[str]) -> list[int]:
    return [n for n in range(1, len(parts), 2) if parts[n].islower() and parts[n] not in GRAMMAR_WORDS]


def _surroundings(parts: Sequence[str], place: int) -> list[str]:
    """The word on each side; and that with one more word on the left, or on the right."""
    return [
        f"{''.join(parts[max(place - left, 0) : place])}_{''.join(parts[place + 1 : place + 1 + right])}".lower()
        for left, right in ((2, 2), (4, 2), (2, 4))
    ]


class Sentences:
    """Replaces a sentence's word with one that was seen between the same neighbours, which mostly keeps its grammar."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._seen_in = defaultdict[str, list[str]](list)
        for parts in map(_split, texts):
            for place in _content_places(parts):
                for surrounding in _surroundings(parts, place):
                    self._seen_in[surrounding].append(parts[place])

    def changed(self, text: str, rng: random.Random) -> str:
        parts = _split(text)
        places = _content_places(parts)
        nouns = [n for n in places if n > 1 and parts[n - 2].lower() == "the" and paraphrases.is_noun(parts[n])]
        if len(nouns) > 1 and rng.random() < 0.2:
            first, second = rng.sample(nouns, 2)
            parts[first], parts[second] = parts[second], parts[first]
            return "".join(parts)
        for place in rng.sample(places, len(places)):
            for surrounding in rng.sample(_surroundings(parts, place), 3):
                if (word := rng.choice(self._seen_in[surrounding])) != parts[place]:
                    return "".join([*parts[:place], word, *parts[place + 1 :]])
        return text


class Inventor:
    """Draws on the corpus, and on the sentences of the ratings, which are more like an experiment's."""

    def __init__(self, material: Material, rated: Sequence[str]) -> None:
        self.real, self._rated = material.sentences, rated
        self.real_clauses = Clauses(material.clauses)
        self._rated_clauses = Clauses(list(filter(None, map(paraphrases.simple_clause, rated))) or material.clauses)
        self._sentences = Sentences([*self.real, *rated])

    def draw(self, rng: random.Random) -> list[str]:
        """A set of sentences that differ in a word or two."""
        kind = rng.choices(("real sentence", "rated sentence", "real clause", "rated clause"), (15, 30, 28, 27))[0]
        if kind.endswith("sentence"):
            text = rng.choice(self.real if kind == "real sentence" else self._rated)
            texts = [text, *(self._sentences.changed(text, rng) for _ in range(CHANGES))]
        else:
            texts = _clause_set(self.real_clauses if kind == "real clause" else self._rated_clauses, rng)
        return list(dict.fromkeys(texts))


def _clause_set(known: Clauses, rng: random.Random) -> list[str]:
    clause = rng.choice(known.all)
    clauses = [clause, *(known.changed(clause, rng) for _ in range(CHANGES))]
    if rng.random() < 0.3:
        clauses[-1] = known.scrambled(clause, rng)
    if rng.random() < 0.08:
        subject = rng.choice(_SUBJECTS)
        return [one._replace(agent=subject).said_as(paraphrases.ACTIVE, 0) for one in clauses]
    frame = rng.choices((paraphrases.ACTIVE, paraphrases.BARE, rng.choice(_AGENTLESS)), (62, 28, 10))[0]
    return [one.said_as(frame, 0) for one in clauses]
