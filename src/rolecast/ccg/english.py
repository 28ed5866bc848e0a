"""Bringing the shipped English models to bear on a grammar's words: the language models and the *that*-chooser."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from rolecast.categorial.category import FORWARD, Arg, Category, Shape, members
from rolecast.ccg.derivation import Derivation
from rolecast.ccg.lexicon import Lexicon
from rolecast.ccg.ngrams import Stream, Symbols
from rolecast.ccg.sign import Sign
from rolecast.ccg.tokens import is_tone, open_class, split_accent
from rolecast.english.function_words import CLOSED_CLASSES
from rolecast.lm.language import END, START, LanguageModels, Word
from rolecast.that_choice.site import Site

_ENGLISH = 0.7  # the share of a lexicon's words that the language model must know
_TAGS = {word: tag for tag, words in CLOSED_CLASSES.items() for word in words.split()}
_PARTS = {"NNP": "NNP", "NUM": "CD", "N": "NN", "ADJ": "JJ", "J": "JJ", "ADV": "RB", "RB": "RB", "V": "VBP"}
_INFLECTED = [("NN", "s", "NNS"), ("VBP", "was", "VBD"), ("VBP", "ing", "VBG"), ("VBP", "s", "VBZ"), ("VBP", "", "VBD")]


def _pieces(form: str) -> list[str]:
    return [piece for piece in split_accent(form)[0].split("_") if piece] or [form]


def is_english(lexicon: Lexicon, lms: LanguageModels) -> bool:
    words = {piece for form in lexicon.words for piece in _pieces(form) if piece.isalpha() and piece.islower()}
    return sum(word in lms.trigrams[0].ids for word in words) > _ENGLISH * len(words)


def is_complementizer(sign: Sign) -> bool:
    return sign.form == "that" and not sign.meaning.eps and bool(sign.category.outer)


def is_fronted(category: Category) -> bool:
    """Whether it yields s/(s/np), as the first word of "China Brazil defeated" does. N-grams can't see the oddness."""

    def sought(shape: Shape) -> Shape | None:
        inner = shape.stack[0] if shape.stack else None
        return inner.shape if isinstance(inner, Arg) and inner.slash.direction == FORWARD else None

    clause = sought(category.shape)
    return clause is not None and clause.type == category.shape.type and sought(clause) is not None


def _tag(word: str, sign: Sign) -> str:
    """A Penn Treebank tag, as far as the word and the grammar's own part of speech tell."""
    if sign.node:  # an extracted grammar has the treebank's own tags
        return sign.pos
    if word.lower() in _TAGS or open_class(word):
        return _TAGS.get(word.lower(), "CD")
    tag = next((tag for start, tag in _PARTS.items() if sign.pos.upper().startswith(start)), "IN")
    if word[0].isupper() and not sign.stem[:1].islower():
        return "NNP"
    inflected = (new for old, ending, new in _INFLECTED if old == tag and word.endswith(ending))
    return tag if word == sign.stem else next(inflected, tag)


def words_of(sign: Sign) -> tuple[Word, ...]:
    """As they are written, and without the complementizer: n-grams favour fewer words, so the chooser decides it."""
    if is_tone(sign.form) or is_complementizer(sign):
        return ()
    return tuple((piece, _tag(piece, sign)) for piece in _pieces(sign.form))


def stream(lms: LanguageModels, sees_that: bool = False) -> Stream:
    """The word and class models. The tags are too rough for the third."""

    def step(gram: Symbols) -> float:
        by_word, by_class, _, _ = lms.step(*(None, None, *gram)[-3:])
        return (by_word + by_class) / 2

    def with_that(sign: Sign) -> tuple[Word, ...]:
        return (("that", "IN"),) if is_complementizer(sign) else words_of(sign)

    return Stream(3, with_that if sees_that else words_of, step, (START, END))


def _sites(derivation: Derivation) -> dict[int, Site]:
    """The clause after each complementizer, by its place among the other tokens."""
    signs, parts = derivation.words, list(derivation.walk())
    words = tuple(word for sign in signs for word in words_of(sign))
    at = [sum(len(words_of(sign)) for sign in signs[:i]) for i in range(len(signs) + 1)]
    spans = [(start, start + len(part.words), part.category.shape) for part, start in parts]
    nominals = [(at[start], at[stop]) for start, stop, shape in spans if shape.type == "np" and not shape.stack]
    sites = {}
    for before, i in enumerate(i for i, sign in enumerate(signs) if is_complementizer(sign)):
        verbs = [j for j in range(i) if at[j] < at[j + 1] and _governs(signs[j], signs[i].category.shape.type)]
        if verbs and at[i] < len(words):
            verb, onset = at[verbs[-1]], at[i]
            stop = max((at[stop] for start, stop, _ in spans if start == i and at[stop] > onset), default=len(words))
            subject = max((span for span in nominals if span[0] == onset < span[1]), default=None)
            earlier = [span for span in nominals if span[0] < span[1] <= verb]
            speaker = max(earlier, key=lambda span: (span[1], -span[0]), default=None)
            sites[i - before] = Site(words, verb, signs[verbs[-1]].stem, onset, stop, subject, speaker)
    return sites


def _governs(sign: Sign, atom: str) -> bool:
    arguments = [arg.shape for arg in members(sign.category.shape.stack) if isinstance(arg, Arg)]
    return not sign.category.modifies and any(shape.type == atom and not shape.stack for shape in arguments)


def that_scores(derivations: Sequence[Derivation], p_that: Callable[[Site], float]) -> list[float]:
    """Among sentences that differ only in *that*: the log odds against each choice that the chooser would not make."""
    groups: dict[tuple[str, ...], dict[int, Site]] = defaultdict(dict)
    said = []
    for derivation in derivations:
        sites = _sites(derivation) if any(map(is_complementizer, derivation.words)) else {}
        group = groups[tuple(sign.form for sign in derivation.words if not is_complementizer(sign))]
        group.update(sites | group)
        thats = [i for i, sign in enumerate(derivation.words) if is_complementizer(sign)]
        said.append((group, {place - before for before, place in enumerate(thats)}))
    scores = []
    for group, places in said:
        score = -float(len(places - group.keys()))  # one that no verb accounts for
        for place, site in group.items():
            p = min(max(p_that(site), 0.001), 0.999)
            score += math.log10((p if place in places else 1 - p) / max(p, 1 - p))
        scores.append(score)
    return scores
