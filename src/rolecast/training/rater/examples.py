"""One pass's training examples: the rated sets, some reworded, with real sentences and nonsense among them."""

import random
import re
import string
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rolecast.formats.files import read_lines
from rolecast.rater.text import WORD, tidy
from rolecast.training.rater import paraphrases
from rolecast.training.rater.ratings import Rated

CORPUS_FILES = ("tatoeba", "commonvoice", "news_wikinews", "wikipedia_plots", "simplewiki", "fiction_standardebooks")
CORPUS_LINES = 20_000  # read from each
REAL_RATING, SALAD_RATING, GIBBERISH_RATING = 6.4, 1.5, 1.0
REAL_SHARE, NONSENSE_SHARE = 0.03, 0.008  # of the rated sentences
REFRAMED_SHARE = 0.5  # of the sets that are simple clauses throughout
PASSIVE_SHARE, ADVERB_SHARE = 0.45, 0.25  # of the sets that allow one, those that get a paraphrase of one sentence
BLAME_GAP = 2.0  # a sentence this far below its set's best is odd because of the words that differ
MAX_BLAMED_WORDS = 4
NEVER_BLAMED = ("a", "an", "the", "is", "are", "was", "were")  # they differ only to agree with the word at fault


class Example(NamedTuple):
    text: str
    rating: float
    blamed: tuple[tuple[int, int], ...] = ()  # the characters of each word that may be the oddest
    same_as: int | None = None  # the example of its set that this one rewords


def real_texts(folder: Path) -> list[list[str]]:
    """For each corpus file, sentences and short paragraphs that someone really wrote."""
    sources = []
    for name in CORPUS_FILES:
        lines = [line.strip() for line in islice(read_lines(folder / f"{name}.txt.xz"), CORPUS_LINES)]
        texts = lines + [sentence for line in lines for sentence in re.split(r"(?<=[a-z]{3}[.?!]) (?=[A-Z])", line)]
        sources.append(
            [text for text in texts if len(text) < 220 and re.fullmatch(r"[A-Z][\w ,'’-]{12,}[.?!].*", text)]
        )
    return sources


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
    return examples


def _nonsense(text: str, rng: random.Random) -> Example:
    words = WORD.findall(text.lower())[: rng.randint(5, 12)]
    if len(words) >= 6 and rng.random() < 0.8:
        return Example(tidy(" ".join(rng.sample(words, len(words)))), SALAD_RATING)
    typed = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 7))) for _ in range(rng.randint(1, 4))]
    return Example(tidy(" ".join(typed)), GIBBERISH_RATING)


def draw(sets: Sequence[Sequence[Rated]], real: Sequence[Sequence[str]], rng: random.Random) -> list[list[Example]]:
    """Sets of examples, shuffled."""
    drawn, size = [_varied(rated, rng) for rated in sets], sum(map(len, sets))
    drawn += [[Example(tidy(rng.choice(rng.choice(real))), REAL_RATING)] for _ in range(int(size * REAL_SHARE))]
    drawn += [[_nonsense(rng.choice(rng.choice(sets)).text, rng)] for _ in range(int(size * NONSENSE_SHARE))]
    rng.shuffle(drawn)
    return drawn
