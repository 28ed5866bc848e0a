"""What a form must note besides, where `say` would inflect or order its words otherwise than the writer did."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rolecast.core.form import LogicalForm
from rolecast.core.sentence import PLAIN, Sentence, Token
from rolecast.english.modifiers import FOCUSING, SCOPED, SENTENCE_ADVERBS
from rolecast.english.prepositions import BARE_PLACES
from rolecast.formats import penman
from rolecast.lm.language import Word
from rolecast.realizer.abstraction import Origin
from rolecast.realizer.abstraction.wordings import number_shown
from rolecast.realizer.graph import Vertex, walk
from rolecast.realizer.layout import Layout

_KEPT_IN_PLACE = FOCUSING | SCOPED | BARE_PLACES | {"once"}  # elsewhere they mean something else
_BREAKS = (",", ":", "-LRB-")  # the tags of commas, of dashes and colons, and of opening brackets
Note = tuple[Vertex, str, str]  # a node, and a feature to give it with its value


class Comparison:
    """A sentence, beside the layout of the best sentence for its form."""

    def __init__(self, sentence: Sentence, origins: dict[str, Origin], layout: Layout) -> None:
        self.tokens, self.children, self.layout = sentence.tokens, sentence.children(), layout
        self.origins = {vertex: origins[vertex.variable] for vertex in layout.spans if vertex.variable in origins}
        self.free = {dependent for vertex in self.origins for dependent in self._free_to_move(vertex)}

    def parts(self) -> Iterable[list[Word]]:
        """The words of each phrase that may stand elsewhere than the writer put it; and all the others."""
        owners: dict[int, Vertex] = {}
        for vertex, (start, _, stop) in reversed(self.layout.spans.items()):  # outer phrases first
            owners |= dict.fromkeys(range(start, stop), vertex) if vertex in self.free else {}
        parts: dict[Vertex | None, list[Word]] = {}
        for place, word in enumerate(self.layout.words):
            parts.setdefault(owners.get(place), []).append(word)
        return parts.values()

    def amended(self, form: LogicalForm) -> LogicalForm:
        nodes = dict(form.nodes)
        for vertex in self.origins:
            checks = (self._places, self._comma, self._serial_comma, self._stranding, self._agreement, self._spelling)
            for noted, name, value in (note for check in checks for note in check(vertex)):
                node = nodes[noted.variable]
                if name == "word":
                    features = tuple(pair for pair in node.features if pair[0] not in ("num", "degree", "inflected"))
                    quoted = (
                        vertex.tag in ("PRP", "VB")
                        or value == node.concept
                        or "_" in value
                        or not penman.is_symbol(value)
                    )
                    nodes[noted.variable] = replace(node, concept=value, features=features, quoted=quoted)
                else:
                    others = [pair for pair in node.features if pair[0] != name]
                    nodes[noted.variable] = replace(node, features=(*others, (name, value)))
        return replace(form, nodes=nodes)

    def _dependents(self, vertex: Vertex) -> list[Vertex]:
        """Those that grammar does not tie to one place."""
        return [to for role, to in vertex.edges if to in self.origins and not role.startswith(("op", "wh", "poss"))]

    def _free_to_move(self, clause: Vertex) -> list[Vertex]:
        """A quotation and its speaker; or a lone modifier or particle, with no other verb that it could join."""
        dependents = self._dependents(clause) if clause.kind == "clause" else []
        others = [one for one in dependents if one.role not in ("subj", "obj", "iobj", "pred")]
        if len(others) != 1:
            return []
        (lone,) = others
        if lone.role == "comp" and "quote" in lone.features:
            return dependents if len(dependents) == 2 and clause.parent is None else []
        verbs = [below for one in dependents if one is not lone for below in walk(one) if below.kind == "clause"]
        if lone.role != "mod" or verbs or lone.word in _KEPT_IN_PLACE or "wh" in clause.flags:
            return []
        if "particle" in lone.flags:
            noun = clause.child("obj")
            return [lone] if noun and noun.tag != "PRP" and not lone.edges else []
        if lone.tag == "RB" and not lone.edges and not lone.features:
            movable = lone.word.endswith("ly") or lone.word in SENTENCE_ADVERBS
            return [lone] if movable and "finite" in clause.flags and "voice" not in clause.features else []
        if any(one.asks("fronted") for one in dependents):
            return []
        if lone.features.get("prep") in ("of", "with") or lone.tag in ("JJ", "RB", "IN"):  # "of these", "in short"
            return []
        # After the verb, a phrase may really belong to the word before it.
        sure = self.origins[lone] < self.origins[clause] or ("conj" in lone.features and not clause.child("pred"))
        return [lone] if sure and clause.parent is None and clause.subject() else []

    def _places(self, vertex: Vertex) -> Iterator[Note]:
        by_not = ("inside", "outside") if vertex.kind == "clause" else ()  # these have their place beside "not"
        dependents = [
            d for d in self._dependents(vertex) if d not in self.free and d.wording.get("scope") not in by_not
        ]
        head = vertex.first() if vertex.first() in self.origins else vertex
        written = sorted([head, *dependents], key=self.origins.__getitem__)
        if written != sorted(written, key=lambda one: self.layout.spans[one].head):
            for place, dependent in enumerate(written, -written.index(head)):
                yield from [(dependent, "place", str(place))] * (dependent is not head)

    def _comma(self, phrase: Vertex) -> Iterator[Note]:
        """Commas make "Animals, such as cats, sleep" a claim about all animals."""
        head, origin, span = phrase.parent, self.origins[phrase], self.layout.spans[phrase]
        placed = head in self.origins and phrase not in self.free and "aside" not in phrase.features
        if phrase.role not in ("mod", "parallel", "appos", "rel", "pred", "topic") or head is None or not placed:
            return
        if origin.anchor == self.origins[head].anchor:  # in the tree, the whole clause hangs on the predicate of "be"
            return
        words = [origin.start, *(i for i in self._subtree(origin.anchor) if self.tokens[i].deprel != "punct")]
        follows = origin > self.origins[head], span.start > self.layout.spans[head].head
        if all(follows):  # the mark before it
            written = self.tokens[min(words) - 1 - (self.tokens[min(words) - 1].xpos == "``")]
            said, set_off = self.layout.words[span.start - 1][1], written.xpos in _BREAKS
            if set_off != (said in _BREAKS) or (phrase.role, written.form, said) == ("parallel", ",", ":"):
                yield phrase, "restrictive", "-" if set_off else "+"
        elif (
            not any(follows) and head.kind == "clause" and phrase.role != "pred" and max(words) + 1 < len(self.tokens)
        ):  # the mark after it
            set_off, is_said = self.tokens[max(words) + 1].form == ",", self.layout.words[span.stop][1] == ","
            medial = span.start > self.layout.subjects.get(head, span)[0]
            parted = span.start > 0 and self.layout.words[span.start - 1][1] == ","
            if parted and min(words) > 0 and self.tokens[min(words) - 1].xpos not in _BREAKS:
                yield phrase, "restrictive", "+"
            elif set_off != is_said and (medial or (set_off and "prep" not in phrase.features)):
                yield phrase, "restrictive", "-" if set_off else "+"

    def _serial_comma(self, whole: Vertex) -> Iterator[Note]:
        """A comma that the writer left out before *and* may regroup the members."""
        said = [place for place, vertex in self.layout.heads.items() if vertex is whole]
        if whole.kind == "coordination" and said and self.layout.words[said[0] - 1][1] == ",":
            yield from [(whole, "serial", "-")] * (self.tokens[self.origins[whole].start - 1].xpos not in _BREAKS)

    def _stranding(self, phrase: Vertex) -> Iterator[Note]:
        """*To whom*, or *who … to*."""
        anchor = self.origins[phrase].anchor
        prepositions = [index for index in self.children[anchor] if self.tokens[index].xpos in ("IN", "TO")]
        if phrase.role == "wh" and prepositions and (prepositions[0] < anchor) != ("prep" in phrase.features):
            yield phrase, "stranded", "-" if prepositions[0] < anchor else "+"

    def _subtree(self, top: int) -> list[int]:
        found = [top]
        for index in found:
            found += self.children[index]
        return found

    def _agreement(self, clause: Vertex) -> Iterator[Note]:
        start, anchor = self.origins[clause]
        if clause.kind == "clause" and not clause.features and self.tokens[start].xpos in ("NN", "JJ"):
            yield clause, "num", "sg"  # the lexicon knows it only as a verb
        if clause not in self.layout.verbs or "finite" not in clause.flags:
            return
        auxiliaries = [index for index in self.children[anchor] if self.tokens[index].deprel.startswith("aux")]
        verb = self.tokens[min([start, *auxiliaries])]
        written, said = number_shown(verb.form, verb.xpos), number_shown(*self.layout.words[self.layout.verbs[clause]])
        if written and said and written != said:
            yield clause, "agreement", written

    def _spelling(self, vertex: Vertex) -> Iterator[Note]:
        """*Antelopes*, not *antelope*; *farther*, not *further*; *the Three Kingdoms*."""
        origin, (said, tag) = self.origins[vertex], self.layout.words[self.layout.spans[vertex].head]
        token = self.tokens[origin.start]
        one_word = vertex.kind in ("word", "clause") and vertex.word.isalpha() and token.form.isalpha()
        if not one_word or self.layout.heads.get(self.layout.spans[vertex].head) is not vertex or _is_typo(token):
            return
        is_noun = token.xpos.startswith("NN")  # in capitals it may be an acronym; other words are only shouted
        titled = any(one and one.kind != "clause" and "quote" in one.features for one in (vertex, vertex.parent))
        opens = origin.start == 0 or not (titled or self.tokens[origin.start - 1].form[-1].isalnum())
        written = token.form.lower() if opens and said.islower() and token.form.istitle() else token.form
        if written.translate(PLAIN) == said or (
            written.lower() == said.lower() and (not said.islower() or (written.isupper() and not is_noun))
        ):
            return
        if tag in ("VBD", "VBN", "VBG", "NNS", "NNPS") and token.xpos[:2] == tag[:2]:
            yield vertex, "inflected", written
        elif (vertex.kind == "word" and not tag.startswith("W")) or written.lower() == said:
            yield vertex, "word", written


def _is_typo(token: Token) -> bool:
    return bool(token.feature("Typo"))
