"""Training examples: the rated sets and their rewordings, with what else the teacher or the student learns from."""

import math
import random
import string
from collections.abc import Sequence
from typing import NamedTuple

from rolecast.rater.text import WORD, tidy
from rolecast.training.rater import paraphrases
from rolecast.training.rater.inventing import Inventor
from rolecast.training.rater.ratings import Rated

# Ratings that are assumed, being right on average: a real sentence, a real triple, and one with two random words.
REAL_RATING, TRIPLE_RATING, SCRAMBLED_RATING = 6.4, 6.0, 3.5
SALAD_RATING, GIBBERISH_RATING = 1.5, 1.0
REAL_SHARE, TRIPLE_SHARE, NONSENSE_SHARE, INVENTED_SHARE = 0.04, 0.1, 0.008, 1.3  # sets for each rated sentence
REFRAMED_SHARE = 0.4  # of the sets that are simple clauses throughout
PASSIVE_SHARE, ADVERB_SHARE, GENDER_SHARE = 0.7, 0.35, 0.8  # of the sets that allow one, those that get a rewording
BLAME_GAP = 2.0  # a sentence this far below its set's best is odd because of the words that differ
MAX_BLAMED_WORDS = 4
NEVER_BLAMED = ("a", "an", "the", "is", "are", "was", "were")  # they differ only to agree with the word at fault


class Example(NamedTuple):
    text: str
    rating: float
    blamed: tuple[tuple[int, int], ...] = ()  # the characters of each word that may be the oddest
    same_as: int | None = None  # the example of its set that this one rewords


def _blamed(text: str, best: str) -> tuple[tuple[int, int], ...]:
    words, best_words = list(WORD.finditer(text)), WORD.findall(best.lower())
    differing = [word for word in words if word[0].lower() not in best_words]
    if not differing and len(words) == len(best_words):  # a swap
        differing = [word for word, other in zip(words, best_words, strict=True) if word[0].lower() != other]
    spans = tuple(word.span() for word in differing if word[0].lower() not in NEVER_BLAMED)
    return spans if len(spans) <= MAX_BLAMED_WORDS else ()


def with_blame(rated: Sequence[Rated]) -> list[Example]:
    best = max(rated, key=lambda one: one.rating)
    return [
        Example(text, rating, _blamed(text, best.text) if rating <= best.rating - BLAME_GAP else ())
        for text, rating in rated
    ]


def _varied(rated: Sequence[Rated], rng: random.Random) -> list[Example]:
    clauses = {n: clause for n, one in enumerate(rated) if (clause := paraphrases.simple_clause(one.text))}
    if len(clauses) == len(rated) and rng.random() < REFRAMED_SHARE:
        frame, seed = rng.choice(paraphrases.FRAMES), rng.getrandbits(32)
        return with_blame([Rated(tidy(clauses[n].said_as(frame, seed)), one.rating) for n, one in enumerate(rated)])
    examples = with_blame(rated)
    if clauses and rng.random() < PASSIVE_SHARE:
        frame = rng.choice(paraphrases.PASSIVES)
        for n in rng.sample(list(clauses), min(2, len(clauses))):
            examples.append(Example(tidy(clauses[n].said_as(frame, 0)), rated[n].rating, same_as=n))
    if rng.random() < ADVERB_SHARE:
        n = rng.randrange(len(rated))
        if (text := tidy(paraphrases.with_adverb(rated[n].text, rng))) != rated[n].text:
            examples.append(Example(text, rated[n].rating, same_as=n))
    if rng.random() < GENDER_SHARE:
        for n in rng.sample(range(len(rated)), min(2, len(rated))):
            if (text := paraphrases.with_other_gender(rated[n].text)) != rated[n].text:
                examples.append(Example(text, rated[n].rating, same_as=n))
    return examples


def _nonsense(text: str, rng: random.Random) -> Example:
    words = WORD.findall(text.lower())[: rng.randint(5, 12)]
    if len(words) >= 6 and rng.random() < 0.8:
        return Example(tidy(" ".join(rng.sample(words, len(words)))), SALAD_RATING)
    typed = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 7))) for _ in range(rng.randint(1, 4))]
    return Example(tidy(" ".join(typed)), GIBBERISH_RATING)


def _how_many(sets: Sequence[Sequence[Rated]], share: float) -> range:
    return range(int(sum(map(len, sets)) * share))


def _written(sets: Sequence[Sequence[Rated]], rng: random.Random) -> list[list[Example]]:
    drawn = [_varied(rated, rng) for rated in sets]
    return drawn + [[_nonsense(rng.choice(rng.choice(sets)).text, rng)] for _ in _how_many(sets, NONSENSE_SHARE)]


def for_teacher(sets: Sequence[Sequence[Rated]], inventor: Inventor, rng: random.Random) -> list[list[Example]]:
    """The rated sets; real sentences; and real triples, each beside a scrambled one."""
    drawn = _written(sets, rng)
    drawn += [[Example(tidy(rng.choice(inventor.real)), REAL_RATING)] for _ in _how_many(sets, REAL_SHARE)]
    for _ in _how_many(sets, TRIPLE_SHARE):
        clause = rng.choice(inventor.real_clauses.all)
        pair = (clause, TRIPLE_RATING), (inventor.real_clauses.scrambled(clause, rng), SCRAMBLED_RATING)
        drawn.append([Example(tidy(one.said_as(paraphrases.BARE, 0)), rating) for one, rating in pair])
    return drawn


def for_student(sets: Sequence[Sequence[Rated]], inventor: Inventor, rng: random.Random) -> list[list[Example]]:
    """The rated sets; and invented ones, whose ratings are NaN."""
    invented = ([Rated(tidy(text), math.nan) for text in inventor.draw(rng)] for _ in _how_many(sets, INVENTED_SHARE))
    return _written(sets, rng) + [_varied(unrated, rng) for unrated in invented]
