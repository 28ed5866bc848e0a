"""The lexicon, from counts over parsed sentences and LemmInflect's tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from rolecast.core.sentence import ROOT, Sentence
from rolecast.english import spelling, usual
from rolecast.realizer.word_facts import INFLECTIONS, Lexicon

_PLAIN = {"JJR": "JJ", "JJS": "JJ", "RBR": "RB", "RBS": "RB", "NNS": "NN", "NNPS": "NNP", "RP": "RB", "PDT": "DT"}
_TAGS = frozenset({"NN", "NNP", "JJ", "RB", "DT", "CD", "IN", "UH", "CC", "WP", "WDT", "WRB", "PRP", "FW", "$", "SYM"})
Counts = defaultdict[str, Counter[str]]


class _Evidence:
    """Evidence about words, gathered a sentence at a time."""

    def __init__(self) -> None:
        self.tags: dict[bool, Counts] = {False: defaultdict(Counter), True: defaultdict(Counter)}
        self.forms: dict[str, Counts] = {tag: defaultdict(Counter) for tag in INFLECTIONS.values()}
        self.verbs: Counter[str] = Counter()
        self.places: Counts = defaultdict(Counter)

    def add(self, sentence: Sentence, weight: int) -> None:
        tokens = sentence.tokens
        cases, articles = {}, set()
        for token in tokens:
            if token.deprel == "case":
                cases[token.head] = token.lemma
            elif token.deprel in ("det", "nmod:poss", "amod", "compound", "nummod"):
                articles.add(token.head)
        for index, token in enumerate(tokens):
            tag, lemma = token.xpos, token.form if token.xpos == "NNP" else token.lemma
            head = token if token.head is None or token.head == ROOT else tokens[token.head]
            if tag in self.forms and token.form.isalpha() and not token.feature("Typo"):
                self.forms[tag][lemma][token.form.lower() if lemma.islower() else token.form] += weight
            if tag.startswith("VB"):
                self.verbs[lemma] += weight
            elif _PLAIN.get(tag, tag) in _TAGS and token.deprel not in ("case", "mark", "fixed", "punct"):
                plain = "NNS" if tag == "NNS" and token.form.lower() == lemma else _PLAIN.get(tag, tag)
                modifies = token.deprel.startswith(("advmod", "discourse", "compound:prt", "obl:unmarked", "cc"))
                self.tags[modifies and not head.xpos.startswith("NN")][lemma][plain] += weight
            if tag == "NN" and token.deprel == "obl" and cases.get(index) in ("in", "on", "at"):
                self.places[lemma][cases[index] + " the" * (index in articles)] += 1


def build(treebank: Iterable[Sentence], corpus: Iterable[Sentence], pronouns: Mapping[str, str]) -> Lexicon:
    """A word of the treebank counts three times, since it was tagged by hand."""
    evidence = _Evidence()
    for sentences, weight in ((treebank, 3), (corpus, 1)):
        for sentence in sentences:
            evidence.add(sentence, weight)
    dictionary = _dictionary()
    verbs = {lemma for lemma, forms in dictionary.items() if "VBD" in forms}
    for lemma, count in evidence.verbs.items():  # new verbs; but a common word is sometimes tagged as one by mistake
        others = evidence.tags[False][lemma].total() + evidence.tags[True][lemma].total()
        if count >= max(12, others / 4) and lemma.isalpha() and lemma.islower():
            verbs.add(lemma)
    forms = _forms(evidence, dictionary)
    return Lexicon(_tags(evidence, dictionary, forms), frozenset(verbs), forms, pronouns, _places(evidence))


def _dictionary() -> dict[str, dict[str, tuple[str, ...]]]:
    from lemminflect.core.Inflections import Inflections

    inflections = Inflections()
    return {lemma: inflections.getAllInflections(lemma) for lemma in inflections._getInflDict() if lemma.islower()}


def _tags(
    evidence: _Evidence, dictionary: dict[str, dict[str, tuple[str, ...]]], forms: dict[str, dict[str, str]]
) -> dict[str, str]:
    tags: dict[str, str] = {}
    for lemma, entry in dictionary.items():
        if found := next((tag for tag in ("NN", "JJ", "RB") if tag in entry), None):
            tags[lemma] = "RB" if "RB" in entry and lemma.endswith("ly") else found
    for lemma in evidence.tags[False].keys() | evidence.tags[True].keys():
        inside, outside = evidence.tags[False][lemma], evidence.tags[True][lemma]
        both = inside + outside
        if both.total() >= (3 if lemma in dictionary else 6):
            commonest = (inside if inside.total() * 10 > both.total() else both).most_common(1)[0][0]
            other = outside.most_common(1)[0][0] if outside.total() >= 3 else commonest
            if commonest != "NNP" or lemma.islower():
                tags[lemma] = commonest if other == commonest else f"{commonest} {other}"
    # A reader's slip can make a plural or a participle look like a lemma.
    plurals = {
        forms["NNS"].get(lemma, spelling.regular(lemma, "NNS")) for lemma in dictionary if "NN" in dictionary[lemma]
    }
    return {w: tag for w, tag in sorted(tags.items()) if w not in plurals or w in dictionary or tag == "NNS"}


def _forms(evidence: _Evidence, dictionary: dict[str, dict[str, tuple[str, ...]]]) -> dict[str, dict[str, str]]:
    tables = {}
    for tag, seen in evidence.forms.items():
        table = {}
        for lemma in dictionary.keys() | seen.keys():
            entry, counts = dictionary.get(lemma, {}), seen.get(lemma, Counter())
            listed = entry.get(tag) or entry.get({"VBN": "VBD", "JJR": "RBR", "JJS": "RBS"}.get(tag, ""), ())
            regular = spelling.regular(lemma, tag)
            if tag == "NNS" and listed == (lemma,) and not lemma.endswith("s"):
                listed = (regular, lemma)  # listed as uncountable, but a plural was asked for
            if listed:
                form = max(listed, key=lambda form: counts[form] if counts[form] >= 3 else 0)
            elif counts.total() >= 6:
                form = counts.most_common(1)[0][0]
            else:
                continue
            if form != regular or tag.startswith("JJ"):
                table[lemma] = form
        tables[tag] = dict(sorted(table.items()))
    return usual.corrected(tables)


def _places(evidence: _Evidence) -> dict[str, str]:
    commonest = {word: counts.most_common(1)[0] for word, counts in sorted(evidence.places.items())}
    return {word: phrase for word, (phrase, count) in commonest.items() if count >= 2 and phrase != "in the"}
