"""What the training treebanks and PropBank's frames show of words."""

from collections import Counter, defaultdict
from pathlib import Path

from rolecast.core.sentence import Sentence
from rolecast.formats import frames, treebanks

_EXPECTED = {"nsubj": "ARG0", "obj": "ARG1"}


class Evidence:
    def __init__(self, folder: Path) -> None:
        self.counts: Counter[tuple[str, str]] = Counter()  # by part of speech and lemma
        self.plurals: set[str] = set()  # nouns that were seen in the plural
        self.modifiers: dict[str, list[str]] = defaultdict(list)  # "bus" has "school"
        self.eventive: Counter[str] = Counter()  # how often a noun is a predicate
        self.senses: dict[str, Counter[str]] = defaultdict(Counter)  # of verbs that have an object
        self.plain: dict[str, list[bool]] = defaultdict(list)  # for each such use: are they ARG0 and ARG1?
        self.adjectives: Counter[str] = Counter()  # those seen before a noun
        self.predicatives: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)  # sense, and subject's label
        self.rolesets: dict[tuple[str, str], list[frames.Roleset]] = defaultdict(list)  # by word and v, n or j
        for roleset in frames.load(folder):
            for alias in dict.fromkeys(roleset.aliases):
                self.rolesets[alias].append(roleset)
        for sentence in treebanks.ewt_with_roles(folder, "train") + treebanks.load(folder, "gum-train"):
            self._count_words(sentence)
            self._count_predicates(sentence)

    def _count_words(self, sentence: Sentence) -> None:
        for index, token in enumerate(sentence.tokens):
            self.counts[token.upos, token.lemma] += 1
            if token.xpos == "NNS":
                self.plurals.add(token.lemma)
            elif token.feats == "Degree=Pos" and token.deprel == "amod" and token.form == token.lemma:
                self.adjectives[token.lemma] += 1
            elif token.xpos == "NN" and token.deprel == "compound" and token.head == index + 1:
                self.modifiers[sentence.tokens[index + 1].lemma].append(token.lemma)

    def _count_predicates(self, sentence: Sentence) -> None:
        for predicate in sentence.predicates or []:
            word = sentence.tokens[predicate.index]
            if word.upos == "NOUN":
                self.eventive[word.lemma] += 1
            core = {
                sentence.tokens[index].deprel: label.removeprefix("R-")
                for index, label in predicate.labels.items()
                if sentence.tokens[index].head == predicate.index and sentence.tokens[index].deprel in _EXPECTED
            }
            if word.upos == "ADJ" and "nsubj" in core:
                self.predicatives[word.lemma][predicate.sense, core["nsubj"]] += 1
            if word.upos == "VERB" and core.get("obj", "ARGM-PRR") != "ARGM-PRR":  # ARGM-PRR marks a light verb
                name = predicate.sense.rpartition(".")[0]
                self.senses[name][predicate.sense] += 1
                self.plain[name].append(all(_EXPECTED[relation] == label for relation, label in core.items()))
