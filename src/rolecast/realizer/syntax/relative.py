"""The word that opens a relative clause."""

from rolecast.english.pronouns import PERSON_PRONOUNS, WH_WORDS
from rolecast.english.times import TIME_NOUNS
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax.slots import Words, spell
from rolecast.realizer.word_facts import Lexicon

_THAT, _WHICH = spell("that", "WDT"), spell("which", "WDT")


def is_set_off(relative: Vertex) -> bool:
    """A name or a whole clause needs no narrowing down, so its relative clause takes commas."""
    head = relative.parent
    if head is None or "restrictive" in relative.features:
        return True
    unique = head.kind == "clause" or (head.tag == "NNP" and not head.features.keys() & {"det", "num"})
    return unique and "finite" in relative.first().flags


def _is_person(head: Vertex, lexicon: Lexicon) -> bool:
    pronoun = head.word in PERSON_PRONOUNS or (head.tag == "PRP" and head.word != "it")
    return pronoun or lexicon.pronoun(head.words()) not in (None, "it")


def relativizers(clause: Vertex, lexicon: Lexicon) -> list[Words]:
    """The options; none for a clause that is not a relative one, or that opens with a wh-phrase of its own."""
    whole = clause.outermost()
    if whole.role != "rel" or not whole.parent or "finite" not in clause.flags:
        return []
    head, gap = whole.parent.first(), next((flag[4:] for flag in clause.flags if flag.startswith("gap:")), "")
    if clause.flags & {"wh", "shares-subject"} or (head.word in WH_WORDS and not head.quoted) or gap == "wh":
        return []
    set_off = is_set_off(whole)
    if gap == "mod":
        adverb = "when" if head.word in TIME_NOUNS or head.tag == "CD" else "where"
        if head.word in ("way", "reason") or (adverb == "when" and not set_off):
            return [(), _THAT]
        return [spell(adverb, "WRB")]
    who = spell("whom" if gap == "obj" and set_off else "who", "WP")
    unsure = head.tag == "NNP" and not lexicon.pronoun(head.words())
    options = [who] if _is_person(head, lexicon) else [_WHICH, who] if unsure else [_WHICH]
    if set_off:
        return options
    return [_THAT, *options] if gap in ("subj", "") else [_THAT, *options, ()]
