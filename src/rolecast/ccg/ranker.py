"""Ranking realizations by a linear score (White & Rajkumar 2009).

Its features are a language model's score, n-gram counts, and Clark and Curran's (2007) features of derivations.
"""

import hashlib
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rolecast import models
from rolecast.categorial.category import Category
from rolecast.categorial.rules import UNARY, Step
from rolecast.ccg import english, ngrams
from rolecast.ccg.derivation import Derivation
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.hypertagger import model as hypertagger
from rolecast.ccg.hypertagger.realizing import hypertagger_of
from rolecast.ccg.ngrams import Stream, Symbols
from rolecast.ccg.sign import Sign
from rolecast.ccg.tokens import is_tone, split_accent
from rolecast.core.errors import RolecastWarning
from rolecast.english.spelling import article
from rolecast.formats.files import StrPath
from rolecast.formats.storage import checksum
from rolecast.lm.language import LanguageModels
from rolecast.ranking.linear import Candidate, LinearRanker, load_weights, save_weights
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.site import Site

PART, FORMAT = "ccg", 1
# The weights before any training, in units of the language model's logarithms
PRIOR = {
    "lm": 1.0,
    "that": 1.0,
    "hypertagger": 1.0,
    "wrong article": -5.0,
    "unheard word": -1.0,  # an empty word or a tone that the language model doesn't charge for
    "tune ends": 2.0,  # a boundary tone where the writing has a break too
    "fronted": -2.0,  # an object before its clause
    "marked step": -0.2,  # any step but application
}


def is_trained(model: StrPath | None) -> bool:
    """Whether a model folder has a ranker for a grammar."""
    return model is not None and (Path(model) / PART).exists()


@dataclass
class Language:
    """The models behind the features `lm` and `that`."""

    stream: Stream | None = None
    name: str = "none"
    p_that: Callable[[Site], float] | None = None  # for English, with the shipped models

    @classmethod
    def load(cls, grammar: Grammar, lm: StrPath | None, model: StrPath | None, encoding: str = "utf-8") -> "Language":
        if lm is not None:
            return cls(*ngrams.from_arpa(lm, grammar.replaced_classes, encoding))
        lms = LanguageModels.load(model)
        if not english.is_english(grammar.lexicon, lms):
            return cls()
        return cls(english.stream(lms), lms.digest, lru_cache(10_000)(lambda site: Chooser.load(model).quick(site)))


class Phrase(NamedTuple):
    score: float
    tokens: tuple[str, ...]
    derivation: Derivation
    counted: Symbols  # what the n-gram features see
    modelled: Symbols  # what the language model sees


@dataclass
class Derived(Candidate):
    derivation: Derivation = field(kw_only=True)


class Ranker(LinearRanker[Derived]):
    def __init__(self, grammar: Grammar, language: Language, weights: Mapping[str, float] = PRIOR) -> None:
        self.grammar, self.language, self.weights = grammar, language, weights
        self._proposal_weight = weights.get("hypertagger", 0.0)
        self._lm = language.stream or Stream(1, lambda sign: (), lambda gram: 0.0)
        self._counts = Stream(3, self._views, lambda gram: self._weigh(self._gram(gram)), (("<s>",) * 3, ("</s>",) * 3))
        self._label: Callable[[Category], str] = lru_cache(100_000)(lambda category: category.show(grammar.types))
        self._step_score = lru_cache(200_000)(lambda *key: self._weigh(self._step(*key)))
        self.word = lru_cache(100_000)(self._word)

    @classmethod
    def load(
        cls, grammar: Grammar, lm: StrPath | None = None, model: StrPath | None = None, encoding: str = "utf-8"
    ) -> "Ranker":
        """With the weights that `model` has for a grammar, if any."""
        language = Language.load(grammar, lm, model, encoding)
        if not is_trained(model):
            return cls(grammar, language)
        part = models.open_part(PART, FORMAT, model)
        with part.reading() as folder:
            weights = load_weights(folder)
        if part.settings.get("lm") != language.name:
            warnings.warn("this ranker was trained with another language model", RolecastWarning, stacklevel=2)
        return cls(grammar, language, weights)

    def save(self, model: StrPath, settings: Mapping[str, object]) -> None:
        with models.writing_part(PART, FORMAT, model, {**settings, "lm": self.language.name}) as folder:
            save_weights(self.weights, folder)

    def signature(self, model: StrPath | None, **settings: object) -> str:
        """All that its choices depend on. `model` is the folder that it was loaded from."""
        parts = [PART] * is_trained(model) + ["that"] * bool(self.language.p_that)
        tagger = [self.grammar.folder / hypertagger.FILE] * bool(hypertagger_of(self.grammar))
        grammar = hashlib.sha256("".join(map(checksum, [*self.grammar.files, *tagger])).encode()).hexdigest()[:12]
        return models.signature(parts, model, grammar=grammar, lm=self.language.name, **settings)

    def _weigh(self, names: list[str]) -> float:
        return sum([self.weights.get(name, 0.0) for name in names])

    def _views(self, sign: Sign) -> Symbols:
        """A word's form, its class, and its part of speech; a word without semantics is its own."""
        tag = sign.pos + split_accent(sign.form)[1] if sign.meaning.eps else sign.form
        return ((sign.form, ngrams.classed(sign, self.grammar.replaced_classes), tag),)

    def _gram(self, gram: Symbols) -> list[str]:
        forms, classes, tags = zip(*gram, strict=True)
        names = [f"{kind}:{' '.join(row[i:])}" for kind, row in (("w", classes), ("t", tags)) for i in range(len(gram))]
        before = forms[-2] if len(forms) > 1 else ""
        if self.language.p_that and before in ("a", "an") and not is_tone(forms[-1]):
            names += ["wrong article"] * (article(split_accent(forms[-1])[0].replace("_", " ")) != before)
        at_break = before.endswith("%") and is_tone(before) and forms[-1] in (".", "?", "!", ",", "</s>")
        return names + ["tune ends"] * at_break

    def _lexical(self, sign: Sign) -> list[str]:
        label = self._label(sign.category)
        chosen = self.language.p_that and english.is_complementizer(sign)
        unheard = not (sign.meaning.eps or self._lm.symbols(sign) or chosen)
        names = [f"word:{label} {sign.stem}", f"pos:{label} {sign.pos}", *self._fronted(sign.category)]
        return names + ["unheard word"] * unheard

    def _fronted(self, category: Category) -> list[str]:
        return ["fronted"] if self.language.p_that and english.is_fronted(category) else []

    def _step(
        self, rule: str, parent: Category, daughters: tuple[Category, ...], head: Sign, other: Sign, distance: int
    ) -> list[str]:
        """A rule's instance, alone, with its head, with the dependent, and with the distance between them."""
        instance = f"{rule} {self._label(parent)} {' '.join(map(self._label, daughters))}"
        names = [f"rule:{instance}", f"rule+word:{instance} {head.stem}", f"rule+pos:{instance} {head.pos}"]
        if daughters[1:]:
            names += [
                f"word-word:{instance} {head.stem} {other.stem}",
                f"word-pos:{instance} {head.stem} {other.pos}",
                f"pos-word:{instance} {head.pos} {other.stem}",
                f"pos-pos:{instance} {head.pos} {other.pos}",
                f"distance:{instance} {head.pos} {distance}",
            ]
        else:
            names += self._fronted(parent)
        return names + ["marked step"] * (rule not in "><")

    @staticmethod
    def _configuration(part: Derivation) -> tuple[str, Category, tuple[Category, ...], Sign, Sign, int]:
        left, right = part.children[0], part.children[-1]
        first, second = left.head, len(part.words) - len(right.words) + right.head
        other = part.words[second if part.head == first else first]
        daughters = tuple([child.category for child in part.children])
        return part.rule, part.category, daughters, part.words[part.head], other, min(second - first, 3)

    def _root(self, derivation: Derivation) -> list[str]:
        label = derivation.category.show(self.grammar.types, features=True)
        return [f"root:{label}", f"root+word:{label} {derivation.words[derivation.head].stem}"]

    def _word(self, sign: Sign) -> Phrase:
        counted, modelled = self._counts.symbols(sign), self._lm.symbols(sign)
        score = self._weigh(self._lexical(sign)) + self._counts.score(counted)
        score += self.weights.get("lm", 0.0) * self._lm.score(modelled) + self._proposal_weight * sign.score
        return Phrase(score, (sign.form,), Derivation.of_word(sign), counted, modelled)

    def join(self, step: Step, primary: Phrase, secondary: Phrase) -> Phrase:
        derivation = Derivation.of_step(step, primary.derivation, secondary.derivation)
        score = secondary.score + self._step_score(*self._configuration(derivation))
        if step.rule == UNARY:
            score += self._proposal_weight * primary.derivation.score
            return Phrase(score, secondary.tokens, derivation, secondary.counted, secondary.modelled)
        left, right = (primary, secondary) if step.forward else (secondary, primary)
        score += primary.score + self._counts.seam(left.counted, right.counted)
        score += self.weights.get("lm", 0.0) * self._lm.seam(left.modelled, right.modelled)
        return Phrase(
            score, left.tokens + right.tokens, derivation, left.counted + right.counted, left.modelled + right.modelled
        )

    def fluency(self, phrases: Sequence[Phrase]) -> float:
        """The language model's score for phrases said one after another as a sentence."""
        start, end = self._lm.ends
        return self._lm.score((start, *(symbol for phrase in phrases for symbol in phrase.modelled), end), 1)

    def offer(self, derivations: Sequence[Derivation]) -> list[Derived]:
        """One form's derivations as candidates. Each choice of *that* is scored against its rivals among them."""
        p_that = self.language.p_that
        thats = english.that_scores(derivations, p_that) if p_that else [0.0] * len(derivations)
        return [
            Derived([(sign.form, sign.pos) for sign in derivation.words], {"that": that}, derivation=derivation)
            for derivation, that in zip(derivations, thats, strict=True)
        ]

    def features(self, candidate: Derived) -> dict[str, float]:
        derivation = candidate.derivation
        names = self._root(derivation)
        for part, _ in derivation.walk():
            names += self._step(*self._configuration(part)) if part.children else self._lexical(part.words[0])
        for gram in self._counts.grams(self._counts.sentence(derivation.words), 1):
            names += self._gram(gram)
        scores = {"lm": self._lm.score(self._lm.sentence(derivation.words), 1), "hypertagger": derivation.score}
        return {**Counter(names), **scores, **candidate.features}
