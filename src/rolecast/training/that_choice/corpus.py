"""One pass over a corpus, and its clauses scored by language models that have not seen them."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from rolecast.core.sentence import Sentence, Token
from rolecast.lm.language import LanguageModels, Word, fold_of
from rolecast.reader.reader import Reader
from rolecast.that_choice import dependency, parsing
from rolecast.that_choice.examples import Example, Table
from rolecast.that_choice.house_style import examples_in
from rolecast.that_choice.relatives import finders
from rolecast.that_choice.relatives.chooser import RelativeChooser
from rolecast.that_choice.verbs import Verbs
from rolecast.training.lm import HELD_OUT, Counts
from rolecast.training.that_choice.counts import NounCounts, VerbCounts

_FIELDS = ("form", "lemma", "upos", "xpos", "head", "deprel")
COLUMNS = ["document", *(f"tokens.list.element.{name}" for name in _FIELDS)]
GROUPS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
log = logging.getLogger(__name__)


def _promising(batch: pa.RecordBatch, relations: Sequence[str]) -> Iterator[Sentence]:
    """The few sentences with a relation that could be a clause. Making the rest would be most of the work."""
    tokens = batch["tokens"].flatten()
    marks = pc.is_in(tokens.field("deprel"), pa.array(relations))
    for row in batch.take(pc.unique(pc.list_parent_indices(batch["tokens"]).filter(marks))).to_pylist():
        yield Sentence("", [Token(**token) for token in row["tokens"]], document=row["document"])


def _examples(batches: Iterable[pa.RecordBatch], reader: Reader, relative: bool) -> list[Example]:
    """Parsed again without *that*, as they are in use."""
    relations = [finders.RELATION] if relative else dependency.RELATIONS
    sentences = (sentence for batch in batches for sentence in _promising(batch, relations))
    shared: dict[Word, Word] = {}  # one copy of each word saves most of the memory
    examples = []
    for analysis in parsing.of_read(sentences, reader, parsing.RELATIVES if relative else parsing.COMPLEMENTS):
        for example in examples_in([analysis], relative):
            words = tuple(map(shared.setdefault, example.site.words, example.site.words))
            examples.append(replace(example, site=replace(example.site, words=words)))
    log.info(f"{len(examples):,} clauses")
    return examples


def _counting(
    batches: Iterable[pa.RecordBatch], heads: VerbCounts, trigrams: Counts | None
) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        if trigrams:
            trigrams.add(batch)
        heads.add(batch.filter([fold_of(document) != HELD_OUT for document in batch["document"].to_pylist()]))
        yield batch


def _trained_on(examples: list[Example]) -> Iterator[str]:
    return (example.site.lemma for example in examples if fold_of(example.document) != HELD_OUT)


def tabulate_relatives(batches: Iterable[pa.RecordBatch], lms: LanguageModels, reader: Reader) -> tuple[Table, Verbs]:
    """Their features take only word frequencies from `lms`, so it doesn't matter what text it has seen."""
    counts, table = NounCounts(), Table(RelativeChooser)
    examples = _examples(_counting(batches, counts, None), reader, relative=True)
    table.add(examples, lms, nouns := counts.verbs(_trained_on(examples)))
    return table, nouns


def tabulate(batches: Iterable[pa.RecordBatch], lms: LanguageModels, reader: Reader) -> tuple[Table, Verbs]:
    """`lms` scores only the held-out fold. Each group of the others gets models estimated from the rest."""
    counts, verb_counts, table = Counts(), VerbCounts(), Table()
    examples = _examples(_counting(batches, verb_counts, counts), reader, relative=False)
    verbs = verb_counts.verbs(_trained_on(examples))
    table.add([example for example in examples if fold_of(example.document) == HELD_OUT], lms, verbs)
    for group in GROUPS:
        if in_group := [example for example in examples if fold_of(example.document) in group]:
            table.add(in_group, counts.estimate(without=(HELD_OUT, *group)), verbs)
    return table, verbs
