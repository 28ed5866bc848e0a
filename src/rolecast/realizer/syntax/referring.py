"""A second mention in words: a pronoun if it could mean nothing else in the sentence, else the noun again."""

from functools import cached_property

from rolecast.english.determiners import DEMONSTRATIVES, DETERMINERS
from rolecast.english.prepositions import PREPOSITIONS
from rolecast.english.pronouns import BINDERS, INDEFINITE_PRONOUNS, PERSON_PRONOUNS, PRONOUNS, WH_WORDS
from rolecast.english.times import DATE_WORDS
from rolecast.realizer.graph import Vertex, walk
from rolecast.realizer.syntax.agreement import given_pronoun, is_plural, referent, takes_plural
from rolecast.realizer.word_facts import Lexicon

MAX_REPEATED = 20  # nodes; a longer phrase is not said twice
_ARGUMENTS = ("subj", "obj", "iobj")


def pronoun_for(noun: Vertex, lexicon: Lexicon) -> str | None:
    """None for a name whose bearer the lexicon does not know."""
    if noun.tag == "PRP" and noun.word in PRONOUNS:
        return noun.word
    if is_plural(noun, lexicon):
        words = {member.word for member in noun.members()}
        return "we" if words & {"I", "we"} else "you" if "you" in words else "they"
    if noun.word in PERSON_PRONOUNS or noun.word == "who":
        return "they"
    return given_pronoun(noun, lexicon) or (None if noun.tag == "NNP" and not noun.quoted else "it")


def _refers(vertex: Vertex) -> bool:
    """Whether a pronoun could be taken for it: not for part of a name or compound, a description or a time."""
    parent, nominal = vertex.parent, vertex.first().tag.startswith(("NN", "PRP")) or vertex.word in INDEFINITE_PRONOUNS
    if not nominal or vertex.kind == "gap" or vertex.outermost().role in ("pred", "appos"):
        return False
    bare_modifier = vertex.role == "mod" and "prep" not in vertex.features
    return not (bare_modifier or (parent and parent.kind == "name" and vertex.role != "poss" and not vertex.features))


class Referents:
    """The things that a form speaks of. Flags the top `doubtful` if some mention can't be made clear."""

    def __init__(self, top: Vertex, lexicon: Lexicon) -> None:
        self.top, self.lexicon = top, lexicon
        self.nouns = [v for v in walk(top) if _refers(v) and v.word.lower() not in DATE_WORDS]

    @cached_property
    def by_pronoun(self) -> dict[str, list[Vertex]]:
        """What a reader might take each pronoun for."""
        found: dict[str, list[Vertex]] = {}
        for noun in self.nouns:
            pronoun = pronoun_for(noun, self.lexicon)
            either_sex = pronoun is None or (pronoun == "they" and not is_plural(noun, self.lexicon))
            for possible in [pronoun or "it", *(("he", "she") if either_sex else ())]:
                found.setdefault(possible, []).append(noun)
        return found

    def mention(self, gap: Vertex) -> None:
        """Turn a gap into words."""
        noun, clause = referent(gap), gap.parent
        pronoun = pronoun_for(noun, self.lexicon)
        clause = clause.parent if clause and clause.word in PREPOSITIONS and clause.kind == "word" else clause
        subject = clause.subject() if clause and clause.kind == "clause" else None
        if subject and subject is not gap and gap.role != "poss" and referent(subject) is noun:
            gap.flags.add("reflexive")
        elif noun.tag != "PRP" and pronoun not in ("we", "you") and (not pronoun or self._has_rival(gap, pronoun)):
            if self._repeat(gap, noun):
                return
            self.top.flags.add("doubtful")
        gap.kind, gap.tag, gap.word = "word", "PRP", pronoun or "they"

    def _has_rival(self, gap: Vertex, pronoun: str) -> bool:
        noun = referent(gap)
        rivals = self.by_pronoun.get(pronoun, [])
        if pronoun == "they" and not is_plural(noun, self.lexicon):  # it could be any other person, too
            rivals = [*rivals, *self.by_pronoun.get("he", []), *self.by_pronoun.get("she", [])]
        return any(rival is not noun and not _ruled_out(rival, gap) for rival in rivals)

    def _repeat(self, gap: Vertex, noun: Vertex) -> bool:
        """Fill the gap with as much of the noun's phrase as tells it from its namesakes, if that can be done."""
        namesakes = [other for other in self.nouns if other is not noun and other.words() == noun.words()]
        bound = noun.word in INDEFINITE_PRONOUNS | WH_WORDS or any(m.word in BINDERS for m in noun.children("mod"))
        if bound or "copy" in gap.flags or "polarity" in noun.features or noun.first().kind == "clause":
            return False
        kept = [child for _, child in noun.edges if _identifies(child, bool(namesakes))]
        below = [vertex for child in kept for vertex in walk(child)]
        if len(below) > MAX_REPEATED or any(vertex.kind == "clause" or vertex is gap for vertex in below):
            return False
        if any(_description(other) == _description(noun) for other in namesakes):
            self.top.flags.add("doubtful")
        gap.word, gap.kind, gap.tag, gap.quoted = noun.word, noun.kind, noun.tag, noun.quoted
        gap.features = {"num": "pl"} if takes_plural(noun) else {}
        determined = any(child.role == "poss" or child.word in DEMONSTRATIVES for child in kept)
        if not determined and ("det" in noun.features or (noun.tag in ("NN", "NNS") and not noun.quoted)):
            gap.features["det"] = "def"
        for child in kept:
            gap.attach(child.role, _copy(child))
        return True


def _ruled_out(rival: Vertex, gap: Vertex) -> bool:
    """*Her brother* is not the brother's own; in "he saw Tom" and "Tom saw him", the pronoun is not Tom."""
    holder = gap.parent
    if gap.role == "poss" or holder is None:
        return rival is holder
    if rival.parent is holder and rival.role in _ARGUMENTS:
        return True
    above = rival.parent
    while above and above is not holder:
        above = above.parent
    return above is holder and gap is holder.subject()


def _identifies(child: Vertex, has_namesakes: bool) -> bool:
    if child.role == "poss" or child.role.startswith("op"):
        return True
    if child.role != "mod" or child.kind == "clause" or child.word in DETERMINERS - DEMONSTRATIVES:
        return False
    return has_namesakes or child.word in DEMONSTRATIVES or (child.tag.startswith("NN") and not child.features)


def _description(noun: Vertex) -> list[object]:
    return [takes_plural(noun), *(v.word for _, child in noun.edges if _identifies(child, True) for v in walk(child))]


def _copy(vertex: Vertex) -> Vertex:
    features = vertex.features | ({"det": "def"} if "det" in vertex.features else {})
    copy = Vertex(vertex.word, features, quoted=vertex.quoted, kind=vertex.kind, tag=vertex.tag)
    copy.antecedent, copy.flags = vertex.antecedent, {"copy"}
    for role, child in vertex.edges:
        copy.attach(role, _copy(child))
    return copy
