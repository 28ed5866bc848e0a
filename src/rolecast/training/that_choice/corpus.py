"""One pass over a corpus, and its clauses scored by language models that have not seen them."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from rolecast.core.sentence import Sentence, Token
from rolecast.lm.language import LanguageModels, Word, fold_of
from rolecast.that_choice import dependency
from rolecast.that_choice.examples import Example, Table
from rolecast.that_choice.repair import repair
from rolecast.that_choice.verbs import Verbs
from rolecast.training.lm import HELD_OUT, Counts
from rolecast.training.that_choice.counts import VerbCounts

_FIELDS = ("form", "lemma", "upos", "xpos", "head", "deprel")
COLUMNS = ["document", *(f"tokens.list.element.{name}" for name in _FIELDS)]
GROUPS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
log = logging.getLogger(__name__)


def _promising(batch: pa.RecordBatch) -> Iterator[Sentence]:
    """The few sentences with a relation that could be a clause. Making the rest would be most of the work."""
    tokens = batch["tokens"].flatten()
    that = pc.and_(pc.equal(tokens.field("form"), "that"), pc.equal(tokens.field("deprel"), "mark"))
    marks = pc.or_(pc.is_in(tokens.field("deprel"), pa.array(dependency.RELATIONS)), that)
    for row in batch.take(pc.unique(pc.list_parent_indices(batch["tokens"]).filter(marks))).to_pylist():
        yield Sentence("", [Token(**token) for token in row["tokens"]], document=row["document"])


def tabulate(batches: Iterable[pa.RecordBatch], lms: LanguageModels) -> tuple[Table, Verbs]:
    """`lms` scores only the held-out fold. Each group of the others gets models estimated from the rest."""
    counts, verb_counts, examples = Counts(), VerbCounts(), []
    shared: dict[Word, Word] = {}  # one copy of each word saves most of the memory
    for batch in batches:
        counts.add(batch)
        verb_counts.add(batch.filter([fold_of(document) != HELD_OUT for document in batch["document"].to_pylist()]))
        for sentence in _promising(batch):
            for clause in dependency.find(repair(sentence)):
                site = replace(clause.site, words=tuple(map(shared.setdefault, clause.site.words, clause.site.words)))
                examples.append(Example(site, clause.has_that, sentence.document))
    log.info(f"{len(examples):,} clauses")
    table = Table()
    verbs = verb_counts.verbs(example.site.lemma for example in examples if fold_of(example.document) != HELD_OUT)
    table.add([example for example in examples if fold_of(example.document) == HELD_OUT], lms, verbs)
    for group in GROUPS:
        if own := [example for example in examples if fold_of(example.document) in group]:
            table.add(own, counts.estimate(without=(HELD_OUT, *group)), verbs)
    return table, verbs
