"""Which pronoun stands for a noun or name. The evidence is rare, so it is counted over a whole corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rolecast.english.determiners import PARTITIVES
from rolecast.english.pronouns import FEMALE, MALE, PRONOUN_LEMMAS

COLUMNS = [f"tokens.list.element.{name}" for name in ("form", "lemma", "xpos", "head", "deprel")]
MAX_NAMES, MAX_PLACES = 4_000, 1_500  # the commonest are kept
MIN_COUNT, MIN_SHARE = 3, 0.65
_CLOSED = MALE | FEMALE | PARTITIVES | {"that", "one", "this", "all"}


class _Tokens:
    """A batch's tokens end to end. `heads` are places among them; a root is its own head."""

    def __init__(self, batch: pa.RecordBatch) -> None:
        self.flat = batch["tokens"].flatten()
        self.sentences = pc.list_parent_indices(batch["tokens"]).to_numpy()
        heads, places = self.flat.field("head").fill_null(-1).to_numpy(), np.arange(len(self.flat))
        self.heads = np.where(heads < 0, places, np.searchsorted(self.sentences, self.sentences) + heads)

    def having(self, column: str, *values: str) -> NDArray[np.bool_]:
        return np.asarray(pc.is_in(self.flat.field(column).cast(pa.string()), pa.array(values)))

    def at(self, column: str, places: NDArray[np.integer]) -> list[str]:
        return list(self.flat.field(column).take(places).to_pylist())


class _Evidence:
    def __init__(self) -> None:
        self.relatives: defaultdict[str, Counter[str]] = defaultdict(Counter)  # who, which or that, after a noun
        self.mentions: defaultdict[str, Counter[str]] = defaultdict(Counter)  # pronouns after a name that is a subject
        self.names: Counter[str] = Counter()
        self.places: Counter[str] = Counter()  # names after "in" or "at"

    def add(self, tokens: _Tokens) -> None:
        heads, named = tokens.heads, tokens.having("xpos", "NNP")
        subject = tokens.having("deprel", "nsubj", "nsubj:pass")
        relative = subject & tokens.having("xpos", "WP", "WDT") & tokens.having("deprel", "acl:relcl")[heads]
        openers = np.flatnonzero(relative)
        for noun, opener in zip(tokens.at("lemma", heads[heads[openers]]), tokens.at("lemma", openers), strict=True):
            self.relatives[noun][opener] += 1

        self.names.update(tokens.at("form", np.flatnonzero(named)))
        locating = tokens.having("deprel", "case") & tokens.having("lemma", "in", "at") & named[heads]
        self.places.update(tokens.at("form", heads[locating]))

        pronoun = tokens.having("xpos", "PRP$") | (subject & tokens.having("lemma", "he", "she"))
        places = np.flatnonzero((named & subject) | pronoun)
        subjects: dict[int, str] = {}  # each sentence's first
        for number, is_name, form in zip(
            tokens.sentences[places], named[places], tokens.at("form", places), strict=True
        ):
            if is_name:
                subjects.setdefault(number, form)
            elif number in subjects:
                self.mentions[subjects[number]][PRONOUN_LEMMAS.get(form.lower(), "")] += 1


def learned(batches: Iterable[pa.RecordBatch]) -> dict[str, str]:
    """A noun that takes *who* is a person, so *they*; a name's sex shows in "Ada raised her hand"."""
    evidence = _Evidence()
    for batch in batches:
        evidence.add(_Tokens(batch))
    pronouns = {
        noun: "they"
        for noun, counts in evidence.relatives.items()
        if noun.islower() and counts["who"] >= max(MIN_COUNT, 2 * counts["which"] + 0.7 * counts["that"])
    }
    places = [name for name, count in evidence.places.most_common() if count >= max(2, evidence.names[name] / 7)]
    pronouns |= dict.fromkeys(places[:MAX_PLACES], "it")
    bearers = []
    for name, counts in evidence.mentions.items():
        pronoun = max(("he", "she", "it"), key=counts.__getitem__)
        # A stray "she" does not make a person of Paris.
        enough = max(MIN_COUNT, 0 if pronoun == "it" else evidence.places[name] // 2)
        if counts[pronoun] >= enough and counts[pronoun] > MIN_SHARE * (counts["he"] + counts["she"] + counts["it"]):
            bearers.append((-counts[pronoun], name, pronoun))
    pronouns |= {name: pronoun for _, name, pronoun in sorted(bearers)[:MAX_NAMES]}
    return {word: pronoun for word, pronoun in sorted(pronouns.items()) if word.lower() not in _CLOSED}
