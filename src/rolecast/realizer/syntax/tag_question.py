"""The tag of "You like tea, don't you?"."""

from rolecast.english.auxiliaries import NEVER_CONTRACTED
from rolecast.english.modifiers import NEGATIVES
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import verb_group
from rolecast.realizer.syntax.agreement import is_plural, referent
from rolecast.realizer.syntax.referring import pronoun_for
from rolecast.realizer.syntax.slots import Mark, Place, Slot, fixed, spell
from rolecast.realizer.word_facts import Lexicon


def _is_negative(clause: Vertex) -> bool:
    parts = [part for _, child in clause.edges for part in (child, *child.children("mod")) if part.kind == "word"]
    return "polarity" in clause.features or any(part.word in NEGATIVES or "polarity" in part.features for part in parts)


def slot(clause: Vertex, subject: Vertex | None, dummy: str, lexicon: Lexicon) -> Slot:
    """`subject` is what the verb agrees with, and `dummy` any *it* or *there* in its place."""
    if clause.features.get("mood") == "imperative":
        words = (("shall", "MD"), ("we", "PRP")) if "let's" in clause.flags else (("will", "MD"), ("you", "PRP"))
        return fixed("tag", Place.END + 1, words, mark=Mark.COMMA)
    pronoun = (pronoun_for(referent(subject), lexicon) or "they") if subject else "it"
    if dummy == "there" and subject:
        pronoun = "they" if is_plural(subject, lexicon) else "it"
    person = "1" if pronoun == "I" else "pl" if pronoun in ("we", "you", "they") else "sg"
    verb, said = verb_group.operator(clause, person, lexicon), spell(dummy or pronoun, "PRP")
    if _is_negative(clause):
        return fixed("tag", Place.END + 1, verb + said, mark=Mark.COMMA)
    if verb[0][0] in NEVER_CONTRACTED:
        return fixed("tag", Place.END + 1, verb + said + spell("not", "RB"), mark=Mark.COMMA)
    return fixed("tag", Place.END + 1, verb_group.negated(verb, short=True) + said, mark=Mark.COMMA)
