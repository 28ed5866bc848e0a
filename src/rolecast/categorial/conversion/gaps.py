"""Extraction: questions, relatives, topics and "easy to please". Each leaves a gap, which its clause then lacks."""

from rolecast.categorial.bank import notation
from rolecast.categorial.conversion.categories import category_of, has_inverted_subject
from rolecast.categorial.conversion.words import (
    ADJECTIVE,
    ADVERB,
    COMPLEMENTS,
    DETERMINING,
    FINITE,
    NOUN,
    POSSESSIVE,
    PREPOSITION,
    SUBJECTS,
    SUBORDINATOR,
    VERB,
    WH,
    Word,
)
from rolecast.english.frames import GAPLESS_NOUNS, QUANTITIES, TOUGH
from rolecast.english.pronouns import INDEFINITE_PRONOUNS
from rolecast.english.times import DATE_WORDS
from rolecast.english.verb_classes import RAISING

_WH_TAGS = frozenset({"WP", "WP$", "WDT", "WRB"})
_RELATIVES = ("acl:relcl", "advcl:relcl")
_PATHS = COMPLEMENTS | {"obl", "nmod", "advcl", "acl", "obl:agent"}  # what a phrase may be extracted through
_FRONTED = COMPLEMENTS | SUBJECTS | {"advmod", "obl", "obl:unmarked", "obl:agent", "nmod", "mark"}
_MAIN_CLAUSES = ("root", "parataxis", "list", "appos")


def mark_extractions(words: list[Word]) -> None:
    for word in words:
        if word.tag in _WH_TAGS and word.kind not in (SUBORDINATOR, WH):
            _wh_word(word)
    for word in words:
        if word.relation in COMPLEMENTS and word.index < word.head.index:
            _fronted_complement(word)
        elif word.relation in _RELATIVES and word.kind in (VERB, SUBORDINATOR):
            _relative_without_pronoun(word)
        elif word.tag == "TO" and word.kind == VERB:
            _infinitive(word)


def _wh_word(wh: Word) -> None:
    """It becomes the head: it takes the rest of its own phrase, any preposition before it, and then the clause."""
    clause = wh.child(*_RELATIVES, "acl", "advcl")
    if (
        clause
        and clause.kind == VERB
        and clause.index > wh.index
        and (clause.relation in _RELATIVES or _opens(wh, clause))
    ):
        _free_relative(wh, clause)
        return
    rest = _rest_of_phrase(wh)
    core = phrase = rest[-1] if rest else wh
    while phrase.relation in ("pobj", "nmod") and 0 <= phrase.head.index < phrase.index:  # "some of which"
        phrase = phrase.head
    host = phrase.head
    if host.index < phrase.index or phrase.relation not in _FRONTED or host.kind in (NOUN, POSSESSIVE, WH):
        return
    clause = _clause_above(phrase)
    if clause.kind == PREPOSITION or clause.lacks:
        return
    if phrase.relation in COMPLEMENTS:
        adverb = {"where": "PP", "when": "PP", "how": notation.ADJECTIVE}.get(wh.form) if phrase is wh else None
        _open_gap(host, clause, adverb if adverb and phrase.relation == "pred" else _gap_category(phrase))
    elif phrase.relation in SUBJECTS and clause is not host:  # "Who do you think left?"
        _open_gap(host.head, clause, "NP", after=host)

    taken = [child for child in clause.children if child.index < phrase.index and child is not phrase]
    wh_children = [child for child in clause.children if child.index > clause.index and _is_above_wh(child)]
    taken += [child for child in clause.children if wh_children and child.index >= wh_children[0].index]
    if phrase is not core:
        core.head.gap = phrase.lacks = "NP"
        phrase.category = "NP\\NP" if phrase.kind == PREPOSITION and clause.relation in _RELATIVES else ""
    wh.replace(clause, "body", taken)
    for word in rest:
        word.attach(wh, "rest")
        word.category = "N" if word.kind == NOUN else "NP/N" if word is not core else notation.ADJECTIVE
        if word.category == "N" and word.form in QUANTITIES:  # "how much" without a noun
            word.category, word.tag = "NP", "DT"
    if phrase is not core:
        phrase.attach(wh, "piped")
    if wh.relation == "parataxis" and wh.form == "which" and not rest:
        wh.relation = "advcl"
    first = wh.head if wh.relation == "conj" else wh
    is_question = has_inverted_subject(clause) or first.relation in _MAIN_CLAUSES
    wh.kind, wh.category = WH, "S[wq]" if is_question else "S[qem]"


def _opens(wh: Word, clause: Word) -> bool:
    """As in "how to cook", where a parser may hang the infinitive under the wh-word."""
    return clause.tag == "TO" and clause.index == wh.index + 1


def _is_above_wh(child: Word) -> bool:
    """A conjunct with a wh-word of its own, or another sentence."""
    if child.relation != "conj":
        return child.relation == "parataxis"
    words = sorted((word for word in child.descendants() if word.relation != "cc"), key=lambda word: word.index)
    return any(word.tag in _WH_TAGS for word in words[:2]) or has_inverted_subject(child)


def _gap_category(phrase: Word) -> str:
    return "NP" if phrase.kind == ADVERB and phrase.tag == "WRB" else category_of(phrase)


def _rest_of_phrase(wh: Word) -> list[Word]:
    """ "Book" in "which book"; "old" in "how old"; "many" and "books" in "how many books"."""
    head = wh.head
    if wh.relation in DETERMINING and head.index > wh.index:
        return [head]
    if wh.form in ("how", "however") and head.index > wh.index and head.kind != VERB and head.index - wh.index < 3:
        return [head, head.head] if head.relation == "amod" and head.head.index > head.index else [head]
    return []


def _clause_above(phrase: Word) -> Word:
    """The highest word that a fronted phrase has moved past."""
    clause = phrase.head
    while clause.relation in _PATHS and phrase.index < clause.head.index < clause.index:
        clause = clause.head
    return clause


def _open_gap(host: Word, clause: Word, category: str, after: Word | None = None) -> None:
    host.gap = clause.lacks = category
    for child in host.children:
        shares_gap = child.relation == "conj" and child.kind == VERB and not child.child_in(COMPLEMENTS | SUBJECTS)
        if child.index > host.index and (child.relation in ("nsubj", "iobj") or shares_gap):
            host.gap_after = child
        elif child.relation == "obj" and child.index > host.index and not host.child("iobj"):
            host.gap_after = child  # "what they call it"
    host.gap_after = after or host.gap_after
    for word in (host, *host.ancestors()):
        if word.kind == PREPOSITION and word.head.kind != NOUN:
            word.is_argument = True
        if word is not host:
            _share_gap(word, category)
        if word is clause:
            break
    if host.gap_after.relation != "conj" or host.gap_after is host:
        _share_gap(host, category)


def _share_gap(word: Word, category: str) -> None:
    """A gap in one conjunct is in the others too: "the book that she wrote and he read"."""
    for conjunct in word.children:
        if conjunct.relation == "conj" and conjunct.kind == VERB and (host := _open_verb(conjunct)):
            host.gap = category


def _fronted_complement(phrase: Word) -> None:
    """A topic, unless it is a quotation or is inverted with the subject: those the verb takes on its left."""
    host, clause = phrase.head, _clause_above(phrase)
    if host.kind == POSSESSIVE or clause.kind != VERB or clause.lacks or clause.gap:
        return
    subject = clause.child_in(SUBJECTS)
    if subject is None or (clause is host and (phrase.relation == "ccomp" or subject.index > host.index)):
        return
    if phrase.index < subject.index:
        _open_gap(host, clause, category_of(phrase))
        clause.lacks = ""
        phrase.attach(clause, "topic")


def _free_relative(wh: Word, clause: Word) -> None:
    """ "What she wrote" is a noun phrase, and "where she lives" is whatever its place needs."""
    if wh.tag != "WRB":
        _find_gap(clause, wh)
    clause.relation, wh.kind = "body", WH
    wh.category = "S[qem]" if wh.tag == "WRB" or clause.tag == "TO" else "NP"


def _relative_without_pronoun(relative: Word) -> None:
    clause = relative.child("pobj") if relative.kind == SUBORDINATOR else relative
    if clause and relative.head.kind == NOUN:
        _find_gap(clause, relative.head)


def _infinitive(to: Word) -> None:
    """ "Easy to please" and "a book to read", but not "eager to please" or "a plan to leave"."""
    head = to.head
    if to.relation == "acl":
        _find_gap(to, head, needs_role=head.form not in INDEFINITE_PRONOUNS)
    elif head.kind == ADJECTIVE and head.lemma in TOUGH and to.relation != "extraposed":
        _find_gap(to, head)


def _spine(clause: Word) -> list[Word]:
    """The clause's head, its verbal complement, that one's, and so on."""
    found = [clause]
    while below := found[-1].child("vp", "xcomp", "ccomp", "pred", "pobj"):
        if below.kind in (NOUN, WH) or below.index < found[-1].index:
            break
        found.append(below)
    return found


def _open_verb(clause: Word) -> Word | None:
    """The lowest verb that could take one more object."""
    spine = _spine(clause)
    verbs = [word for word in spine if word.kind == VERB and word.tag != "TO"]
    if not verbs or verbs[-1].child("obj", "pred", "vp", "ccomp") or verbs[-1].tag == "MD" or verbs[-1].gap:
        return None
    is_passive = category_of(verbs[-1]).startswith("S[pss]")
    return None if is_passive else verbs[-1]


def _find_gap(clause: Word, antecedent: Word, needs_role: bool = False) -> None:
    """Where no wh-word shows the gap: at a preposition without an object, or else at a verb without one."""
    spine = _spine(clause)
    if clause.lacks or (clause.tag in FINITE and not clause.child_in(SUBJECTS)):
        return
    nearby = [*spine, *(child for word in spine for child in word.children if child.relation in ("obj", "pred"))]
    for word in nearby:
        for child in word.children:
            if child.kind == PREPOSITION and child.relation in ("obl", "nmod", "pred") and not child.child("pobj"):
                _open_gap(child, clause, "NP")
                return
    for word in spine[1:]:
        if word.relation == "ccomp" and word.tag in FINITE and not word.child_in(SUBJECTS):
            _open_gap(word.head, clause, "NP", after=word)
            return
    labels = {word: word.roles.get(antecedent.index, "") for word in spine if word.kind == VERB}
    by_role = [word for word, label in labels.items() if label in ("ARG1", "ARG2") and not word.child("obj")]
    by_role = [word for word in by_role if word.lemma not in RAISING and not word.child("vp")]
    host = _open_verb(clause)
    if by_role and (host is None or host not in by_role) and not needs_role:
        host = by_role[-1]  # "the man she asked to leave"
    is_adverbial = antecedent.lemma in GAPLESS_NOUNS or antecedent.lemma in DATE_WORDS
    if host and (host in by_role or not (needs_role or is_adverbial or "ARGM" in labels.get(host, ""))):
        _open_gap(host, clause, "NP")
