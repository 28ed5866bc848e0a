"""From a sentence's tree and PropBank columns to its events."""

from functools import lru_cache

from rolecast.core.sentence import ROOT, Event, Participant, Predicate, Sentence, Token
from rolecast.english.determiners import QUANTITY_HEADS

# Dependents that belong to a word's clause, not to the phrase it heads as a participant.
_OF_CLAUSE = ("nsubj", "csubj", "cop", "aux", "mark", "expl", "parataxis", "discourse", "vocative", "cc")
_NOMINAL = ("NOUN", "PROPN", "PRON")
_FIXED_ROLES = {"ARG0": "agent", "ARGA": "agent", "ARG1": "patient", "ARGM-LOC": "location", "ARGM-TMP": "time"}
_STOPS = {*",;:.!?-–—…", "--", "..."}
_PAIRED = dict.fromkeys(['"', "“", "”", "``", "''"], '"') | dict.fromkeys("'‘’`", "'") | dict.fromkeys("()[]", "(")


@lru_cache(maxsize=256)
def base_label(label: str) -> str:
    """A label without its marks of reference (R-), continuation (C-) or quotation (-DSP)."""
    return label.removeprefix("R-").removeprefix("C-").removesuffix("-DSP")


def fixed_role(label: str) -> str | None:
    """The thematic role that a PropBank label has by definition, if it has one."""
    return _FIXED_ROLES.get(base_label(label))


def particle_of(sentence: Sentence, dependents: list[int]) -> str:
    for index in dependents:
        if sentence.tokens[index].deprel == "compound:prt":
            return sentence.tokens[index].form.lower()
    return ""


def _reach(heads: list[int], order: range) -> list[int]:
    """For each word, the word of its subtree that comes first in `order`."""
    reach = [ROOT] * len(heads)
    for index in order:
        above = index
        while above != ROOT and reach[above] == ROOT:
            reach[above], above = index, heads[above]
    return reach


class Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.tokens, self.children = sentence, sentence.tokens, sentence.children()
        self.heads = [ROOT if token.head is None else token.head for token in self.tokens]
        self.coordinated = {token.head for token in self.tokens if token.deprel == "conj"}
        words = range(len(self.tokens))
        self.first, self.last = _reach(self.heads, words), _reach(self.heads, words[::-1])

    def dependent(self, index: int, *relations: str) -> int | None:
        for child in self.children[index]:
            if self.tokens[child].deprel in relations:
                return child
        return None

    def preposition(self, index: int) -> str:
        marker = self.dependent(index, "case")
        return "" if marker is None else self.tokens[marker].form.lower()

    def referent(self, index: int) -> int:
        """The word that names a participant: a relative pronoun's antecedent, what is counted, or what is used."""
        token = self.tokens[index]
        if "PronType=Rel" in token.feats:
            clause = self.heads[index]
            while clause != ROOT and self.tokens[clause].deprel != "acl:relcl":
                clause = self.heads[clause]
            return index if clause == ROOT or self.heads[clause] == ROOT else self.heads[clause]
        if token.lemma in QUANTITY_HEADS:
            counted = self.dependent(index, "nmod")
            if counted is not None and self.preposition(counted) == "of":
                return counted
        if token.form.lower() == "using" and (tool := self.dependent(index, "obj")) is not None:
            return tool
        return index

    def conjuncts(self, index: int, above: list[int]) -> list[int]:
        """The nouns and pronouns coordinated with this one, less any that head a clause or lie `above` the verb."""
        tokens = self.tokens
        if tokens[index].upos not in _NOMINAL:
            return []
        return [
            child
            for child in self.children[index]
            if tokens[child].deprel == "conj"
            and tokens[child].upos in _NOMINAL
            and child not in above
            and self.dependent(child, "cop", "nsubj", "orphan") is None
        ]

    def _of_clause(self, index: int, predicate: Predicate, above: list[int]) -> list[int]:
        """The dependents that are no part of a participant whose head governs the predicate."""
        copular = self.heads[predicate.index] == index and self.tokens[predicate.index].deprel == "cop"
        # In "the trouble is that he left", all that follows the copula is its complement's own.
        outer = self.dependent(index, "nsubj:outer", "csubj:outer") if copular else None
        clausal = outer is not None and self.dependent(index, "cop") == predicate.index

        def is_apart(child: int) -> bool:
            token = self.tokens[child]
            if clausal and child > predicate.index:
                return False
            if token.deprel == "conj" and (token.upos == "VERB" or self.dependent(child, "cop", "nsubj") is not None):
                return True
            return child in above or token.deprel.startswith(_OF_CLAUSE) or (token.deprel == "case" and not copular)

        return [child for child in self.children[index] if child in predicate.labels or is_apart(child)]

    def span(self, index: int, predicate: Predicate, above: list[int], conjuncts: list[int]) -> tuple[int, int]:
        """The head's subtree, out to the first branch on each side that holds the predicate or another argument."""
        if not self.children[index]:
            return index, index + 1
        firsts, lasts, enclosing = self.first, self.last, index in above
        apart = conjuncts + self._of_clause(index, predicate, above) if enclosing else conjuncts
        first = last = index
        for child in self.children[index]:
            if child in apart or (not enclosing and firsts[child] <= predicate.index <= lasts[child]):
                if child > index:
                    break
                first = index
            elif child < index:
                if firsts[child] < first:
                    first = firsts[child]
            elif lasts[child] > last:
                last = lasts[child]
        tokens = self.tokens
        while first < index and (tokens[first].deprel == "cc" or self._is_loose(first, first, last)):
            first += 1
        while last > index and self._is_loose(last, first, last):
            last -= 1
        return first, last + 1

    def _is_loose(self, edge: int, first: int, last: int) -> bool:
        """Whether a phrase's edge is a stop, or a quotation mark or bracket whose partner lies outside it."""
        token = self.tokens[edge]
        if token.form not in _PAIRED or token.deprel != "punct":
            return token.form in _STOPS
        marks = [_PAIRED.get(other.form) for other in self.tokens[first : last + 1] if other.deprel == "punct"]
        return marks.count(_PAIRED[token.form]) % 2 == 1


def events(sentence: Sentence) -> list[Event]:
    """An event for each predicate but auxiliaries, and nouns that have no participant."""
    if not sentence.predicates:
        return []
    tree, found, copulas = Tree(sentence), [], {}
    for predicate in sentence.predicates:
        token = sentence.tokens[predicate.index]
        if token.deprel.startswith("aux"):
            continue
        participants = _participants(predicate, tree) if predicate.labels else []
        if participants or token.upos not in _NOMINAL:
            verb = f"{token.lemma.lower()} {particle_of(sentence, tree.children[predicate.index])}".rstrip()
            found.append(Event(verb, predicate.index, predicate.sense, participants))
            if token.deprel == "cop":
                copulas[tree.heads[predicate.index]] = found[-1]
    return [event for event in found if not _repeats_copula(event, copulas, tree)] if copulas else found


def _participants(predicate: Predicate, tree: Tree) -> list[Participant]:
    tokens, labels, found = tree.tokens, predicate.labels, []
    above, word = [], predicate.index
    while word != ROOT:
        above.append(word)
        word = tree.heads[word]
    for index, label in sorted(labels.items()):
        base = base_label(label)
        if base == "V" or (label[1:2] == "-" and base in labels.values()):
            continue
        thematic = _FIXED_ROLES.get(base) or predicate.thematic.get(index, "other")
        if base == "ARG2" and _is_sole_object(tokens[index], thematic, predicate):
            thematic = "patient"
        # A relative clause on the first of two nouns is not about the second.
        antecedent = index in above and tokens[predicate.index].deprel != "cop"
        conjuncts = tree.conjuncts(index, above) if index in tree.coordinated and not antecedent else []
        for word in (index, *conjuncts):
            if word == index or word not in labels:
                first, stop = span = tree.span(word, predicate, above, conjuncts)
                lemma = tokens[tree.referent(word)].lemma.lower()
                found.append(Participant(base, thematic, lemma, word, tree.sentence.phrase(first, stop), span))
    return found


def _is_sole_object(token: Token, thematic: str, predicate: Predicate) -> bool:
    """The customer whom a waiter serves, or who is served, is ARG2; but with no ARG1 it is the one acted on."""
    is_object = token.deprel == "obj" or (token.deprel == "nsubj:pass" and thematic == "other")
    return is_object and token.head == predicate.index and "ARG1" not in predicate.labels.values()


def _repeats_copula(event: Event, copulas: dict[int, Event], tree: Tree) -> bool:
    """In "it is sturdy enough", PropBank's predicates "sturdy" and "enough" add no participant to that of "is"."""
    token = tree.tokens[event.index]
    complement = tree.heads[event.index] if token.deprel == "advmod" else event.index
    if token.upos not in ("ADJ", "ADV") or complement not in copulas:
        return False
    shared = {complement, *(participant.index for participant in copulas[complement].participants)}
    return all(p.index in shared or tree.tokens[p.index].upos == "ADV" for p in event.participants)
