"""A parsed sentence as a tree of lexemes: names, hyphenated words and fixed phrases joined, punctuation gone."""

from dataclasses import dataclass, field

from rolecast.core.errors import InputError
from rolecast.core.form import MAX_DEPTH
from rolecast.core.sentence import ROOT, Sentence, Token
from rolecast.english.pronouns import PRONOUN_LEMMAS, PRONOUNS

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass", "nsubj:outer", "csubj:outer")
_PAIRS = {"(": ")", "[": "]", "“": "”", "‘": "’", '"': '"', "``": "''", "'": "'"}
_ENCLOSED = {"(": ("aside", "remark"), "[": ("aside", "note")}

Enclosure = tuple[str, str, int, int]  # a feature, its value, and the opening and closing marks' places


@dataclass(eq=False, slots=True)
class Lexeme:
    token: Token
    index: int
    start: int
    stop: int
    lemma: str
    tag: str
    relation: str
    children: list["Lexeme"] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)  # of a name
    enclosed: list[Enclosure] = field(default_factory=list)

    def find(self, *relations: str) -> list["Lexeme"]:
        return [child for child in self.children if child.relation in relations]

    def take(self, *relations: str) -> list["Lexeme"]:
        found = self.find(*relations)
        self.children = [child for child in self.children if child.relation not in relations]
        return found

    def descendants(self) -> list["Lexeme"]:
        found = [self]
        for lexeme in found:
            found += lexeme.children
        return found

    def take_enclosing(self) -> list[Enclosure]:
        """The pairs of marks that hold all its content words."""
        if not self.enclosed:
            return []
        places = [word.index for word in self.descendants() if word.relation not in ("case", "det", "cc", "mark")]
        found = [pair for pair in self.enclosed if all(pair[2] < place < pair[3] for place in places)]
        self.enclosed = [pair for pair in self.enclosed if pair not in found]
        return found

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_clause(self) -> bool:
        return self.is_verb or bool(self.find("cop"))


def phrase_of(markers: list[Lexeme]) -> str:
    """Prepositions and conjunctions as one phrase: *out of*, *according to*."""
    parts = sorted((part for marker in markers for part in marker.descendants()), key=lambda part: part.index)
    return " ".join((part.token.form if part.is_verb or part.tag == "SYM" else part.lemma).lower() for part in parts)


def _lemma(token: Token) -> str:
    form, lemma = token.form, token.lemma or token.form
    if token.xpos == "NNPS" and form.lower() == lemma.lower() + "s":
        return form[:-1]
    if token.xpos in ("NNP", "NNPS", "ADD", "LS", "SYM", "NFP", "GW") or any(map(str.isdigit, form[:1] + form[-1:])):
        return form  # names, addresses and figures have no other spelling
    if token.xpos in ("PRP$", "WP$") or (token.xpos in ("PRP", "WP") and token.feature("Poss") != "Yes"):
        return PRONOUN_LEMMAS.get(lemma.lower(), lemma)
    if token.xpos == "PRP" and lemma.lower() in PRONOUN_LEMMAS:
        return PRONOUNS[PRONOUN_LEMMAS[lemma.lower()]][3]
    uninflected = token.xpos in ("NN", "JJ", "RB") and form.isalpha() and lemma not in ("not", "a")
    if uninflected and form.lower().startswith(lemma.lower()) and not token.feature("Typo"):
        lemma += form[len(lemma) :].lower()  # a lemmatizer's slip, as in "bronchiti"
    abbreviated = token.feature("Abbr") and token.xpos in ("NN", "CD", "FW")
    acronym = token.xpos in ("NN", "FW", "UH") and form.lower() == lemma.lower() and form[1:] != lemma[1:]
    return form if abbreviated or (acronym and (len(form) < 5 or not form.isupper())) else lemma


def _spelling(lexeme: Lexeme) -> str:
    """As written, less a capital that only begins the sentence."""
    form = lexeme.token.form
    return form.lower() if lexeme.lemma.islower() and form.istitle() else form


def _join_hyphenated(lexemes: list[Lexeme], parents: dict[Lexeme, Lexeme]) -> None:
    def is_hyphen(index: int) -> bool:
        if index + 1 >= len(lexemes) or lexemes[index].token.form != "-" or lexemes[index].tag != "HYPH":
            return False
        return all(lexemes[side].relation != "punct" for side in (index - 1, index + 1))

    start = 0
    while start < len(lexemes):
        last = start
        while is_hyphen(last + 1):
            last += 2
        chain = lexemes[start : last + 1 : 2]
        start = last + 1
        *sisters, head = [lexeme for lexeme in chain if parents.get(lexeme) not in chain]
        if len(chain) == 1 or any(
            sister not in parents or parents[sister] is not parents.get(head) for sister in sisters
        ):
            continue
        outside = [child for part in chain if part is not head for child in part.children if child not in chain]
        lead = lexemes[max(chain[0].index - len(outside), 0) : chain[0].index]  # "New York-based"
        if outside != lead or any(word.children or not word.tag.startswith("NNP") for word in lead):
            continue
        for sister in sisters:
            parents[sister].children.remove(sister)
        inflects = head is chain[-1] and head.relation not in ("amod", "compound") and head.tag != "VBN"
        joined = "-".join(head.lemma if inflects and part is head else _spelling(part) for part in chain)
        head.lemma = " ".join([*map(_spelling, lead), joined])
        if not inflects and not head.tag.startswith("NNP"):
            head.tag = "NN" if head.tag.startswith("NN") else "JJ"
        head.children = [child for child in head.children if child not in chain]
        head.start, head.stop = chain[0].start - len(lead), chain[-1].stop


def _join_phrase(lexeme: Lexeme) -> None:
    """Fold in the rest of a fixed phrase or a name."""
    if fixed := lexeme.take("fixed"):
        lexeme.lemma = " ".join(part.token.form.lower() for part in [lexeme, *fixed])
        lexeme.tag = "RB"
        lexeme.children += [child for part in fixed for child in part.children]
    proper = lexeme.tag.startswith("NNP")
    for child in sorted(lexeme.children, key=lambda child: abs(child.index - lexeme.index)):
        titled = child.tag.startswith("NNP") and child.relation in ("compound", "amod", "nmod:desc")
        if child.children or child.enclosed or not (child.relation.startswith("flat") or (proper and titled)):
            continue
        if lexeme.is_verb or not (child.stop == lexeme.start or child.start == lexeme.stop):
            continue
        own, other = (x.parts or [x.lemma if x.stop - x.start > 1 else _spelling(x)] for x in (lexeme, child))
        lexeme.parts = other + own if child.index < lexeme.index else own + other
        lexeme.start, lexeme.stop = min(lexeme.start, child.start), max(lexeme.stop, child.stop)
        lexeme.children.remove(child)


def _enclose(lexemes: list[Lexeme], depths: dict[Lexeme, int]) -> None:
    """Note each pair of brackets or quotation marks on the highest word between them."""
    opened: list[Lexeme] = []
    for lexeme in lexemes:
        form = lexeme.token.form
        if lexeme.relation != "punct":
            continue
        if opened and form == _PAIRS[opened[-1].token.form]:
            first = opened.pop()
            inside = [word for word in lexemes[first.index : lexeme.index] if word in depths]
            if inside:
                feature = _ENCLOSED.get(first.token.form, ("quote", "+"))
                min(inside, key=depths.__getitem__).enclosed.append((*feature, first.index, lexeme.index))
        elif form in _PAIRS and lexeme.tag != "''":
            opened.append(lexeme)


def tree(sentence: Sentence, source: str | None = None) -> Lexeme:
    """The root. Words that the speaker took back are left out."""
    lexemes = [
        Lexeme(token, index, index, index + 1, _lemma(token), token.xpos, token.deprel)
        for index, token in enumerate(sentence.tokens)
    ]
    roots = [lexeme for lexeme in lexemes if lexeme.token.head == ROOT]
    if len(roots) != 1 or any(token.head is None for token in sentence.tokens):
        raise InputError("a form needs a sentence with one whole tree", source, sentence.line or None)
    dependents, parents, depths = sentence.children(), {}, {roots[0]: 0}
    order = roots[:]
    for lexeme in order:
        if depths[lexeme] > MAX_DEPTH:
            raise InputError(f"the tree is nested past the limit of {MAX_DEPTH} levels", source, sentence.line or None)
        below = [lexemes[index] for index in dependents[lexeme.index]]
        for child in below:
            if child.relation == "punct" and not any(map(str.isalnum, child.token.form)):
                below += [lexemes[index] for index in dependents[child.index]]
            elif child.relation not in ("reparandum", "goeswith"):
                lexeme.children.append(child)
                parents[child], depths[child] = lexeme, depths[lexeme] + 1
        lexeme.children.sort(key=lambda child: child.index)
        order += lexeme.children
    _enclose(lexemes, depths)
    _join_hyphenated(lexemes, parents)
    for lexeme in reversed(order):
        _join_phrase(lexeme)
    return roots[0]
