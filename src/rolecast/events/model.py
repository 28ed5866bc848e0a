"""A trained event model: thematic fit, likely fillers and roles, and event vectors."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, count, pairwise
from typing import NamedTuple, get_type_hints

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.core.roles import fold_role
from rolecast.core.sharing import in_threads
from rolecast.events.network import ABSENT, VARIANTS, Floats, Ids, Network
from rolecast.events.network import log_softmax as log_softmax
from rolecast.events.network import log_sum_exp as log_sum_exp
from rolecast.events.product import Product
from rolecast.events.vocabulary import Entry, Vocabulary
from rolecast.formats.files import StrPath

PART, FORMAT = "events", 2
MIN_RIVAL_PROBABILITY = 1 / 5000  # a word that is less likely is not among those that can fill a slot
_BATCH = 256  # rows at once
_FIT_BATCH = 1024  # more for fit alone, which has no row as long as the vocabulary
_TIE = 0.002  # fits this close count as equal, so that rounding can't decide whether a filler outranks itself
_BITS = 1 / np.log(2)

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
    percentile: Floats  # among the slot's likely fillers; NaN if the filler or the verb is in no dictionary
    entropy: Floats  # of the slot, in bits; NaN unless asked for
    zeroed: Floats  # the paper's measure, log probability with the bias zeroed; NaN unless asked for
    known: NDArray[np.bool_]  # the filler and its whole context
    scored_as: list[str]


class _Batch(NamedTuple):
    """Items that have one role, sorted by their slot: the rest of their event."""

    role: int
    rows: list[int]
    starts: list[int]  # where in `rows` each slot's items start, and where the last ones end


class _Slots(NamedTuple):
    """What the whole vocabulary says of some slots."""

    log_total: Floats  # of the softmax that gives probabilities
    entropy: Floats  # in nats
    percentile: Floats  # a value for each item, not for each slot


class EventModel:
    """Words are taken as users type them, or with `lemmas=True` as the reader gives them.

    Three tables with a row per role sit on top of the network's logits. A filler's probability is
    softmax(temperature × logit + bias), and its fit is logit + prior.
    """

    def __init__(self, part: models.Part) -> None:
        self.digest, self.settings = part.digest, part.settings
        self.column, self._rivalry = cache(self._column), cache(self._rivalry_in)
        self._to_slot = cache(self._to_slot_of)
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
                self._check(part, words)

    def _check(self, part: models.Part, words: Mapping[str, object]) -> None:
        """Raises unless the vocabulary and the weights fit each other."""
        for name, value in words.items():
            part.check(value, get_type_hints(Vocabulary.__init__)[name], name)
        part.check(self.roles, Sequence[str], "roles")
        known, weights, size = self.vocabulary, self.network.weights, len(self.vocabulary.words)
        similar = np.zeros((len(known.rare), 1), np.int64) if known.similar is None else known.similar
        ids = np.concatenate(
            [known.verbs, known.adverbs, similar.ravel(), [known.nouns - 1]], dtype=np.int64, casting="same_kind"
        )
        if not (known.verbs.size and ids.min() >= 0 and ids.max() < size and len(similar) == len(known.rare)):
            raise ValueError("the vocabulary's word numbers are out of range")
        if self.bias.shape != (len(self.roles), size) or self.prior.shape != self.bias.shape or similar.ndim != 2:
            raise ValueError("the weights have the wrong shapes")
        if not all(np.abs(array, dtype=np.float64).max(initial=0) < 1e6 for array in weights.values()):
            raise ValueError("a weight is not a finite number")
        event = dict.fromkeys(self.roles, known.words[-1])
        self.score([Item(event, role, known.words[-1]) for role in self.roles], True)
        for role in ("verb", "patient"):
            self.best_fillers(self.fillers(event, role)[0], event, role, 1)
        if self.multi_task:
            self.role_probabilities([event] * 2, known.words[-1:] * 2, True)
        self.embed([event], True)

    @staticmethod
    def load(model: StrPath | None = None) -> "EventModel":
        """The event model of a model folder, or the shipped one; loaded once."""
        return models.load(_load, model, PART)

    @property
    def multi_task(self) -> bool:
        return VARIANTS[self.network.variant][1]

    def _column(self, role: str) -> int:
        return self.roles.index(fold_role(role, self.roles))

    def entry(self, word: str, role: str, lemmas: bool = False) -> Entry:
        return self._entries(lemmas)(word, role == "verb")

    def _entries(self, lemmas: bool) -> Callable[[str, bool], Entry]:
        """What looks up a word, given whether it is the verb."""
        return self.vocabulary.lemma if lemmas else self.vocabulary.typed

    def scored_as(self, word: str, role: str, lemmas: bool = False) -> str:
        """The word of the vocabulary that is used for a word of the context."""
        return self.vocabulary.words[self.entry(word, role, lemmas).ids[0]]

    def contexts(self, contexts: Sequence[Context], lemmas: bool = False) -> tuple[Ids, NDArray[np.bool_]]:
        """The network's input, and which of its cells hold a word that stands in for an unknown one."""
        width, column, entry = len(self.roles), self.column, self._entries(lemmas)
        cells = {
            row * width + column(role): entry(word, role == "verb")
            for row, context in enumerate(contexts)
            for role, word in sorted(context.items())  # sorted, so that order can't decide between folded roles
        }
        ids, guessed = np.full((len(contexts), width), ABSENT), np.zeros((len(contexts), width), bool)
        ids.put(list(cells), [word.ids[0] for word in cells.values()])
        guessed.put([cell for cell, word in cells.items() if not word.known], True)
        return ids, guessed

    def _rests(self, items: Sequence[Item], lemmas: bool) -> tuple[Ids, Ids, NDArray[np.bool_]]:
        """Each item's event without the filler, the filler's role, and whether the model knows all of that rest."""
        # Items of one event share its words, which are looked up once. Equality won't do: Lemma("saw") equals "saw".
        events = {id(item.context): item.context for item in items}
        ids, guessed = self.contexts(list(events.values()), lemmas)
        if len(events) < len(items):
            row_of = dict(zip(events, count()))
            event_rows = np.array([row_of[id(item.context)] for item in items])
            ids, guessed = ids[event_rows], guessed[event_rows]
        rows, roles = np.arange(len(items)), np.array([self.column(item.role) for item in items], np.int64)
        ids[rows, roles], guessed[rows, roles] = ABSENT, False
        return ids, roles, guessed.sum(1) == 0

    def _slots(self, rests: Ids, role: int) -> Floats:
        return self._to_slot(role)(self.network.hidden(rests))

    def _fillers(self, entries: Sequence[Entry], slots: Floats, roles: Ids) -> Floats:
        """Rows of each filler's logit, prior and bias."""
        sizes = np.array([len(entry.ids) for entry in entries])
        rows, words = np.repeat(np.arange(len(entries)), sizes), np.array([n for entry in entries for n in entry.ids])
        logit = self.network.filler_logit(slots[rows], words)
        values = np.array([logit, self.prior[roles[rows], words], self.bias[roles[rows], words]])
        means: Floats = (np.add.reduceat(values, np.cumsum(sizes) - sizes, axis=1) / sizes).astype(np.float32)
        return means

    def fit(self, items: Sequence[Item], lemmas: bool = False) -> Floats:
        """Fit alone, which needs no sum over the vocabulary."""
        if not self._self_normalised:
            return self.score(items, lemmas).fit
        fit, entry = np.empty(len(items), np.float32), self._entries(lemmas)
        for part in _parts(len(items), _FIT_BATCH):
            rests, roles, _ = self._rests(items[part], lemmas)
            hidden, order = self.network.hidden(rests), np.argsort(roles, kind="stable")
            slots = np.concatenate([self._to_slot(role)(hidden[roles == role]) for role in sorted(set(roles.tolist()))])
            entries = [entry(filler, role == "verb") for _, role, filler in items[part]]
            fit[part][order] = self._fillers([entries[n] for n in order.tolist()], slots, roles[order])[:2].sum(0)
        return fit

    def _to_slot_of(self, role: int) -> Product:
        """`Network.slots` is linear, so for one role its several products are one matrix."""
        width = len(self.network["C_w"])
        return Product(self.network.slots(np.eye(width, dtype=np.float32), np.full(width, role)))

    def score(self, items: Sequence[Item], lemmas: bool = False, zeroed: bool = True, entropy: bool = False) -> Scores:
        """Every measure. Items that differ only in their filler share one sum over the vocabulary."""
        rests, roles, known = self._rests(items, lemmas)
        entries = [self.entry(item.filler, item.role, lemmas) for item in items]
        values = np.full((6, len(items)), np.nan, np.float32)

        def judge(batch: _Batch) -> int:
            distinct = rests[[batch.rows[start] for start in batch.starts[:-1]]]
            values[:, batch.rows] = self._judge(batch, distinct, [entries[row] for row in batch.rows], zeroed, entropy)
            return len(batch.rows)

        sizes = in_threads(judge, _batches(rests, roles), None if len(items) > _BATCH else 1)
        list(counted(sizes, "fillers scored", len(items), size=int))
        fit, logit, surprisal, percentile, spread, papers = values
        known &= np.array([entry.known for entry in entries], bool)
        for row in np.flatnonzero(~known).tolist():
            verb = items[row].context.get("verb")
            if not entries[row].in_dictionary or (verb and not self.entry(verb, "verb", lemmas).in_dictionary):
                percentile[row] = np.nan
        words = self.vocabulary.words
        scored_as = [", ".join([words[n] for n in entry.ids]) for entry in entries]
        return Scores(fit, logit, surprisal, percentile, spread, papers, known, scored_as)

    def _judge(self, batch: _Batch, rests: Ids, fillers: Sequence[Entry], zeroed: bool, entropy: bool) -> list[Floats]:
        """The measures of Scores, in its order."""
        role, slots = batch.role, self._slots(rests, batch.role)
        slot_of = np.array([slot for slot, span in enumerate(pairwise(batch.starts)) for _ in range(*span)])
        roles, parts = np.full(len(fillers), role), _parts(len(fillers), _BATCH)
        logit, prior, bias = np.hstack([self._fillers(fillers[n], slots[slot_of[n]], roles[n]) for n in parts])
        whole = self._over_vocabulary(batch, slots, logit + prior, entropy)
        papers = np.full(len(fillers), np.nan)
        if zeroed or not self._self_normalised:
            blocks = self.network.distributions(slots, np.zeros(1, np.float32))
            papers = logit - np.concatenate([_log_total(*block) for block in blocks])[slot_of]
        surprisal = np.maximum(whole.log_total[slot_of] - self.temperature[role] * logit - bias, 0) * _BITS
        fit = logit + prior if self._self_normalised else papers
        return [fit, logit, surprisal, whole.percentile, whole.entropy[slot_of] * _BITS, papers]

    def _over_vocabulary(self, batch: _Batch, slots: Floats, fits: Floats, entropy: bool) -> _Slots:
        """A slot's rivals are its likely fillers. Counting them in place is quicker than picking them out."""
        temperature, (floors, offsets) = self.temperature[batch.role], self._rivalry(batch.role)
        log_total, spread = np.full((2, len(slots)), np.nan, np.float32)
        percentile, just_above, first = np.full(len(fits), np.nan, np.float32), (fits + _TIE) * temperature, 0
        for logits, probabilities in self.network.distributions(slots * temperature, self.bias[batch.role]):
            block = slice(first, first + len(logits))
            log_total[block] = _log_total(logits, probabilities)
            if entropy:
                spread[block] = -np.einsum("nv,nv->n", probabilities, logits - log_total[block, None])
            word_fits = logits[:, : len(floors)] + offsets  # times the temperature, as just_above is
            for slot, is_rival in enumerate(probabilities[:, : len(floors)] > floors, first):
                if rivals := np.count_nonzero(is_rival):
                    for row in range(batch.starts[slot], batch.starts[slot + 1]):
                        no_better = is_rival & (word_fits[slot - first] < just_above[row])
                        percentile[row] = 100 * np.count_nonzero(no_better) / rivals
            first = block.stop
        return _Slots(log_total, spread, percentile)

    def _rivalry_in(self, role: int) -> tuple[Floats, Floats]:
        """For each word, the probability that makes it a likely filler; and what swaps its bias for its prior."""
        words = self._candidates(role)
        floors = np.full(words.max(initial=0) + 1, np.inf, np.float32)
        floors[words] = MIN_RIVAL_PROBABILITY
        return floors, (self.prior[role] * self.temperature[role] - self.bias[role])[: len(floors)]

    def fillers(self, context: Context, role: str) -> tuple[Floats, Floats]:
        """The fit and the probability of every word of the vocabulary."""
        rest, roles, _ = self._rests([Item(context, role, "")], False)
        logits, column = self.network.filler_logits(self._slots(rest, roles[0])), roles[0]
        fit = logits + self.prior[column] if self._self_normalised else log_softmax(logits)
        odds = self.temperature[column] * logits[0] + self.bias[column]
        odds = np.exp(odds - odds.max())
        return fit[0], odds / odds.sum()

    def _candidates(self, role: int) -> Ids:
        """The kind of word that a role takes: verbs, adverbs or common nouns."""
        vocabulary = self.vocabulary
        kinds = {"verb": vocabulary.verbs, "manner": vocabulary.adverbs}
        words = kinds.get(self.roles[role], np.arange(vocabulary.nouns))
        return np.delete(words, words == vocabulary.unknown)

    def takes(self, verb: str, role: str) -> bool:
        """False if the verb is known to have no such participant: nobody is the recipient of sleeping."""
        entry = self.entry(verb, "verb")
        return not (entry.known and entry.ids[0] in self.vocabulary.verbs_without.get(role, ()))

    def best_fillers(self, fits: Floats, context: Context, role: str, top: int) -> list[int]:
        """The words that can fill the role, by fit. The event's own words and second spellings are left out."""
        words, given = self.vocabulary.words, self.contexts([context])[0][0].tolist()
        ids = self._candidates(self.column(role))
        if (enough := 2 * top + len(given)) < len(ids):
            ids = ids[np.sort(np.argpartition(-fits[ids], enough)[:enough])]
        ranked = ids[np.argsort(-fits[ids], kind="stable")].tolist()
        return [n for n in ranked if n not in given and self.vocabulary.lemma(words[n]).ids[0] == n][:top]

    def role_probabilities(self, contexts: Sequence[Context], words: Sequence[str], lemmas: bool = False) -> Floats:
        """For each word, its probability of each of `roles`, from the context and the word alone."""
        if not self.multi_task:
            raise InputError(f"this {self.network.variant} model has no role head; train a variant ending in -MT")
        probabilities = np.empty((len(words), len(self.roles)), np.float32)
        for part in _parts(len(words), _BATCH):
            pairs = zip(contexts[part], words[part], strict=True)
            ids = [self.entry(word, "other" if "verb" in context else "verb", lemmas).ids[0] for context, word in pairs]
            hidden = self.network.hidden(self.contexts(contexts[part], lemmas)[0])
            logits = self.network.role_logits(hidden, np.array(ids))
            probabilities[part] = np.exp(log_softmax(logits))
        return probabilities

    def embed(self, events: Sequence[Context], lemmas: bool = False) -> Floats:
        """A vector for each whole event."""
        ids, vectors = self.contexts(events, lemmas)[0], np.empty((len(events), len(self.network["C_w"])), np.float32)
        for part in counted(_parts(len(ids), _BATCH), "events embedded", len(ids), lambda part: len(ids[part])):
            vectors[part] = self.network.meaning(self.network.hidden(ids[part]))
        return vectors


def _log_total(logits: Floats, probabilities: Floats) -> Floats:
    """The log of each softmax's denominator, from its likeliest word."""
    top = np.arange(len(logits)), probabilities.argmax(1)
    log_total: Floats = logits[top] - np.log(probabilities[top])
    return log_total


def _batches(rests: Ids, roles: Ids) -> Iterator[_Batch]:
    rows_by_slot: dict[int, dict[bytes, list[int]]] = {}
    for row, (role, rest) in enumerate(zip(roles.tolist(), rests, strict=True)):
        rows_by_slot.setdefault(role, {}).setdefault(rest.tobytes(), []).append(row)
    for role, rows_by_rest in rows_by_slot.items():
        groups = [rows_by_rest[rest] for rest in sorted(rows_by_rest)]  # so that a batch has few different verbs
        for part in _parts(len(groups), _BATCH):
            yield _Batch(role, list(chain(*groups[part])), list(accumulate(map(len, groups[part]), initial=0)))


def _parts(length: int, size: int) -> Iterator[slice]:
    return (slice(first, first + size) for first in range(0, length, size))


def _load(model: StrPath | None) -> EventModel:
    return EventModel(models.open_part(PART, FORMAT, model))
