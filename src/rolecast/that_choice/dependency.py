"""Complement clauses in Universal Dependencies trees with Penn Treebank tags."""

from collections.abc import Iterator
from itertools import pairwise

from rolecast.core.sentence import ROOT, Sentence, Token
from rolecast.english.verb_classes import BARE_INFINITIVE
from rolecast.that_choice.clause import Clause, Found, assemble
from rolecast.that_choice.site import FINITE, QUOTES, Span

_COMPLEMENTS = ("ccomp", "csubj", "csubj:pass")
_OUTER = ("nsubj:outer", "csubj:outer")
RELATIONS = _COMPLEMENTS + _OUTER  # a sentence with none of these has no clause
SUBJECTS = ("nsubj", "csubj", "expl")
_BARE_INFINITIVE = BARE_INFINITIVE - {"feel", "notice"} | {"help"}  # "heard the clock strike"
_OWN_CLAUSE = ("advcl", "acl", "csubj", "parataxis", "conj")


def find(sentence: Sentence) -> list[Clause]:
    if not any(token.deprel in RELATIONS for token in sentence.tokens):
        return []
    return assemble(sentence, _Tree(sentence).candidates())


def _descendants(children: list[list[int]], head: int) -> list[int]:
    found = [head]
    for index in found:
        found += children[index]
    return found


def span(children: list[list[int]], head: int) -> Span:
    """From the first word of a head's subtree to its last."""
    found = _descendants(children, head)
    return min(found), max(found) + 1


def _is_question_word(token: Token) -> bool:
    return token.xpos.startswith("W") and token.form.lower() != "that"


class _Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.tokens, self.children = sentence.tokens, sentence.children()

    def under(self, head: int, *relations: str) -> list[int]:
        return [child for child in self.children[head] if self.tokens[child].deprel.startswith(relations)]

    def candidates(self) -> Iterator[Found]:
        with_outer = {token.head for token in self.tokens if token.deprel in _OUTER}
        for head, token in enumerate(self.tokens):
            matrix = token.head
            if token.deprel in _COMPLEMENTS and matrix is not None and ROOT < matrix < head:
                matrix = self.nearest_conjunct(matrix, head)
                copulas = [c for c in self.under(matrix, "cop") if c < matrix]
                adjectives = [c for c in self.under(matrix, "xcomp") if matrix < c < head]
                if adjectives and self.tokens[adjectives[-1]].xpos.startswith("JJ"):  # "made it clear that"
                    yield from self.coordination(adjectives[-1], matrix, head)
                elif self.tokens[matrix].xpos.startswith(("VB", "JJ")):
                    yield from self.coordination(matrix, matrix, head)
                elif token.deprel != "ccomp" and copulas:  # "It is a pity that"
                    yield from self.coordination(copulas[-1], matrix, head)
            # "The trouble is that he left": the inner clause's head carries the outer subject and copula too.
            for outer in self.under(head, *_OUTER)[:1] if head in with_outer else ():
                for copula in [c for c in self.under(head, "cop") if outer < c < head][:1]:
                    yield from self.coordination(copula, head, head)

    def nearest_conjunct(self, matrix: int, head: int) -> int:
        """In "hoped and believed that", trees hang the clause on either verb. It is the second that it follows."""
        for conjunct in reversed(self.under(matrix, "conj")):
            if matrix < conjunct < span(self.children, head)[0]:
                takes_clause = self.tokens[conjunct].xpos.startswith(("VB", "JJ"))
                return conjunct if takes_clause and not self.under(conjunct, "obj", "ccomp", "xcomp") else matrix
        return matrix

    def coordination(self, verb: int, matrix: int, head: int) -> Iterator[Found]:
        """The clause at `head`, then each conjunct that has a *that* of its own."""
        later = [c for c in self.under(head, "conj") if c > head and self.marker(c, head) is not None]
        stops = [span(self.children, conjunct)[0] for conjunct in later] + [len(self.tokens)]
        for conjunct, stop in zip([head, *later], stops, strict=True):
            if found := self.clause(verb, matrix, conjunct, stop):
                yield found

    def marker(self, head: int, after: int) -> int | None:
        marks = [c for c in self.under(head, "mark") if after < c < head]
        return marks[0] if marks and self.tokens[marks[0]].form.lower() == "that" else None

    def clause(self, verb: int, matrix: int, head: int, limit: int) -> Found | None:
        tokens, inside = self.tokens, set(_descendants(self.children, head))
        # A word extracted from the clause hangs under it but lies outside it.
        first = head
        while first - 1 > verb and (first - 1 in inside or tokens[first - 1].deprel == "punct"):
            first -= 1
        while first < head and tokens[first].deprel in ("punct", "cc"):
            first += 1
        dependents = [c for c in self.children[head] if c >= first]
        outer = [c for c in dependents if tokens[c].deprel in _OUTER]
        if outer:  # this clause is itself "X is Y", and what follows its copula belongs to Y
            copula = next((c for c in dependents if tokens[c].deprel == "cop" and c > outer[0]), head)
            dependents = [c for c in dependents if c <= copula]
        marker = self.marker(head, first - 1)
        marker = marker if marker in dependents else None
        subjects = [c for c in dependents if tokens[c].deprel.startswith(SUBJECTS)]
        verbs = [c for c in dependents if tokens[c].deprel.startswith(("aux", "cop"))]
        tensed = min([*verbs, head] if tokens[head].xpos.startswith(("VB", "MD")) else verbs, default=None)
        others = [c for c in dependents if tokens[c].deprel == "mark" and tokens[c].form.lower() != "that"]
        if tensed is None or any(c < tensed and (marker is None or tokens[c].xpos == "TO") for c in others):
            return None
        subjunctive = tokens[tensed].xpos == "VB" and bool(subjects) and subjects[0] < tensed
        subjunctive &= marker is not None or tokens[verb].lemma not in _BARE_INFINITIVE
        if tokens[tensed].xpos not in FINITE and not subjunctive:
            return None
        if marker is None and not self.declarative(head, first, tensed, subjects):
            return None
        if marker is None:
            gap = tokens[verb + 1 : first + 1]
            if sum(token.form in QUOTES and token.xpos != "POS" for token in gap[:-2]) % 2:  # inside a quotation
                return None
            if any(map(_is_question_word, gap[:-1][:2])):  # the clause is part of a question
                return None
            marker = self.stray_marker(verb, first)
        if not self.is_complement(verb, matrix, first, marker, bool(subjects)):
            return None
        stop = min(limit, max(inside) + 1)
        subject = span(self.children, subjects[0]) if subjects else None
        lemma = "be" if tokens[verb].deprel == "cop" else tokens[verb].lemma or tokens[verb].form
        return Found(verb, lemma, marker, (first, stop), subject, self.matrix_subject(verb, matrix), head=head)

    def is_complement(self, verb: int, matrix: int, first: int, marker: int | None, has_subject: bool) -> bool:
        """Not a result ("so well that"), nor what a parser has run on from another sentence or cut off its subject."""
        gap = self.tokens[verb + 1 : first]
        if marker is not None:
            pairs = ((one.form.lower(), two.xpos) for one, two in pairwise(gap))
            return not any(
                (word == "so" and tag in ("JJ", "RB")) or (word, tag) == ("such", "DT") for word, tag in pairs
            )
        if any(token.xpos == "." for token in gap) or (gap and gap[-1].xpos in FINITE):
            return False
        # Without a subject it needs one that has been extracted: "Who do you think left?", "the man I think left".
        question = any(token.xpos.startswith("W") for token in self.tokens[:verb])
        return has_subject or (not gap and (question or self.tokens[matrix].deprel.endswith("relcl")))

    def stray_marker(self, verb: int, first: int) -> int | None:
        """A parser may hang the complementizer on another word, and the clause must not then pass for a bare one."""
        for index in range(verb + 1, first + 1):
            token = self.tokens[index]
            if token.xpos in FINITE:
                break
            above = index if token.head is None else token.head
            if index < above < first and self.tokens[above].deprel == "parataxis":  # "(not that I mind)"
                break
            if token.form.lower() == "that" and (token.deprel == "mark" or (token.xpos == "IN" and index < first)):
                return index
        return None

    def declarative(self, head: int, first: int, tensed: int, subjects: list[int]) -> bool:
        """Not a question or exclamation, direct or embedded, nor speech that opens with an interjection."""
        tokens = self.tokens
        quotative = tokens[first - 1].form == "like" and not tokens[first - 1].xpos.startswith("VB")  # "I was like"
        if quotative or tokens[first].xpos == "UH" or (first == tensed and subjects):
            return False
        for index in range(first, min(first + 3, tensed)):
            opens_subject = any(c < tensed for c in self.under(index, "acl:relcl", "advcl:relcl"))  # "what I saw is"
            if not tokens[index].xpos.startswith("W") or opens_subject:
                continue
            above: int | None = index
            while above is not None and above not in (ROOT, head):
                if tokens[above].deprel.startswith(_OWN_CLAUSE):
                    break
                above = tokens[above].head
            else:
                return False
        return True

    def matrix_subject(self, verb: int, matrix: int) -> Span | None:
        while not (subjects := [c for c in self.under(matrix, *SUBJECTS) if c < verb]):
            token = self.tokens[matrix]
            shares = token.deprel == "conj" or (token.deprel == "xcomp" and token.upos == "ADJ")
            if not shares or token.head is None or token.head == ROOT:
                return None
            matrix = token.head
        return span(self.children, subjects[-1])
