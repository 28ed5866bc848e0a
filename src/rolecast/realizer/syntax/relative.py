"""The word that opens a relative clause."""

from rolecast.english.pronouns import PERSON_PRONOUNS, WH_WORDS
from rolecast.english.times import TIME_NOUNS
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax.agreement import given_pronoun
from rolecast.realizer.syntax.slots import Words, spell
from rolecast.realizer.word_facts import Lexicon

RELATIVE_THAT = ("that", "WDT")
_THAT, _WHICH = (RELATIVE_THAT,), spell("which", "WDT")


def is_set_off(relative: Vertex) -> bool:
    """A name or a whole clause needs no narrowing down, so its relative clause takes commas."""
    head = relative.parent
    if head is None or "restrictive" in relative.features:
        return True
    if relative.asks("restrictive"):
        return False
    unique = head.kind == "clause" or (head.tag == "NNP" and not head.features.keys() & {"det", "num"})
    return unique and "finite" in relative.first().flags


def _is_person(head: Vertex, lexicon: Lexicon) -> bool:
    if head.kind == "clause" or head.wording.get("pronoun") == "it":
        return False
    pronoun = head.word in PERSON_PRONOUNS or (head.tag == "PRP" and head.word != "it")
    return pronoun or given_pronoun(head, lexicon) not in (None, "it")


def _is_focus(head: Vertex) -> bool:
    """*Paris* in "It was in Paris that we met"."""
    subject = head.parent.subject() if head.parent and head.role == "pred" else None
    return subject is not None and subject.word == "it"


def relativizers(clause: Vertex, lexicon: Lexicon) -> list[Words]:
    """The options; none for a clause that is not a relative one, or that opens with a wh-phrase of its own."""
    whole = clause.outermost()
    if whole.role != "rel" or not whole.parent or "finite" not in clause.flags:
        return []
    head, gap = whole.parent.first(), next((flag[4:] for flag in clause.flags if flag.startswith("gap:")), "")
    if clause.flags & {"wh", "shares-subject"} or (head.word in WH_WORDS and not head.quoted) or gap == "wh":
        return []
    if "gapless" in clause.flags or ("prep" in whole.parent.features and _is_focus(whole.parent)):
        return [_THAT]
    set_off = is_set_off(whole)
    if gap == "mod":
        adverb = "when" if head.word in TIME_NOUNS or head.tag == "CD" else "where"
        if head.word in ("way", "reason") or (not set_off and (adverb == "when" or head.word == "place")):
            return _optional_that(clause)
        return [spell(adverb, "WRB")]
    who = spell("whom" if gap == "obj" and set_off else "who", "WP")
    unsure = head.tag == "NNP" and not given_pronoun(head, lexicon)
    options = [who] if _is_person(head, lexicon) else [_WHICH, who] if unsure else [_WHICH]
    if set_off or head.wording.get("pronoun") == "they":
        return options
    if "cleft" in whole.flags or unsure:
        return [who] if options == [who] else [_THAT]
    if gap in ("subj", ""):
        return options if options == [who] else [_THAT, *options]
    return _optional_that(clause)


def _optional_that(clause: Vertex) -> list[Words]:
    """No word for now. Each order is later offered with and without *that*."""
    clause.flags.add("relative site")
    return []
