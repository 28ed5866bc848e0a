"""A tree's phrases."""

from rolecast.english.pronouns import WH_WORDS
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import agreement, clause, coordination, nominal, placing, punctuation
from rolecast.realizer.syntax.slots import Mark, Phrase, Place, Slot, fixed, spell
from rolecast.realizer.word_facts import Lexicon

_MARKERS = ((Place.MARKER - 1, "conj"), (Place.MARKER + 1, "prep"))
_MAKERS = {"clause": clause.slots, "coordination": coordination.slots}


def build(vertex: Vertex, lexicon: Lexicon) -> Phrase:
    """A vertex's phrase, with those of its dependents inside it."""
    slots = _MAKERS.get(vertex.kind, nominal.slots)(vertex, lexicon)
    for slot in slots:
        if slot.dependent:
            slot.phrase = build(slot.dependent, lexicon)
    if vertex.kind == "clause":
        clause.keep_clear(vertex, slots)
    slots += _markers(vertex, slots, lexicon)
    punctuation.enclose(vertex, slots)
    if vertex.edges:
        placing.arrange(slots)
    return Phrase(vertex, slots)


def _markers(vertex: Vertex, slots: list[Slot], lexicon: Lexicon) -> list[Slot]:
    """The words that tie a phrase to the one above."""
    markers = []
    for place, name in _MARKERS:
        if word := vertex.features.get(name):
            tag = "WRB" if word in WH_WORDS else "IN"
            markers.append(fixed(name, place, spell(word, tag), lemma=word.partition(" ")[0]))
    if "that" in vertex.flags:
        markers.append(fixed("that", Place.MARKER + 2, spell("that", "IN"), lemma="that"))
    if "possessor" in vertex.flags:
        hisses = any(slot.options[0][-1][0].endswith("s") for slot in slots if slot.name == "head")
        clitic = "'" if hisses and agreement.is_plural(vertex, lexicon) else "'s"
        markers.append(fixed("'s", Place.STOP, spell(clitic, "POS"), lemma="'s", mark=Mark.NONE))
    return markers
