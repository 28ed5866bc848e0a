"""Choosing the event model's words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import lemminflect
import pyarrow as pa
import pyarrow.compute as pc

from rolecast.corpus import store
from rolecast.english.british import american
from rolecast.english.frequency import zipf
from rolecast.events import typical
from rolecast.events.samples import Members, split_of
from rolecast.events.vocabulary import UNKNOWN, word_class
from rolecast.formats.files import StrPath
from rolecast.training.events.settings import Settings

COMMON_NOUNS, VERBS, ADVERBS = 11_000, 4000, 800
MIN_TABLE_USES = 3  # a word that the tables of typical events use this often gets a place, however rare in the corpus
_NAME_WEIGHT = 0.1  # a name must be ten times as frequent as another word to get a place
_UNLISTED_WEIGHT = 0.25  # for words outside the dictionary, most of which are jargon or misread
_CONTENT = ("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV")

Counts = dict[
    str, Counter[str]
]  # by part of speech; or by "verb", "predicate" (of another kind) or "adverb" (of manner)


@dataclass
class Words:
    words: list[str]  # the common nouns first, by frequency
    nouns: int
    verbs: list[int]
    adverbs: list[int]
    noun_counts: dict[str, int]
    verb_counts: dict[str, int]


@cache
def dictionary() -> set[str]:
    """The lemmas that lemminflect lists, to which it offers no public way."""
    return set(lemminflect.Inflections()._getInflDict())


@cache
def entry_of(lemma: str) -> str:
    """The word under which a lemma is counted: *colour* is *color*, and *1984* a year."""
    spelled = american(lemma)
    head, british_head = spelled.partition(" ")[0], lemma.partition(" ")[0]
    # The dictionary also has spellings that nobody uses, such as "surprize".
    is_usual = spelled != lemma and head in dictionary() and zipf(head) > zipf(british_head) - 1
    return spelled if is_usual else word_class(lemma)


def count(found: Iterable[Members], shards: Iterable[StrPath], settings: Settings) -> Counts:
    """Of the training documents' events, and of the nouns that modify others there, which show that a noun is used."""
    counts: Counts = defaultdict(Counter)
    for members in found:
        table = pa.table({"word": members.word, "upos": members.upos, "role": members.role}).filter(members.split == 0)
        groups = table.group_by(["word", "upos", "role"], use_threads=False).aggregate([([], "count_all")])
        for word, upos, role, times in zip(*groups.to_pydict().values(), strict=True):
            if upos in _CONTENT or not settings.content_words_only:
                counts[_kind(upos, role)][entry_of(word)] += times
    for shard in shards:
        for word, times in _modifying_nouns(shard).items():
            counts["NOUN"][entry_of(word)] += times
    return counts


def _kind(upos: str, role: str) -> str:
    if role == "verb":
        return "verb" if upos in ("VERB", "AUX") else "predicate"
    return "adverb" if (upos, role) == ("ADV", "manner") else upos


def _modifying_nouns(shard: StrPath) -> Counter[str]:
    table = store.read_shard(shard, ["document", *(f"tokens.list.element.{c}" for c in ("lemma", "upos", "deprel"))])
    training = [split_of(document) == 0 for document in table["document"].to_pylist()]
    tokens = pa.Table.from_struct_array(pc.list_flatten(table["tokens"].filter(pa.array(training, pa.bool_()))))
    nouns = tokens.filter((pc.field("upos") == "NOUN") & pc.field("deprel").isin(["nmod", "compound", "conj", "appos"]))
    return Counter(pc.utf8_lower(nouns["lemma"]).to_pylist())


def _table_words() -> dict[str, list[str]]:
    """The everyday words of the tables, such as *spatula*, by their kind."""
    uses: Counts = defaultdict(Counter)
    for role, word, times in typical.word_counts():
        uses[{"verb": "verb", "manner": "adverb"}.get(role, "NOUN")][entry_of(word)] += times
    return {
        kind: [word for word, times in of_kind.most_common() if times >= MIN_TABLE_USES]
        for kind, of_kind in uses.items()
    }


def choose(counts: Counts, settings: Settings) -> Words:
    listed, added = dictionary(), _table_words() if settings.taught else {}
    weights: dict[str, float] = defaultdict(float)
    for kind, of_kind in counts.items():
        for word, times in of_kind.items():
            weights[word] += times * (_NAME_WEIGHT if kind == "PROPN" else 1 if word in listed else _UNLISTED_WEIGHT)
    ranked = sorted((word for word in weights if word and word != UNKNOWN), key=lambda word: (-weights[word], word))
    kept = ranked[: settings.words - 1]

    def commonest(kind: str, limit: int, shortest: int, share: float) -> list[str]:
        """At most this share of the vocabulary, so that a small one has words of each kind."""
        as_kind, named = counts[kind], counts["PROPN"]
        plain = [word for word in kept if word.replace(" ", "").replace("-", "").isalpha() and len(word) >= shortest]
        usual = [word for word in plain if as_kind[word] >= min(max(0.02 * weights[word], 0.2 * named[word], 1), 50)]
        usual.sort(key=lambda word: -as_kind[word] * (1 if word in listed else _UNLISTED_WEIGHT))
        return list(dict.fromkeys([*usual[:limit], *added.get(kind, [])]))[: int(share * settings.words)]

    nouns = [word for word in commonest("NOUN", COMMON_NOUNS, 3, 0.6) if counts["NOUN"][word] >= counts["PRON"][word]]
    verbs, adverbs = commonest("verb", VERBS, 2, 0.3), commonest("adverb", ADVERBS, 3, 0.05)
    words = [*list(dict.fromkeys([*nouns, *verbs, *adverbs, *kept]))[: settings.words - 1], UNKNOWN]
    ids = {word: index for index, word in enumerate(words)}

    def counted(kind: str, always: list[str]) -> dict[str, int]:
        return dict.fromkeys(always, 1) | {w: n for w in words if (n := counts[kind][w])}

    return Words(
        words,
        len(nouns),
        [ids[verb] for verb in verbs],
        [ids[adverb] for adverb in adverbs],
        counted("NOUN", nouns),
        counted("verb", verbs),
    )
