"""`rolecast train ranker`: the lexicon, then the ordering network, then the rankers."""

import logging
import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.core.sentence import Sentence
from rolecast.corpus import store
from rolecast.formats import treebanks
from rolecast.formats.files import StrPath
from rolecast.lm.language import fold_of
from rolecast.ranking.ranker import PART, Ranker
from rolecast.realizer import features, grammar
from rolecast.realizer.candidates import candidates
from rolecast.realizer.grammar import Grammar
from rolecast.realizer.reference import task
from rolecast.realizer.word_facts import Lexicon
from rolecast.that_choice import chooser, dependency
from rolecast.that_choice.chooser import Chooser
from rolecast.training import lm, provenance
from rolecast.training.realizer import ordering, pronouns, ranker, word_facts
from rolecast.training.realizer.derivations import UNASKED, Derivation, derivations

log = logging.getLogger(__name__)
HELD_OUT = 0.3  # of the treebanks: the ranker learns from sentences that the network has not yet seen
TREEBANKS = ("ewt-train", "gum-train")
SHIPPED_VARIANT = "chooser"
LEXICON_SHARE = 3  # the lexicon is cheap to count, so it reads this many times more of the corpus


def _corpus(folder: StrPath | None, words: int) -> Iterator[Sentence]:
    """The first sentences, which are a fair sample; but none of the documents that are held out from the trigrams."""
    for sentence in store.sentences(folder) if folder else ():
        if fold_of(sentence.document) == lm.HELD_OUT:
            continue
        words -= len(sentence.tokens)
        if words < 0:
            return
        yield sentence


def _batches(cues: ordering.Cues, sentences: Iterable[Sentence], words: Lexicon, seed: int) -> list[ordering.Batch]:
    stream, batches = iter(sentences), []
    while some := list(islice(stream, 20_000)):
        random.Random(seed).shuffle(some)
        batches += cues.batches(_derivations(some, words))
    return batches


def _derivations(sentences: Iterable[Sentence], words: Lexicon) -> Iterator[Derivation]:
    for sentence in counted(sentences, "sentences analysed"):
        with suppress(InputError):  # past the limits of a form
            yield from derivations(sentence, words)


def examples(sentences: Iterable[Sentence], learned: Grammar, local: Chooser) -> list[ranker.Example]:
    """Each sentence is decoded once, and its candidates serve every pass of every variant."""
    untrained, found = Ranker(local.lms), []
    for sentence in counted(sentences, "sentences said"):
        with suppress(InputError):
            form, clauses = task(sentence)
            offered = candidates(form.without(*UNASKED), learned, local)
            if len(offered) > 1:
                that = {variable: clause.has_that for variable, clause in clauses if variable}
                found.append(ranker.example(offered, [token.form for token in sentence.tokens], that, untrained))
    return found


def train(
    folder: Path,
    corpus: StrPath | None,
    output: Path,
    model: StrPath | None = None,
    words: int = 2_000_000,
    seed: int = 0,
) -> None:
    """Write the parts `realizer` and `ranker`. The language models and the chooser come from `model`."""
    for part in (grammar.PART, PART):
        models.place_for(part, output)
    if corpus is not None:
        store.shards(corpus)  # refuses a wrong folder before the treebanks are read
    local = Chooser.load(model)
    gold = [sentence for name in TREEBANKS for sentence in treebanks.load(folder, name)]
    random.Random(seed).shuffle(gold)
    everything = chain([store.to_batch(gold)], lm.shards([corpus] if corpus else [], pronouns.COLUMNS))
    known = word_facts.build(gold, _corpus(corpus, LEXICON_SHARE * words), pronouns.learned(everything))
    log.info("lexicon: %d words and %d verbs", len(known.tags), len(known.verbs))

    # Sentences with a complement clause are few, and the ranker needs them all.
    cut = int(len(gold) * HELD_OUT)
    held = [number < cut or bool(dependency.find(sentence)) for number, sentence in enumerate(gold)]
    later, first = ([s for s, out in zip(gold, held, strict=True) if out == wanted] for wanted in (True, False))
    cues = ordering.Cues()
    read = _batches(cues, _corpus(corpus, words), known, seed)
    early, late = _batches(cues, first, known, seed), _batches(cues, later, known, seed)
    if not early or not late:
        raise InputError("too few sentences to train on", folder)
    trainer = ordering.Trainer(cues, read + early + late, seed)
    trainer.fit(read + early, 4, 3e-3, 5e-4)
    trainer.fit(early, 1, 5e-4, 1e-4)
    decoded = examples(later, Grammar(known, trainer.network()), local)
    log.info("ranker: %d sentences with a choice", len(decoded))
    rankers = {variant: ranker.train(decoded, variant, seed) for variant in features.VARIANTS}
    trainer.fit(read[: len(early + late)] + early + late, 1, 1e-3, 1e-4)

    settings = {"seed": seed, "corpus_words": words if corpus else 0, "treebank_sentences": len(gold)}
    inputs = [path for name in TREEBANKS for path in folder.glob(f"{name}.*")]
    made_from = {"treebanks": provenance.checksums(inputs), "corpora": lm.origins([corpus] if corpus else [])}
    Grammar(known, trainer.network()).save(output, settings | made_from, rankers)
    against = {chooser.PART: models.digest(chooser.PART, model), grammar.PART: models.digest(grammar.PART, output)}
    Ranker(local.lms, rankers[SHIPPED_VARIANT]).save(output, settings | {"variant": SHIPPED_VARIANT}, against)
