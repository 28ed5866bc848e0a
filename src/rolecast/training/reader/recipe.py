"""`rolecast train reader`: a teacher learns the treebanks and labels text, and a small network learns from both."""

import json
import logging
import random
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch

from rolecast import models
from rolecast.core.errors import RolecastWarning
from rolecast.core.sentence import Sentence
from rolecast.english import noun_classes
from rolecast.events import typical
from rolecast.formats import frames, treebanks
from rolecast.reader.reader import FORMAT, PART
from rolecast.training import hardware, provenance
from rolecast.training.reader import export, generated, labelling, lemmas_and_senses, student, tables, teacher, thematic
from rolecast.training.reader.data import Example, Labels, treebank_examples
from rolecast.training.reader.objective import Objective
from rolecast.training.reader.train import train
from rolecast.training.reader.variation import varied, with_and_without_that

TEACHER_EPOCHS = 4
TEACHER_GENERATED = 6000  # sentences, in its last epoch
SHARDS = 16  # of labelled text
CALIBRATION_SENTENCES = 1000

log = logging.getLogger(__name__)


class Round(NamedTuple):
    """Epochs of the shipped network, over which the learning rate rises and falls. Each sees the treebanks and more."""

    name: str
    epochs: int
    rate_share: float  # of the full learning rate
    shards: int  # of labelled text
    generated: int  # sentences
    that_clauses: int = 0  # sentences of the treebanks and the text with an optional "that", or with it taken out


MAIN_ROUND = Round("student", 14, 1.0, 8, 20_000)
CLOSING_ROUNDS = (Round("closing", 12, 0.3, 4, 16_000), Round("clauses", 7, 0.2, 4, 20_000, 7000))


class Recipe:
    """The stages, each of which resumes from what it finds in `work`."""

    def __init__(self, data: Path, work: Path, seed: int) -> None:
        self.treebanks, self.texts = data / "treebanks", sorted((data / "text").glob("*.txt*"))
        self.work, self.seed = work, seed
        self.gold = treebanks.ewt_with_roles(self.treebanks, "train") + treebanks.load(self.treebanks, "gum-train")
        rolesets = list(frames.load(self.treebanks))
        self.labels, self.lexicon = Labels.of(self.gold), lemmas_and_senses.build(self.gold, rolesets)
        self.functions = thematic.functions_of(rolesets)
        self.dev = [self.labels.example(sentence) for sentence in treebanks.ewt_with_roles(self.treebanks, "dev")]
        word_tables = [*tables.FOLDER.glob("*.tsv"), *Path(typical.__file__).parent.glob("*.tsv"), noun_classes.TABLE]
        annotated = [*self.treebanks.glob("*-train.*"), *self.treebanks.glob("propbank-frames*")]
        self.inputs = provenance.checksums([*annotated, *self.texts, *word_tables])
        work.mkdir(parents=True, exist_ok=True)

    def generated(self, count: int, rng: random.Random) -> list[Example]:
        return list(map(self.labels.example, generated.sentences(count, rng.getrandbits(32), self.treebanks)))

    def teach(self) -> teacher.Teacher:
        def examples(epoch: int, rng: random.Random) -> list[Example]:
            # Sentences without roles teach less, so every second epoch leaves them out.
            left = TEACHER_EPOCHS - epoch
            chosen = [sentence for sentence in self.gold if sentence.predicates is not None or left % 2]
            return [*treebank_examples(chosen, self.labels, rng), *self.generated(TEACHER_GENERATED * (left == 1), rng)]

        torch.manual_seed(self.seed)
        network = teacher.Teacher(self.labels)
        train(network, examples, self.dev, self.work / "teacher.pt", TEACHER_EPOCHS, self.seed, self.inputs)
        network.encoder.to(hardware.narrow())  # from here on it only labels
        return network

    def with_thematic_roles(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        for sentence in sentences:
            thematic.add_thematic_roles(sentence, self.functions)
            for token in sentence.tokens:
                token.form = sys.intern(token.form)
            yield sentence

    def labelled_text(self) -> list[list[Example]]:
        """The teacher's analyses, by shard."""
        if not self.texts:
            message = "there is no text/ beside treebanks/; a reader taught without it is several points less accurate"
            warnings.warn(message, RolecastWarning, stacklevel=2)
            return []
        paragraphs = labelling.sample(self.texts, SHARDS, self.seed)
        shards = labelling.label_text(self.teach(), self.lexicon, paragraphs, self.work / "text")
        return [list(map(self.labels.example, self.with_thematic_roles(shard))) for shard in shards]

    def learn(self, shards: Sequence[Sequence[Example]], epochs: int) -> student.Student:
        gold = list(self.with_thematic_roles(self.gold))
        clauses = list(with_and_without_that(chain(map(self.labels.example, gold), *shards), self.labels))

        def examples(mixture: Round, epoch: int, rng: random.Random) -> list[Example]:
            turn = range(epoch * mixture.shards, (epoch + 1) * mixture.shards)
            text = chain.from_iterable(shards[n % len(shards)] for n in turn if shards)
            given = treebank_examples(gold, self.labels, rng)
            text = chain(text, rng.sample(clauses, min(mixture.that_clauses, len(clauses))))
            return [*given, *varied(text, rng), *self.generated(mixture.generated, rng)]

        torch.manual_seed(self.seed)
        words = chain((t.form for s in gold for t in s.tokens), *(example.forms for example in chain(*shards)))
        network = student.Student(self.labels, *student.pretrained(), words)
        for number, each in enumerate((MAIN_ROUND._replace(epochs=epochs), *CLOSING_ROUNDS)):
            inputs = self.inputs | {"after": str(epochs)} if number else self.inputs
            saved, seed = self.work / f"{each.name}.pt", self.seed + number
            train(network, partial(examples, each), self.dev, saved, each.epochs, seed, inputs, each.rate_share)
        return network.cpu()

    def write(self, network: student.Student, output: Path, epochs: int) -> None:
        sample = random.Random(self.seed).sample(self.gold, min(len(self.gold), CALIBRATION_SENTENCES))
        examples, objective = list(map(self.labels.example, sample)), Objective(network)
        batches = network.batches([example.forms for example in examples])
        ranges = export.measure_ranges(network, lambda: [objective([examples[n] for n in b]) for b in batches])
        pretrained = {teacher.ENCODER: teacher.REVISION, student.VECTORS: student.REVISION}
        settings = {"epochs": epochs, "seed": self.seed, "pretrained": pretrained, "inputs": self.inputs}
        labels = asdict(self.labels) | {"pieces": network.pieces, "endings": network.endings}
        with models.writing_part(PART, FORMAT, output, settings) as folder:
            export.export(network, ranges, folder)
            for name, content in (("labels", labels), ("lexicon", asdict(self.lexicon))):
                (folder / f"{name}.json").write_text(json.dumps(content, separators=(",", ":")), "utf-8")


def train_reader(data: Path, output: Path, work: Path, epochs: int, seed: int) -> None:
    models.place_for(PART, output)
    recipe = Recipe(data, work, seed)
    recipe.write(recipe.learn(recipe.labelled_text(), epochs), output, epochs)
