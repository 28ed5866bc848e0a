"""From a word and its dependents to a binary phrase. Dependents join from the inside out, in layers."""

from collections.abc import Callable
from itertools import accumulate

from rolecast.categorial.bank import notation
from rolecast.categorial.bank.notation import BACKWARD, FORWARD
from rolecast.categorial.conversion.categories import category_of, has_inverted_subject, is_argument
from rolecast.categorial.conversion.phrases import (
    Changed,
    Coordination,
    Lacking,
    Marks,
    Phrase,
    Token,
    WithAdjunct,
    WithArgument,
    WithGap,
    WithLoosePiece,
    WithTopic,
)
from rolecast.categorial.conversion.words import (
    ADJECTIVE,
    COMPLEMENTS,
    DETERMINING,
    NOUN,
    POSSESSIVE,
    PRONOUN_TAGS,
    SUBJECTS,
    VERB,
    WH,
    Word,
)
from rolecast.english.frames import NEGATIONS, REPORTING
from rolecast.english.times import MONTHS

# The layers of a phrase, innermost first
NAME, COMPLEMENT, PREMODIFIER, INNER_CONJUNCT, SPECIFIER, OUTER_MODIFIER, OUTER_CONJUNCT, PERIPHERY = range(8)

_UNGRAMMATICAL = frozenset({"dep", "reparandum", "orphan"})
_SIDE_BY_SIDE = frozenset({"appos", "parataxis", "list"})
_PERIPHERAL = frozenset({"cc", "cc:preconj", "parataxis", "list", "discourse", "vocative"})
_ATTRIBUTIVE = frozenset({"amod", "compound", "nummod", "flat", "fixed", "compound:prt"})
_UNDER_DETERMINER = _ATTRIBUTIVE | {"nmod:unmarked", "obl:unmarked", "dep", "reparandum"}

Layer = Callable[[Word], int]


class Builder:
    def __init__(self, marks: Marks) -> None:
        self.marks = marks

    def argument(self, word: Word) -> tuple[Phrase, str]:
        """A word's phrase, and the category by which a head asks for it."""
        category = category_of(word)
        phrase = self.phrase(word, bare=category != "NP")
        if word.relation == "advcl:relcl":
            return self.adjunct(word), "NP\\NP"
        if word.lacks:
            return Lacking(phrase), notation.functor(category, FORWARD, word.lacks)
        if category == "S[ng]\\NP" and word.relation in SUBJECTS:
            return Changed(phrase, category), "NP"
        return phrase, category

    def adjunct(self, word: Word) -> Phrase:
        """A clause modifies by a change of type. Any other phrase's head takes the modifier's category itself."""
        if not _is_clausal(word):
            return self.phrase(word, bare=True)
        category = category_of(word)
        phrase = self.phrase(word)
        if word.relation == "parataxis" and category == "S[dcl]" and _introduces_host(word):
            word.gap = word.lacks = "S[dcl]"  # "The plan, she said, is sound"
            phrase = self.phrase(word)
        if word.lacks:
            return Changed(Lacking(phrase), notation.functor(category, FORWARD, word.lacks))
        return Changed(phrase, category)

    def phrase(self, word: Word, bare: bool = False) -> Phrase:
        """With `bare`, a noun that has no determiner is not changed from N to NP."""
        if word.kind == NOUN:
            return self._noun_phrase(word, bare)
        phrase: Phrase = Token(word.index)
        if not word.children:
            return WithGap(phrase, word.gap) if word.gap else phrase
        phrase, layers = self._name(word, _layers(word, _layer))
        inverted = _inverted_phrase(word)
        if word.gap and word.gap_after.head is not word:
            phrase = WithGap(phrase, word.gap)
        has_subject = False
        for _, (child, *conjuncts) in layers:
            if child.relation == "conj":
                first_category = category_of(word)
                if _has_left_subject(word) and not has_subject:
                    first_category += "\\NP"
                phrase = self._coordination(phrase, first_category, [child, *conjuncts], _is_modifying(word))
            elif child.relation == "topic":
                phrase = WithTopic(*self.argument(child), phrase)
            elif child is inverted or (is_argument(child) and not _is_attributive_measure(child)):
                phrase = WithArgument(phrase, _slash(child), *self.argument(child))
                has_subject |= child.relation in SUBJECTS
            else:
                phrase = self._with_other(phrase, child, category_of(word))
            if word.gap and word.gap_after in (child, *conjuncts):
                phrase = WithGap(phrase, word.gap)
        return phrase

    def _noun_phrase(self, noun: Word, bare: bool) -> Phrase:
        needs_change = not bare and noun.tag not in PRONOUN_TAGS
        if not noun.children:
            return Changed(Token(noun.index), "N") if needs_change else Token(noun.index)
        phrase, layers = self._name(noun, _layers(noun, _noun_layer))
        determiner = _determiner(noun)
        is_complete = False  # it has become an NP
        for layer, (child, *conjuncts) in layers:
            if determiner and child is determiner:
                phrase = WithArgument(self.phrase(child, bare=True), FORWARD, phrase, "N", determines=True)
                is_complete = True
                continue
            if layer > SPECIFIER and not is_complete:
                phrase, is_complete = Changed(phrase, "N") if needs_change else phrase, True
            if child.relation == "conj":
                same = not is_complete or (bare and not noun.category.startswith("NP"))
                phrase = self._coordination(phrase, "NP", [child, *conjuncts], same)
            elif layer == COMPLEMENT or child.relation in SUBJECTS or child.relation in COMPLEMENTS:
                if child.relation in _ATTRIBUTIVE or child.relation == "nmod:unmarked":
                    child.category, child.kind = "N[num]", NOUN
                phrase = WithArgument(phrase, _slash(child), *self.argument(child))
            else:
                phrase = self._with_other(phrase, child, "N" if bare else "NP")
        return Changed(phrase, "N") if needs_change and not is_complete else phrase

    def _name(self, word: Word, layers: list[tuple[int, Word]]) -> tuple[Phrase, list[tuple[int, list[Word]]]]:
        """The word with the rest of its name, whose last word is the head; and the other layers, conjuncts together."""
        parts: list[Phrase] = [Token(word.index)]
        rest: list[tuple[int, list[Word]]] = []
        for layer, child in layers:
            if layer == NAME:
                parts.append(self.phrase(child, bare=True))
            elif child.relation == "conj" and rest and rest[-1][0] == layer and rest[-1][1][0].relation == "conj":
                rest[-1][1].append(child)
            else:
                rest.append((layer, [child]))
        phrase = parts.pop()
        for part in reversed(parts):
            phrase = WithAdjunct(phrase, FORWARD, part)
        return phrase, rest

    def _coordination(self, first: Phrase, category: str, conjuncts: list[Word], same: bool) -> Phrase:
        """Right-branching. With `same`, each conjunct takes whatever category the first is given."""
        second, *others = conjuncts
        conjunction = _conjunction(second)
        if _is_modifying(second) and not _is_clausal(second.head):
            phrase, conjunct_category = self.adjunct(second), category
        elif same and not _is_clausal(second):
            phrase, conjunct_category = self.phrase(second, bare=True), category
        else:
            phrase, conjunct_category = self.argument(second)
        if others:
            phrase = self._coordination(phrase, conjunct_category, others, same)
        link = self.phrase(conjunction, bare=True) if conjunction else self._mark_before(second, (";", ",", ":", "."))
        if link is None and second.lemma.startswith("etc") and not others:
            return WithAdjunct(first, BACKWARD, self.phrase(second, bare=True))
        if link is None:
            return WithLoosePiece(first, phrase, conjunct_category)
        return Coordination(first, link, phrase, "" if conjunct_category == category else conjunct_category)

    def _with_other(self, head: Phrase, word: Word, category: str) -> Phrase:
        """With a dependent that is neither an argument nor a conjunct."""
        slash = FORWARD if word.index < word.head.index else BACKWARD
        if slash == BACKWARD and _is_question_tag(word):
            return WithAdjunct(head, slash, self.phrase(word))
        if slash == BACKWARD and (word.relation in _SIDE_BY_SIDE or _is_aside(word)):
            opener = self._mark_before(word, ("LRB", ":"))
            if opener is not None:  # a bracket, colon or dash makes any phrase a modifier
                return WithAdjunct(head, slash, WithArgument(Token(opener), FORWARD, *self.argument(word)))
            separator = self._mark_before(word, (";", ",", "."))
            if separator is not None and word.relation in _SIDE_BY_SIDE and not _introduces_host(word):
                phrase, conjunct_category = self.argument(word)
                if conjunct_category == category or word.relation != "appos":
                    return Coordination(
                        head, separator, phrase, "" if conjunct_category == category else conjunct_category
                    )
        if word.relation in _UNGRAMMATICAL:
            return WithLoosePiece(head, *self.argument(word))
        sentential = slash == FORWARD and word.head.relation == "root" and not word.head.child_in(SUBJECTS)
        sentential = sentential and word.head.kind == VERB and (word.relation != "advmod" or self._has_comma(word))
        return WithAdjunct(head, slash, self.adjunct(word), sentential)

    def _mark_before(self, word: Word, categories: tuple[str, ...]) -> int | None:
        """The position of one of these marks, among those just before a word's phrase."""
        index = word.first - 1
        while index >= 0 and self.marks[index]:
            if self.marks[index] in categories:
                return index
            index -= 1
        return None

    def _has_comma(self, word: Word) -> bool:
        return self.marks[word.index + 1] == ","


def _slash(argument: Word) -> str:
    return FORWARD if argument.index > argument.head.index else BACKWARD


def _layers(word: Word, layer_of: Layer) -> list[tuple[int, Word]]:
    """The dependents in the order in which they join. None joins before one that is nearer on its side."""
    conjunction = _conjunction(word)
    right = [child for child in word.children if child.index > word.index]
    left = [child for child in reversed(word.children) if child.index < word.index and child is not conjunction]
    layered = [pair for side in (right, left) for pair in zip(accumulate(map(layer_of, side), max), side, strict=True)]
    return sorted(layered, key=lambda pair: pair[0])


def _conjunction(word: Word) -> Word | None:
    """The "and" that opens a conjunct."""
    first = word.children[0] if word.relation == "conj" and word.children else None
    return first if first and first.relation == "cc" and first.index < word.index else None


def _layer(child: Word) -> int:
    """For the dependent of any word but a noun."""
    relation, head = child.relation, child.head
    if relation == "conj":
        return OUTER_CONJUNCT if child.child_in(SUBJECTS) or child.kind == WH or head.kind == WH else INNER_CONJUNCT
    if relation in ("body", "piped"):
        return SPECIFIER if relation == "body" else PREMODIFIER
    if child.index > head.index:
        is_last = child is head.children[-1] or relation in ("parataxis", "list")
        if relation in _PERIPHERAL and is_last and not (head.gap or head.lacks):
            return OUTER_CONJUNCT
        return NAME if relation in ("flat", "fixed") else COMPLEMENT
    if relation in SUBJECTS:
        return SPECIFIER
    if relation == "cc:preconj":
        return INNER_CONJUNCT
    return PERIPHERY if relation == "cc" or head.kind == WH else PREMODIFIER


def _noun_layer(child: Word) -> int:
    relation, noun = child.relation, child.head
    if child.index < noun.index:
        determiner = _determiner(noun)
        if child is determiner:
            return SPECIFIER
        if (determiner and child.index > determiner.index) or (not determiner and relation in _UNDER_DETERMINER):
            return PREMODIFIER
        if relation == "advmod" and not determiner and noun.tag in ("CD", "$"):
            return PREMODIFIER
        return PERIPHERY if relation in _PERIPHERAL else OUTER_MODIFIER
    if child.tag == "CD" and relation in ("nummod", "nmod:unmarked", "compound", "flat") and _takes_number(noun, child):
        return COMPLEMENT
    if relation in ("flat", "fixed", "nummod", "compound"):
        return NAME
    if relation == "conj":
        return INNER_CONJUNCT if _shares_determiner(child) else OUTER_CONJUNCT
    if relation == "pobj" or (relation in ("acl", "ccomp") and category_of(child) in ("S[em]", "S[bem]")):
        return COMPLEMENT
    if relation == "acl:relcl" and noun.relation.endswith(":unmarked") and category_of(child) == "S[dcl]":
        return COMPLEMENT  # "every time she calls"
    if relation == "acl" and child.tag == "TO" and not child.lacks and noun.tag not in PRONOUN_TAGS:
        return INNER_CONJUNCT
    return OUTER_CONJUNCT if relation in _PERIPHERAL else OUTER_MODIFIER


def _takes_number(noun: Word, number: Word) -> bool:
    """ "$ 5" and "May 5"."""
    is_day = noun.lemma in MONTHS and len(number.form) <= 2 and number.index == noun.index + 1
    return noun.tag == "$" or is_day


def _determiner(noun: Word) -> Word | None:
    for child in reversed(noun.children):
        if child.relation in DETERMINING and child.index < noun.index:
            return child
    return None


def _shares_determiner(conjunct: Word) -> bool:
    """As in "the cats and dogs". Two bare nouns are also joined before they become an NP."""
    first = conjunct.head
    nouns = [first, *(child for child in first.children if child.relation == "conj")]
    if any(noun.kind != NOUN or noun.tag in PRONOUN_TAGS for noun in nouns) or any(map(_determiner, nouns[1:])):
        return False
    if _determiner(first):
        return all(noun.tag.startswith("NNP") == first.tag.startswith("NNP") for noun in nouns)
    return all(child.relation in ("cc", "conj") for noun in nouns for child in noun.children)


def _has_left_subject(word: Word) -> bool:
    subject = word.child_in(SUBJECTS)
    return word.kind == VERB and subject is not None and subject.index < word.index


def _inverted_phrase(verb: Word) -> Word | None:
    """What stands in the subject's place in "Here comes the bus"."""
    subject = verb.child_in(SUBJECTS)
    if verb.kind != VERB or subject is None or subject.index < verb.index:
        return None
    if has_inverted_subject(verb) and category_of(verb) != "S[dcl]":
        return None
    before = [child for child in verb.children if child.index < verb.index]
    if not before or before[-1].relation not in ("advmod", "obl") or verb.child("vp", "ccomp"):
        return None
    if before[-1].form in ("here", "there"):
        before[-1].category = "NP"
    return before[-1]


def _is_modifying(word: Word) -> bool:
    """Whether a word, or the first conjunct if it is a later one, heads an adjunct."""
    first = word.head if word.relation == "conj" else word
    if first.relation in ("root", "conj", "topic", *_SIDE_BY_SIDE, *_UNGRAMMATICAL) or first.kind == NOUN:
        return False
    if first.head.kind != NOUN:
        return not is_argument(first)
    return first.relation in _ATTRIBUTIVE if first.index < first.head.index else _noun_layer(first) != COMPLEMENT


def _is_clausal(word: Word) -> bool:
    """Whether it modifies as a clause does: a verb or a predicative adjective, but not one before its noun."""
    first = word.head if word.relation == "conj" else word
    if first.relation in _ATTRIBUTIVE and first.index < first.head.index:
        return False
    if word.kind == ADJECTIVE:
        return first.relation in ("acl", "advcl", "amod", "appos") and word.form != "else"
    return word.kind == VERB and first.relation not in ("discourse", "advmod", "cc", "flat", "fixed")


def _is_attributive_measure(word: Word) -> bool:
    """ "Year" in "a ten-year-old car", which is a modifier; in "ten years old" it is an argument."""
    adjective = word.head
    is_attributive = adjective.relation in ("amod", "compound") and adjective.index < adjective.head.index
    return is_attributive and word.relation.endswith(":unmarked")


def _is_aside(word: Word) -> bool:
    """Whether it needs a bracket or the like before it to be a modifier."""
    return word.kind in (NOUN, POSSESSIVE) or word.relation == "dep"


def _is_question_tag(verb: Word) -> bool:
    """As in "She left, didn't she?"."""
    is_bare = all(child.relation == "nsubj" or child.form in NEGATIONS for child in verb.children)
    return verb.relation == "parataxis" and verb.kind == VERB and is_bare and has_inverted_subject(verb)


def _introduces_host(verb: Word) -> bool:
    """Whether a parenthetical such as "she said" or "I think" has the clause around it for its complement."""
    if verb.kind != VERB or verb.relation != "parataxis" or (verb.gap and verb.gap != "S[dcl]"):
        return False
    return category_of(verb) == "S[dcl]" and not verb.child_in(COMPLEMENTS) and verb.lemma in REPORTING
