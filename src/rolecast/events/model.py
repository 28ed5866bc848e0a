"""A trained event model: thematic fit, likely fillers and roles, and event vectors."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_type_hints

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.roles import fold_role
from rolecast.events.network import ABSENT, VARIANTS, Floats, Ids, Network
from rolecast.events.vocabulary import Entry, Lemma, Vocabulary
from rolecast.formats.files import StrPath
from rolecast.models import schema

PART, FORMAT = "events", 1
_BATCH, _WIDE_BATCH = 2048, 128  # rows at once: for one word each, and for the whole vocabulary
_BITS = 1 / np.log(2)
_SELDOM = np.log(0.5)  # of a word's probability in a role, against its mean over the roles

Context = Mapping[str, str]


class Item(NamedTuple):
    """A filler to judge in a role, given the rest of its event (role to word, the verb included)."""

    context: Context
    role: str
    filler: str


@dataclass
class Scores:
    """A value per item. An unknown filler gets the mean of its stand-ins' values."""

    fit: Floats
    logit: Floats
    surprisal: Floats  # bits
    percentile: Floats
    entropy: Floats  # of the slot, in bits; NaN unless asked for
    zeroed: Floats  # the paper's measure, log probability with the bias zeroed; NaN unless asked for
    known: NDArray[np.bool_]  # the filler and its whole context
    scored_as: list[str]


def log_sum_exp(logits: Floats) -> Floats:
    """Per row. Overwrites its argument."""
    top = logits.max(1)
    logits -= top[:, None]
    total: Floats = np.log(np.exp(logits, out=logits).sum(1)) + top
    return total


def log_softmax(logits: Floats) -> Floats:
    return logits - log_sum_exp(logits.copy())[:, None]


class EventModel:
    """Words are taken as users type them, or with `lemmas=True` as the reader gives them.

    Three tables with a row per role sit on top of the network's logits. A filler's probability is
    softmax(temperature × logit + bias), and its fit is logit + prior.
    """

    def __init__(self, part: models.Part) -> None:
        self.digest, self.settings = part.digest, part.settings
        with part.reading() as folder:
            stored = load_file(folder / "weights.safetensors")
            weights = {name: w.astype(np.float32) if w.dtype == np.float16 else w for name, w in stored.items()}
            words = json.loads((folder / "vocabulary.json").read_bytes())
            self.roles: tuple[str, ...] = tuple(self.settings["roles"])
            self.vocabulary = Vocabulary(**words, similar=stored.get("similar"))
            self.network = Network(self.settings["variant"], weights)
            self.temperature, self.bias, self.prior = (self.network[k] for k in ("temperature", "bias", "prior"))
            self._self_normalised = bool(self.settings["normalising"])
            if not part.shipped:
                self._check(words)

    def _check(self, words: Mapping[str, object]) -> None:
        """Raises unless the vocabulary and the weights fit each other."""
        for name, value in words.items():
            schema.check(value, get_type_hints(Vocabulary.__init__)[name], name)
        schema.check(self.roles, Sequence[str], "roles")
        own, weights, size = self.vocabulary, self.network.weights, len(self.vocabulary.words)
        similar = np.zeros((len(own.rare), 1), np.int64) if own.similar is None else own.similar
        ids = np.concatenate([own.verbs, similar.ravel(), [own.nouns - 1]], dtype=np.int64, casting="same_kind")
        if not (own.verbs.size and ids.min() >= 0 and ids.max() < size and len(similar) == len(own.rare)):
            raise ValueError("the vocabulary's word numbers are out of range")
        if self.bias.shape != (len(self.roles), size) or self.prior.shape != self.bias.shape or similar.ndim != 2:
            raise ValueError("the weights have the wrong shapes")
        if not all(np.abs(array, dtype=np.float64).max(initial=0) < 1e6 for array in weights.values()):
            raise ValueError("a weight is not a finite number")
        event = dict.fromkeys(self.roles, own.words[-1])
        self.score([Item(event, role, own.words[-1]) for role in self.roles], True)
        for role in ("verb", "patient"):
            self.best_fillers(self.fillers(event, role)[0], event, role)
        if self.multi_task:
            self.role_probabilities([event] * 2, own.words[-1:] * 2, True)

    @staticmethod
    def load(model: StrPath | None = None) -> "EventModel":
        """The event model of a model folder, or the shipped one; loaded once."""
        return models.load(_load, model, PART)

    @property
    def multi_task(self) -> bool:
        return VARIANTS[self.network.variant][1]

    def column(self, role: str) -> int:
        return self.roles.index(fold_role(role, self.roles))

    def entry(self, word: str, role: str, lemmas: bool = False) -> Entry:
        if lemmas or isinstance(word, Lemma):
            return self.vocabulary.lemma(word)
        return self.vocabulary.typed(word, role == "verb")

    def contexts(self, contexts: Sequence[Context], lemmas: bool = False) -> tuple[Ids, NDArray[np.bool_]]:
        """The network's input, and which of its cells hold a stand-in."""
        ids = np.full((len(contexts), len(self.roles)), ABSENT)
        guessed = np.zeros(ids.shape, bool)
        for row, context in enumerate(contexts):
            for role, word in sorted(context.items()):  # sorted, so that order can't decide between folded roles
                entry, column = self.entry(word, role, lemmas), self.column(role)
                ids[row, column], guessed[row, column] = entry.ids[0], not entry.known
        return ids, guessed

    def _slots(self, items: Sequence[Item], lemmas: bool) -> tuple[Floats, Ids, NDArray[np.bool_]]:
        ids, guessed = self.contexts([item.context for item in items], lemmas)
        rows, roles = np.arange(len(items)), np.array([self.column(item.role) for item in items], np.int64)
        ids[rows, roles], guessed[rows, roles] = ABSENT, False
        return self.network.slots(self.network.hidden(ids), roles), roles, np.count_nonzero(guessed, axis=1) == 0

    def _fillers(self, items: Sequence[Item], slots: Floats, roles: Ids, lemmas: bool) -> tuple[list[Entry], Floats]:
        """Each filler's entry, and rows of its logit, prior and bias."""
        entries = [self.entry(item.filler, item.role, lemmas) for item in items]
        sizes = np.array([len(entry.ids) for entry in entries])
        rows, words = np.repeat(np.arange(len(items)), sizes), np.array([n for entry in entries for n in entry.ids])
        logit = self.network.filler_logit(slots[rows], words)
        values = np.stack([logit, self.prior[roles[rows], words], self.bias[roles[rows], words]])
        return entries, (np.add.reduceat(values, np.cumsum(sizes) - sizes, axis=1) / sizes).astype(np.float32)

    def fit(self, items: Sequence[Item], lemmas: bool = False) -> Floats:
        """Fit alone, which needs no sum over the vocabulary."""
        if not self._self_normalised:
            return self.score(items, lemmas).fit
        fit = np.empty(len(items), np.float32)
        for part in _parts(len(items), _BATCH):
            slots, roles, _ = self._slots(items[part], lemmas)
            fit[part] = self._fillers(items[part], slots, roles, lemmas)[1][:2].sum(0)
        return fit

    def score(self, items: Sequence[Item], lemmas: bool = False, zeroed: bool = True, entropy: bool = False) -> Scores:
        values = np.full((6, len(items)), np.nan, np.float32)
        known, scored_as = np.zeros(len(items), bool), []
        for part in _parts(len(items), _BATCH):
            slots, roles, known[part] = self._slots(items[part], lemmas)
            entries, fillers = self._fillers(items[part], slots, roles, lemmas)
            known[part] &= [entry.known for entry in entries]
            scored_as += [", ".join(self.vocabulary.words[n] for n in entry.ids) for entry in entries]
            for role in np.unique(roles).tolist():
                own = np.flatnonzero(roles == role)
                for rows in (own[batch] for batch in _parts(len(own), _WIDE_BATCH)):
                    values[:, part.start + rows] = self._judge(slots[rows], role, fillers[:, rows], zeroed, entropy)
        return Scores(values[0], values[1], values[2], values[3], values[4], values[5], known, scored_as)

    def _judge(self, slots: Floats, role: int, fillers: Floats, zeroed: bool, entropy: bool) -> list[Floats]:
        logit, prior, bias = fillers
        logits, missing = self.network.filler_logits(slots), np.full(len(slots), np.nan, np.float32)
        rivals = self._candidates(role)
        # The margin keeps rounding from deciding whether the filler outranks itself.
        below = logits[:, rivals] + self.prior[role, rivals] <= (logit + prior + 1e-4)[:, None]
        papers = logit - log_sum_exp(logits.copy()) if zeroed or not self._self_normalised else missing
        logits *= self.temperature[role]
        logits += self.bias[role]
        spread = missing
        if entropy:
            log_p = log_softmax(logits)
            spread = -np.einsum("nv,nv->n", np.exp(log_p), log_p) * _BITS
        surprisal = (log_sum_exp(logits) - self.temperature[role] * logit - bias) * _BITS
        percentile = 100 * np.count_nonzero(below, axis=1) / below.shape[1]
        return [logit + prior if self._self_normalised else papers, logit, surprisal, percentile, spread, papers]

    def _candidates(self, role: int) -> Ids | slice:
        return self.vocabulary.verbs if self.roles[role] == "verb" else slice(self.vocabulary.nouns)

    def fillers(self, context: Context, role: str) -> tuple[Floats, Floats]:
        """The fit and the probability of every word of the vocabulary."""
        slots, (column,), _ = self._slots([Item(context, role, "")], False)
        logits = self.network.filler_logits(slots)
        fit = logits + self.prior[column] if self._self_normalised else log_softmax(logits)
        return fit[0], np.exp(log_softmax(self.temperature[column] * logits + self.bias[column]))[0]

    def best_fillers(self, fits: Floats, context: Context, role: str) -> Ids:
        """Verbs or common nouns, or for a manner any word, by fit.

        The event's own words are left out. Those that the corpus seldom has in the role come last, since the logits
        reward any word that belongs to the scene: scissors, as the place of cutting.
        """
        column = self.column(role)
        words = np.arange(len(fits))[slice(None) if role == "manner" else self._candidates(column)]
        words = words[~np.isin(words, [self.vocabulary.unknown, *self.contexts([context])[0][0]])]
        leaning = self.bias[column, words] - np.log(np.exp(self.bias[:, words]).mean(0))
        return words[np.lexsort((-fits[words], leaning < _SELDOM))]

    def role_probabilities(self, contexts: Sequence[Context], words: Sequence[str], lemmas: bool = False) -> Floats:
        """For each word, its probability of each of `roles`, from the context and the word alone."""
        if not self.multi_task:
            raise InputError(f"this {self.network.variant} model has no role head; train a variant ending in -MT")
        probabilities = np.empty((len(words), len(self.roles)), np.float32)
        for part in _parts(len(words), _BATCH):
            pairs = zip(contexts[part], words[part], strict=True)
            ids = [self.entry(word, "other" if "verb" in context else "verb", lemmas).ids[0] for context, word in pairs]
            logits = self.network.role_logits(self.embed(contexts[part], lemmas), np.array(ids))
            probabilities[part] = np.exp(log_softmax(logits))
        return probabilities

    def embed(self, events: Sequence[Context], lemmas: bool = False) -> Floats:
        """h for each whole event."""
        return self.network.hidden(self.contexts(events, lemmas)[0])


def _parts(length: int, size: int) -> Iterator[slice]:
    return (slice(first, first + size) for first in range(0, length, size))


def _load(model: StrPath | None) -> EventModel:
    return EventModel(models.open_part(PART, FORMAT, model))
