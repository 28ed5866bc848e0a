"""The logical form of a derivation, and the entries and rules that build it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from rolecast.categorial.bank import notation, steps
from rolecast.categorial.bank.constituent import GLUE_RULE, Constituent, Derived
from rolecast.categorial.bank.heads import OWN, subject_of
from rolecast.categorial.bank.notation import (
    BACKWARD,
    CONJUNCT,
    FORWARD,
    PUNCTUATION,
    atoms,
    featureless,
    functor,
    split,
)
from rolecast.categorial.hierarchy import Types
from rolecast.ccg import layout
from rolecast.ccg.extraction import entries
from rolecast.ccg.extraction.entries import NONE, Entry, Head
from rolecast.ccg.hypertagger.graph import MODIFIER, PUNCTUATION_MARK
from rolecast.ccg.sign import EP, HEAD, Meaning, Term
from rolecast.core.sentence import Token
from rolecast.english import inflections
from rolecast.english.frames import CASE_MARKERS, CONTROL_ACROSS_OBJECT, PLACING
from rolecast.formats.hlds import Form, walk

RELATION_ORDER = ("Det", "Arg0", "Arg1", "Arg2", "Arg3", "First", "Next", "*", "Mod", "GenRel", "Punct")
_EMPTY = {
    "that": ("S[em]/S[dcl]", "S[bem]/S[b]", "(NP\\NP)/(S[dcl]\\NP)", "(NP\\NP)/(S[dcl]/NP)", "(NP\\NP)/S[dcl]"),
    "to": ("(S[to]\\NP)/(S[b]\\NP)",),
    "for": ("(S[for]/(S[to]\\NP))/NP",),
    "it": ("NP[expl]",),
    "there": ("NP[thr]",),
}
_CASE_MARKING = ("PP/NP", "PP/(S[ng]\\NP)")
_TYPES = Types({})


@dataclass(eq=False)
class Use:
    """One use of an entry or rule. Its variable `v` is the sentence's variable `base + v`."""

    entry: Entry
    base: int
    position: int | None  # of its word; a rule has none
    word: str = ""
    stem: str = ""
    tag: str = ""
    node: str = ""  # in the form: its own, or the clause that it makes a modifier of


@dataclass
class Analysis:
    words: list[str]  # with a capital letter only where the word would have one inside a sentence
    form: Form
    uses: list[Use]
    is_sound: bool  # there is no glue, so these entries derive this form


class _Sign(NamedTuple):
    category: str
    slots: list[tuple[int, int]]  # each atom's index and self
    source: Use | None  # the entry that gave the category its slashes
    head: Head | None = None  # for a conjunction, whose category doesn't show it


def analyse(derived: Derived) -> Analysis:
    return _Composer(derived).analysis()


def _lowered(tokens: list[Token]) -> list[str]:
    words = ["_".join(token.form.split()) for token in tokens]
    first = next((place for place, word in enumerate(words) if word[:1].isalnum()), 0)
    if not tokens[first].xpos.startswith("NNP") and words[first] != "I" and words[first].istitle():
        words[first] = words[first].lower()
    return words


def _plain(category: str) -> str:
    return category.removesuffix(CONJUNCT).replace("[nb]", "")


def _is_mark(part: Constituent) -> bool:
    return not part.children and part.category in PUNCTUATION


class _Composer:
    """Runs a derivation, unifying the variables of the atoms that each step matches."""

    def __init__(self, derived: Derived) -> None:
        self.root, self.tokens = derived.root, derived.sentence.tokens
        self.words = _lowered(self.tokens)
        self.uses: list[Use] = []
        self.same: list[int] = []  # for each variable, one that it has been unified with, or itself
        self.is_sound = not derived.glue

    def analysis(self) -> Analysis:
        self._sign(self.root)
        self._empty_case_markers()
        terms = {
            self._find(use.base): Term(HEAD, use.position or 0, "") for use in self.uses if use.entry.has_predicate
        }
        self.is_sound &= len(terms) == sum(use.entry.has_predicate for use in self.uses)
        predications: list[EP] = []
        for use in self.uses:
            self._drop_unbound(use, terms)
            links = [
                (terms[self._find(use.base + a)], name, terms[self._find(use.base + b)])
                for a, name, b in use.entry.predications
            ]
            if use.entry.has_predicate:
                head_term = terms[self._find(use.base)]
                predications += [
                    (head_term, "", use.stem),
                    *((head_term, name, value) for name, value in use.entry.features),
                ]
                use.node = f"w{head_term.position}"
            elif links:
                use.node = f"w{links[0][2].position}"
            predications += links
        form = layout.tree(Meaning((), tuple(predications)), self._top(predications), _TYPES, RELATION_ORDER)
        is_named = {use.node for use in self.uses} <= {"", *(node.id for node in walk(form))}
        return Analysis(self.words, form, self.uses, self.is_sound and is_named and len(form) == 1)

    @staticmethod
    def _top(predications: list[EP]) -> Term | None:
        """The first node that reaches the most others, even if one leads back to it, as to a question's wh-word."""
        targets: dict[Term, list[Term]] = {}
        for head, _, value in predications:
            targets.setdefault(head, []).extend([value] if isinstance(value, Term) else [])
        governed = {value for values in targets.values() for value in values}

        def reach(term: Term) -> int:
            found = [term]
            for each in found:
                found += [value for value in dict.fromkeys(targets[each]) if value not in found]
            return len(found)

        return max(sorted([term for term in targets if term not in governed] or targets), key=reach, default=None)

    def _find(self, variable: int) -> int:
        while self.same[variable] != variable:
            variable = self.same[variable]
        return variable

    def _unify(self, first: int, second: int) -> None:
        if NONE not in (first, second):
            self.same[self._find(first)] = self._find(second)

    def _use(self, entry: Entry, position: int | None = None, head: Head | None = None) -> _Sign:
        use = Use(entry, len(self.same), position)
        if position is not None:
            use.word, use.tag = self.words[position], self.tokens[position].xpos
            use.stem = inflections.stem(use.word, use.tag, "/(S[pt]" in entry.category)
            if entry.has_predicate:
                mood = (("mood", "int"),) * (atoms(entry.category)[0] == ("S", "q") and not entry.copies)
                use.entry = entry._replace(features=inflections.FEATURES.get(use.tag, ()) + mood)
        self.uses.append(use)
        self.same += range(use.base, use.base + max(OWN, *entry.slots) + 1)
        slots = [NONE if variable == NONE else use.base + variable for variable in entry.slots]
        size = len(slots) // 2
        return _Sign(entry.category, list(zip(slots[:size], slots[size:], strict=True)), use, head)

    def _combine(self, primary: _Sign, secondary: _Sign, category: str) -> _Sign:
        """Application or composition: the primary's last atoms are the secondary's first."""
        size = len(atoms(split(primary.category)[2]))
        for (index, nominal), (other_index, other_nominal) in zip(primary.slots[-size:], secondary.slots, strict=False):
            self._unify(index, other_index)
            self._unify(nominal, other_nominal)
        modifies = notation.is_modifier(primary.category) and primary.head is None
        if modifies and len(secondary.slots) > size and primary.source:
            primary.source.entry = primary.source.entry._replace(composes=True)
        slots = primary.slots[:-size] + secondary.slots[size:]
        kept = secondary if modifies else primary
        return _Sign(category, slots, kept.source, secondary.head if modifies else None)

    def _sign(self, part: Constituent) -> _Sign:
        category = _plain(part.category)
        if not part.children:
            return self._word(category, part.start)
        if part.rule == GLUE_RULE or part.rule.endswith("Sx"):
            self.is_sound = False
            fitting = [sign for sign in map(self._sign, part.children) if notation.compatible(sign.category, category)]
            return fitting[0] if fitting else _Sign(category, [(NONE, NONE)] * len(atoms(category)), None)
        if len(part.children) == 1:
            return self._unary(self._sign(part.children[0]), category, part.rule)
        left, right = part.children
        if part.rule == steps.ABSORPTION:
            mark, host = (left, right) if _is_mark(left) and not _is_mark(right) else (right, left)
            return self._marked(self._sign(host), mark.start, FORWARD if mark is left else BACKWARD)
        if part.rule == steps.COORDINATION and part.category.endswith(CONJUNCT):
            second = self._sign(right)
            conjunction = self._conjunction(left, category, second.category)
            tail = self._combine(conjunction, second, functor(category, BACKWARD, category))
            return tail._replace(head=entries.conjunction_head(category, 2))
        if part.rule == steps.COORDINATION:
            return self._combine(self._sign(right), self._sign(left), category)
        return self._combinatory(left, right, part.rule.startswith(">"), category)

    def _word(self, category: str, position: int) -> _Sign:
        word = self.words[position].lower()
        if category in _EMPTY.get(word, ()):
            return self._use(entries.linker(category), position)
        subject_controls = inflections.stem(word, self.tokens[position].xpos) in CONTROL_ACROSS_OBJECT
        return self._use(entries.word(category, subject_controls), position)

    def _unary(self, child: _Sign, category: str, rule: str) -> _Sign:
        if category == child.category:
            return child
        if rule == steps.CHANGE:
            entry = entries.linker(functor(category, FORWARD, child.category), is_rule=True)
        else:
            entry = entries.raising(category, child.category)
        return self._combine(self._use(entry, head=Head()), child, category)

    def _combinatory(self, left: Constituent, right: Constituent, forward: bool, category: str) -> _Sign:
        """A comma between an adjunct and its head goes with the adjunct, which is the reason for it."""
        primary, secondary = (left, right) if forward else (right, left)
        sign = self._sign(primary)
        marks = []
        while notation.is_modifier(sign.category) and secondary.rule == steps.ABSORPTION:
            near, far = secondary.children if forward else secondary.children[::-1]
            if near.children or near.category not in (",", ":", ";"):
                break
            marks.append(near.start)
            secondary = far
        for position in marks:
            sign = self._marked(sign, position, BACKWARD if forward else FORWARD)
        return self._combine(sign, self._sign(secondary), category)

    def _marked(self, host: _Sign, position: int, slash: str, relation: str = PUNCTUATION_MARK) -> _Sign:
        """CCGbank absorbs punctuation by rule. Here each mark is a modifier, so that a form can ask for it."""
        modified = featureless(host.category) if host.head else notation.modified(host.category)
        entry = entries.modifier(modified, slash, relation, host.head or entries.head_of(modified))
        return self._combine(self._use(entry, position), host, host.category)

    def _conjunction(self, part: Constituent, first: str, second: str) -> _Sign:
        """In "as well as" or "and then", the other words modify the conjunction."""
        leaves = [each for each in part.walk() if not each.children]
        main = next((each.start for each in reversed(leaves) if each.category == "conj"), leaves[-1].start)
        copies = 3 if notation.compatible(first, second) else 2
        sign = self._use(entries.conjunction(first, second), main, entries.conjunction_head(first, copies))
        for position in reversed(range(part.start, main)):
            sign = self._marked(sign, position, FORWARD, MODIFIER)
        for position in range(main + 1, part.stop):
            sign = self._marked(sign, position, BACKWARD, MODIFIER)
        return sign

    def _empty_case_markers(self) -> None:
        """A preposition that one verb or adjective selects has no node. The verb's category names it instead."""
        mentions = Counter(
            self._find(use.base + variable)
            for use in self.uses
            for a, _, b in use.entry.predications
            for variable in (a, b)
        )
        markers = {
            self._find(use.base): use
            for use in self.uses
            if use.entry.category in _CASE_MARKING and use.word in CASE_MARKERS and mentions[self._find(use.base)] == 2
        }
        for use in self.uses if markers else ():
            if not use.entry.has_predicate or use.stem in PLACING or subject_of(use.entry.category) is None:
                continue
            for number, (head, _, value) in enumerate(use.entry.predications):
                if marker := markers.pop(self._find(use.base + value), None):
                    self._unify(marker.base, marker.base + marker.entry.predications[0][2])
                    marker.entry = entries.linker(entries.with_feature(marker.entry.category, 0, marker.word))
                    predications = list(use.entry.predications)
                    predications[number] = head, CASE_MARKERS[marker.word], value
                    category = entries.with_feature(use.entry.category, use.entry.slots.index(value), marker.word)
                    use.entry = use.entry._replace(category=category, predications=tuple(predications))

    def _drop_unbound(self, use: Use, terms: dict[int, Term]) -> None:
        """A role that no word fills is left out, and its atom must then stand for nothing."""
        entry = use.entry
        unbound = {v for a, _, b in entry.predications for v in (a, b) if self._find(use.base + v) not in terms}
        if unbound:
            predications = tuple(each for each in entry.predications if unbound.isdisjoint((each[0], each[2])))
            slots = tuple(NONE if variable in unbound else variable for variable in entry.slots)
            use.entry = entry._replace(slots=slots, predications=predications)
