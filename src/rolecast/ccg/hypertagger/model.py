"""The hypertagger's weights: a small log-linear classifier for each question that is asked of a node."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rolecast.ccg.hypertagger.graph import Node
from rolecast.core.errors import ModelError
from rolecast.formats.files import read_bytes

FILE, FORMAT = "hypertagger.json", 1
MAX_BYTES = 200_000_000
AGREEMENT = "agreement"  # the question of which present-tense form a verb has
LINK = "link"  # which rule, or which entry for "that", makes a clause a modifier
SPELLING = "spelling"

Ranked = list[tuple[float, str]]  # answers with their log probabilities to base 10, best first


def entry_question(node: Node) -> str:
    return f"entry {node.signature}"


def spelling_question(node: Node) -> str:
    """For a stem with several forms, such as "am", "is" and "'s". An answer is a form and its tag."""
    return " ".join([SPELLING, node.pred, *(f"{name}={value}" for name, value in node.inflection)])


@dataclass
class Classifier:
    answers: list[str]
    weights: dict[str, list[tuple[int, float]]]  # for each feature, the answers that it bears on

    def ranked(self, features: Iterable[str]) -> Ranked:
        scores = [0.0] * len(self.answers)
        for feature in features:
            for answer, weight in self.weights.get(feature, ()):
                scores[answer] += weight
        best = max(scores)
        total = best + math.log(sum(math.exp(score - best) for score in scores))
        pairs = (((score - total) / math.log(10), answer) for score, answer in zip(scores, self.answers, strict=True))
        return sorted(pairs, reverse=True)


@dataclass
class Hypertagger:
    classifiers: dict[str, Classifier]

    def answer(self, question: str, features: Iterable[str]) -> Ranked:
        """Nothing, if training never raised the question."""
        classifier = self.classifiers.get(question)
        return classifier.ranked(features) if classifier else []

    def dumps(self) -> str:
        classifiers = {question: vars(each) for question, each in self.classifiers.items()}
        return json.dumps({"format": FORMAT, "classifiers": classifiers}, separators=(",", ":"))

    @classmethod
    def load(cls, path: Path) -> "Hypertagger":
        try:
            content = json.loads(read_bytes(path, MAX_BYTES))
            if content["format"] != FORMAT:
                raise ModelError(f"{path} has format {content['format']}; this version reads format {FORMAT}")
            classifiers = {question: Classifier(**each) for question, each in content["classifiers"].items()}
            for classifier in classifiers.values():
                classifier.ranked(classifier.weights)  # a damaged one fails now, and not in the middle of a run
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ModelError(f"{path} is damaged ({error!r}); run `rolecast ccg extract` again") from None
        return cls(classifiers)
