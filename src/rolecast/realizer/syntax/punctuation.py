"""The punctuation that meaning decides: stops, quotation marks and brackets."""

from rolecast.realizer.graph import Vertex, walk
from rolecast.realizer.syntax.slots import Mark, Place, Slot, Words, fixed, spell

_BRACKETS = {"remark": ("(", ")"), "note": ("[", "]"), "address": ("<", ">")}


def _asks(vertex: Vertex) -> bool:
    parts = (part for part in (*vertex.members(), *vertex.children("parallel")) if "quote" not in part.features)
    return vertex.features.get("mood") == "question" or vertex.wording.get("mood") == "tag" or any(map(_asks, parts))


def _stops(vertex: Vertex) -> list[Words]:
    """The marks that may end a sentence, or a quotation."""
    if _asks(vertex):
        return [spell("?", ".")]
    if "exclaim" in vertex.features:
        return [spell("!", ".")]
    if vertex.parent:
        return []
    tensed = "finite" in vertex.first().flags or any("finite" in below.flags for below in walk(vertex))
    return [spell(".", ".")] if tensed else [spell(".", "."), ()]


def enclose(vertex: Vertex, slots: list[Slot]) -> None:
    features = vertex.features
    if vertex.wording.get("quote") == "word":
        for slot in slots:
            if slot.name == "head":
                slot.options = [(*spell('"', "``"), *words, *spell('"', "''")) for words in slot.options]
    if "quote" in features:
        opening: int = Place.ARTICLE + 1 if "det" in features and vertex.kind in ("word", "name") else Place.QUOTE
        if vertex.kind in ("word", "name") and vertex.role in ("", "comp"):  # all that someone said
            opening = Place.START - 1
        for slot in slots:
            if slot.dependent:
                slot.earliest, slot.latest = max(slot.earliest, opening + 1), max(slot.latest, opening + 1)
        slots.append(fixed("open", opening, spell('"', "``")))
        slots.append(fixed("close", Place.UNQUOTE, spell('"', "''"), mark=Mark.NONE))
    if (vertex.parent is None or "quote" in features) and (stops := _stops(vertex)):
        slots.append(fixed("stop", Place.STOP, *stops, mark=Mark.NONE))
    if "aside" in features:
        left, right = _BRACKETS[features["aside"]]
        slots.append(fixed("open", Place.BRACKET, spell(left, "-LRB-")))
        slots.append(fixed("close", Place.UNBRACKET, spell(right, "-RRB-"), mark=Mark.NONE))
