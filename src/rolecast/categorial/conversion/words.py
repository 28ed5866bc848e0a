"""A dependency tree that can be rearranged. Punctuation is left out of it, and absorbed between phrases later."""

from bisect import insort
from collections.abc import Container, Iterable, Iterator
from operator import attrgetter

from rolecast.core.sentence import Sentence, Token

# What a word is, as far as its category goes
NOUN, VERB, ADJECTIVE, ADVERB, INTERJECTION = "noun", "verb", "adjective", "adverb", "interjection"
PREPOSITION, SUBORDINATOR, POSSESSIVE, WH = "preposition", "subordinator", "possessive", "wh"

SUBJECTS = frozenset({"nsubj", "csubj", "nsubj:outer", "csubj:outer"})
# Beside UD's relations: `pred` follows a copula, `vp` an auxiliary or "to", and `pobj` a preposition or subordinator.
COMPLEMENTS = frozenset({"obj", "iobj", "xcomp", "ccomp", "pred", "vp", "pobj"})
DETERMINING = frozenset({"det", "nmod:poss"})
FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
PRONOUN_TAGS = frozenset({"PRP", "PRP$", "DT", "EX", "WP", "WDT", "WRB", "PDT"})  # an NP without being an N first

_KINDS = {"VERB": VERB, "AUX": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB, "PART": ADVERB, "CCONJ": ADVERB}
_KINDS |= {"ADP": PREPOSITION, "SCONJ": SUBORDINATOR, "INTJ": INTERJECTION}
_SUBTYPES = {
    name: name
    for name in "nmod:poss acl:relcl advcl:relcl obl:agent compound:prt det:predet cc:preconj nsubj:outer csubj:outer "
    "obl:unmarked nmod:unmarked".split()
}
_SUBTYPES |= {f"{base}:{old}": f"{base}:unmarked" for base in ("obl", "nmod") for old in ("npmod", "tmod")}
_SUBTYPES |= {"nmod:desc": "compound", "goeswith": "flat"}
_MARKS_BY_TAG = {"``": "LQU", "''": "RQU", "-LRB-": "LRB", "-RRB-": "RRB", ".": "."}
_MARKS_BY_FORM = {",": ",", ";": ";", ":": ":", "“": "LQU", "”": "RQU"}
_MARKS_BY_FORM |= dict.fromkeys("([{", "LRB") | dict.fromkeys(")]}", "RRB") | dict.fromkeys(".?!", ".")
_POSITION = attrgetter("index")


class Word:
    __slots__ = (
        "category",
        "children",
        "first",
        "form",
        "gap",
        "gap_after",
        "head",
        "index",
        "is_argument",
        "kind",
        "lacks",
        "lemma",
        "relation",
        "roles",
        "tag",
    )

    def __init__(self, index: int, token: Token) -> None:
        self.index = self.first = index  # `first` is where its whole phrase begins
        self.form, self.lemma, self.tag = token.form.lower(), (token.lemma or token.form).lower(), token.xpos
        self.kind = VERB if token.xpos == "TO" and token.upos == "PART" else _KINDS.get(token.upos, NOUN)
        self.relation = _SUBTYPES.get(token.deprel) or token.deprel.partition(":")[0]
        self.head = self
        self.children: list[Word] = []
        self.roles: dict[int, str] = {}  # of a predicate: the PropBank label on each argument's position
        self.is_argument: bool | None = None  # whether its head gives it a numbered role; None if that isn't known
        self.category = ""  # of its phrase, where a construction settles that
        self.gap = ""  # the category of a complement that has been extracted
        self.gap_after = self  # the dependent that the gap follows
        self.lacks = ""  # the category of a gap in its phrase, which is filled just above it

    def child(self, *relations: str) -> "Word | None":
        """The first dependent with one of these relations."""
        return self.child_in(relations)

    def child_in(self, relations: Container[str]) -> "Word | None":
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def attach(self, head: "Word", relation: str = "") -> None:
        self.head.children.remove(self)
        self.head, self.relation = head, relation or self.relation
        insort(head.children, self, key=_POSITION)

    def replace(self, other: "Word", relation: str, taking: Iterable["Word"] = ()) -> None:
        """Take another word's place and some of its dependents. It becomes this word's dependent, by `relation`."""
        taken = list(taking)
        self.attach(other.head, other.relation)
        self.is_argument = other.is_argument
        other.attach(self, relation)
        for word in taken:
            word.attach(self)

    def descendants(self) -> list["Word"]:
        """Itself and every word below it, heads first."""
        found = [self]
        for word in found:
            found += word.children
        return found

    def ancestors(self) -> Iterator["Word"]:
        word = self
        while word.head is not word:
            yield (word := word.head)


def punctuation(sentence: Sentence) -> list[str]:
    """The category of each punctuation mark, and "" for each word."""
    return [
        _MARKS_BY_FORM.get(token.form) or _MARKS_BY_TAG.get(token.xpos, ":")
        if token.deprel == "punct" or (token.upos == "PUNCT" and token.deprel not in ("cc", "case"))
        else ""
        for token in sentence.tokens
    ]


def tree(sentence: Sentence, marks: list[str], start: int, stop: int) -> tuple[Word, list[Word]]:
    """A word above the root, and the words from `start` to `stop`. Any further root is a `dep` of the first."""
    tokens, top = sentence.tokens, Word(-1, Token(""))
    found = {index: Word(index, tokens[index]) for index in range(start, stop) if not marks[index]}
    for index, word in found.items():
        head = tokens[index].head
        while head is not None and start <= head < stop and marks[head]:
            head = tokens[head].head
        word.head = found.get(-1 if head is None else head, top)
        word.head.children.append(word)
    for word in top.children[1:]:
        word.attach(top.children[0], "dep")
    for word in top.children:
        word.relation = "root"
    for predicate in sentence.predicates or ():
        if predicate.index in found:
            found[predicate.index].roles = predicate.labels
            for child in found[predicate.index].children:
                if label := predicate.labels.get(child.index):
                    child.is_argument = "ARGM" not in label
    return top, list(found.values())


def make_projective(top: Word, words: list[Word]) -> None:
    """Lift each phrase that is cut off from its head, as "who smiled" is in "A man came in who smiled"."""
    while not _set_spans(top, words):
        lifted = min(_crossing(words), key=lambda word: abs(word.index - word.head.index))
        if lifted.relation in COMPLEMENTS or lifted.relation in SUBJECTS or lifted.relation in ("det", "cc", "topic"):
            lifted.relation = "advcl" if lifted.kind in (VERB, SUBORDINATOR, PREPOSITION) else "dep"
        lifted.is_argument = False
        lifted.attach(lifted.head.head)
    for word in words:
        if word.relation == "conj" and word.index < word.head.index:  # no valid tree has this, but a parser's may
            word.relation = "dep"


def _set_spans(top: Word, words: list[Word]) -> bool:
    """Record where each phrase begins. Returns whether every phrase is unbroken."""
    order = []
    pending = [(top.children[0], False)]
    while pending:
        word, opened = pending.pop()
        if opened or not word.children:
            word.first = word.children[0].first if word.children and word.children[0].index < word.index else word.index
            order.append(word)
        else:
            pending += [(child, False) for child in reversed(word.children) if child.index > word.index]
            pending.append((word, True))
            pending += [(child, False) for child in reversed(word.children) if child.index < word.index]
    return order == words


def _crossing(words: list[Word]) -> Iterator[Word]:
    """Each word that has, between itself and its head, a word from outside that head's phrase."""
    places = {word: place for place, word in enumerate(words)}
    for head in words:
        inside = set(head.descendants())
        for child in head.children:
            first, last = sorted((places[head], places[child]))
            if not inside.issuperset(words[first:last]):
                yield child
