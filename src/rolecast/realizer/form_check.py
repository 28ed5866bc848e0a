"""Whether a form does justice to the sentence that it was made from: `form` says it again, and compares."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from rolecast.core.form import LogicalForm
from rolecast.core.sentence import PLAIN, Sentence
from rolecast.english.auxiliaries import AUXILIARY_FORMS, CLIPPED, MODALS, SHORT_FORMS
from rolecast.english.conjunctions import COORDINATORS
from rolecast.english.pronouns import RELATIVE_PRONOUNS
from rolecast.lm.language import Word
from rolecast.realizer import abstraction, orthography
from rolecast.realizer.abstraction.uncrossing import uncrossed
from rolecast.realizer.amending import Comparison
from rolecast.realizer.realizer import Realizer

MAX_TRIES = 3  # amending one phrase can change how the next is said
_WORD = re.compile(r"[^\W\d_]+|\d+|[−±+%$£€¥&=°]")  # letters, figures, and the signs that carry meaning
# One spelling for a word and its short forms, though "'s" and "'d" each stand for several.
_UNCLIPPED = {"n't": "not", "nt": "not", "an": "a"} | {short: full for full, short in CLIPPED.items() if full in MODALS}
_SHORT = SHORT_FORMS | {"did": "'d"}
_AUXILIARIES = {*AUXILIARY_FORMS, *MODALS, *_SHORT.values()}
_OPTIONAL = RELATIVE_PRONOUNS - {"whose"} | {"whom"}


def checked_form(sentence: Sentence, realizer: Realizer, source: str = "") -> LogicalForm:
    """The sentence's form, amended until it is said as the sentence was; marked `:doubtful +` if it never is."""
    form, comes_back = _amended_form(sentence, realizer, source)
    if comes_back:
        return form
    if (other_tree := uncrossed(sentence)) is not sentence:
        other_form, comes_back = _amended_form(other_tree, realizer, source)
        if comes_back:
            return other_form
    top = form.nodes[form.top]
    return replace(form, nodes={**form.nodes, form.top: replace(top, features=(*top.features, ("doubtful", "+")))})


def _amended_form(sentence: Sentence, realizer: Realizer, source: str) -> tuple[LogicalForm, bool]:
    form, origins = abstraction.abstract(sentence, source)
    for tries_left in reversed(range(MAX_TRIES)):
        said = realizer.ranked_sentences(form)[0].candidate
        comparison = Comparison(sentence, origins, said.layout)
        if not tries_left or (amended := comparison.amended(form)) == form:
            break
        form = amended
    written = [token.form for token in sentence.tokens]
    in_order = all(_keeps_order(part, _plain(written)) for part in comparison.parts())
    return form, in_order and _has_same_words(orthography.tokens(said.words), written)


def _has_same_words(said: list[str], written: list[str]) -> bool:
    """Also the same question mark, quotation and capitals, and no relative pronoun that the writer had no use for."""
    asks = {any("?" in token for token in tokens) for tokens in (said, written)}
    unquoted = said.count('"') < sum(token.translate(PLAIN) == '"' for token in written) - 1
    names = {word for before, word in pairwise(written) if word.istitle() and word.isalpha() and before[-1].isalnum()}
    relatives = sum(word in _OPTIONAL - {"that"} for word in said) - sum(word.lower() in _OPTIONAL for word in written)
    same = _counts(_plain(said)) == _counts(_plain(written)) and not unquoted
    return same and len(asks) == 1 and relatives <= 0 and all(name in " ".join(said) for name in names)


def _plain(tokens: Iterable[str]) -> list[str]:
    """The words, as far as they have to come back: without case, punctuation, contraction or *that*."""
    words: list[str] = []
    for token in tokens:
        lower = unicodedata.normalize("NFKC", token.translate(PLAIN)).lower()
        for word in [lower] if lower in _AUXILIARIES or lower in _UNCLIPPED else _WORD.findall(lower):
            full = _UNCLIPPED.get(word, word)
            optional = full in _OPTIONAL or (full == "to" and not COORDINATORS.isdisjoint(words[-1:]))
            words += [] if optional else [_SHORT.get(full, full)]
    return words


def _counts(words: list[str]) -> Counter[str]:
    """An auxiliary counts once, since joined verbs may share it."""
    return Counter([word for word in words if word not in _AUXILIARIES] + list(_AUXILIARIES.intersection(words)))


def _keeps_order(said: list[Word], written: list[str]) -> bool:
    """Whether the words come in the writer's order, except that an adverb and an auxiliary may change places."""
    without_auxiliaries = [word for word in _plain(orthography.tokens(said)) if word not in _AUXILIARIES]
    without_adverbs = _plain(orthography.tokens([word for word in said if not word[1].startswith("RB")]))
    return _is_subsequence(without_auxiliaries, written) and _is_subsequence(without_adverbs, written)


def _is_subsequence(some: list[str], whole: list[str]) -> bool:
    rest = iter(whole)
    return all(word in rest for word in some)
