"""What a set of analysed sentences teaches: entries, words, and the hypertagger's examples."""

from collections import Counter, defaultdict

from rolecast.categorial.bank.notation import split
from rolecast.ccg.extraction import entries
from rolecast.ccg.extraction.entries import Entry
from rolecast.ccg.extraction.grammar_files import Word
from rolecast.ccg.extraction.semantics import Analysis
from rolecast.ccg.hypertagger import graph, model
from rolecast.ccg.hypertagger.fitting import Example, fit
from rolecast.ccg.hypertagger.model import Hypertagger
from rolecast.core.progress import counted

MIN_SPELLING_EXAMPLES = 20  # with fewer, an inflected word's rare spellings would hide its regular forms
# Whatever the derivations, a verb that takes a clause may take "that".
_COMPLEMENTIZER = entries.linker("S[em]/S[dcl]"), Word("that", "that", "IN")


class Collection:
    def __init__(self) -> None:
        self.names: dict[Entry, str] = {}
        self.members: dict[Entry, set[Word]] = defaultdict(set)
        self.words: Counter[Word] = Counter()
        self._variants: Counter[str] = Counter()
        self._examples: dict[str, list[Example]] = defaultdict(list)
        self._features: dict[str, str] = {}  # one copy of each, to save memory
        self._add_word(*_COMPLEMENTIZER)

    def add(self, analysis: Analysis) -> None:
        nodes = {node.id: node for node in graph.nodes(analysis.form)}
        words: dict[str, Word] = {}
        links: dict[str, str] = {}
        for use in analysis.uses:
            entry, word = use.entry, Word(use.word, use.stem, use.tag)
            if not entry.has_predicate:
                word = Word(use.word.lower(), use.word.lower(), use.tag)
            if clause := entries.complement_clause(entry):
                entry = entry._replace(category=entries.with_feature(entry.category, clause.place, "dcl"))
            if _fronts_a_topic(entry):
                continue
            name = self._name(entry) if entry.is_rule else self._add_word(entry, word)
            if entry.has_predicate:
                nodes[use.node].tag, words[use.node] = name, word
            elif use.node:
                links[use.node] = name
        for node in nodes.values():
            features = [self._features.setdefault(feature, feature) for feature in graph.context(node)]
            word = words[node.id]
            self._examples[model.entry_question(node)].append((features, node.tag))
            self._examples[model.spelling_question(node)].append((features, f"{word.form} {word.tag}"))
            if word.tag in ("VBP", "VBZ"):
                self._examples[model.AGREEMENT].append((features, word.tag))
            if node.id in links:
                self._examples[model.LINK].append(([*features, node.tag], links[node.id]))

    def _name(self, entry: Entry) -> str:
        """Its category, and a number that tells it from others with the same."""
        if entry not in self.names:
            self._variants[entry.category] += 1
            self.names[entry] = f"{entry.category}#{self._variants[entry.category]}"
        return self.names[entry]

    def _add_word(self, entry: Entry, word: Word) -> str:
        self.members[entry].add(word)
        self.words[word] += 1
        return self._name(entry)

    def hypertagger(self, seed: int = 0) -> Hypertagger:
        return Hypertagger(
            {
                question: fit(examples, seed)
                for question, examples in counted(self._examples.items(), "choices learned", len(self._examples))
                if not question.startswith(model.SPELLING) or _has_rival_spellings(question, examples)
            }
        )


def _fronts_a_topic(entry: Entry) -> bool:
    """A form doesn't say what is topicalized, so that rule is left out, and the usual order is realized."""
    raised = split(entry.category)[0]
    _, slash, seeker = split(raised)
    return entry.is_rule and entry.composes and not entry.predications and slash == split(seeker)[1]


def _has_rival_spellings(question: str, examples: list[Example]) -> bool:
    spellings = {tuple(answer.split()) for _, answer in examples}
    has_rivals = len({form for form, _ in spellings}) > 1 and len(spellings) > len({tag for _, tag in spellings})
    is_uninflected = len(question.split()) == 2
    return has_rivals and (is_uninflected or len(examples) >= MIN_SPELLING_EXAMPLES or question.split()[1] == "be")
