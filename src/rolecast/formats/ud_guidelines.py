"""The rules that UD's validator holds an English tree to, and the least change that makes a predicted tree obey them.

A relation that the guidelines forbid in its place becomes `dep`, UD's name for one that can't be told.
"""

from collections.abc import Iterator

from rolecast.core.sentence import ROOT, Token
from rolecast.english.auxiliaries import AUXILIARIES


def _table(rows: dict[str, str]) -> dict[str, frozenset[str]]:
    return {relation: frozenset(values.split()) for relations, values in rows.items() for relation in relations.split()}


_AUXILIARIES = AUXILIARIES | {"dare", "need"}
_ONLY_TAGS = _table(
    {
        "det": "DET PRON",
        "nummod": "NUM NOUN SYM",
        "advmod": "ADV ADJ CCONJ DET PART SYM",
        "expl": "PRON DET PART",
        "aux": "AUX",
        "cop": "AUX PRON DET SYM",
        "punct": "PUNCT",
    }
)
_NEVER_TAGS = _table(
    {
        "case": "PROPN ADJ PRON DET NUM AUX",
        "mark": "NOUN PROPN ADJ PRON DET NUM AUX INTJ",
        "cc": "NOUN PROPN ADJ PRON DET NUM VERB AUX INTJ",
        "fixed": "PROPN",
    }
)
_ONLY_DEPENDENTS = _table(  # of function words
    {
        "mark case": "advmod obl goeswith fixed reparandum conj cc punct",
        "aux cop": "goeswith fixed reparandum conj cc punct",
        "det": "det case advmod obl goeswith fixed flat compound reparandum discourse parataxis conj cc punct",
        "cc": "goeswith fixed reparandum conj punct",
        "fixed": "goeswith reparandum conj punct",
        "goeswith": "",
        "punct": "punct",
    }
)
_RIGHTWARD = ("conj", "fixed", "flat", "goeswith", "appos")
_NOMINAL_RELATIONS = ("nsubj", "obj", "iobj", "obl", "vocative", "dislocated", "expl", "nmod")


def conform(tokens: list[Token]) -> None:
    """Change a whole tree in place, only where it breaks a rule."""
    for token in tokens:
        if token.upos == "AUX" and token.lemma not in _AUXILIARIES:
            token.upos = "VERB"
        if token.head == ROOT or token.upos == "PUNCT" or token.deprel == "root":
            token.deprel = "root" if token.head == ROOT else "punct" if token.upos == "PUNCT" else "dep"
    tree = _Tree(tokens)
    while tree.mend_relations() or tree.mend_function_words():  # a change can break another rule
        pass
    tree.mend_punctuation()
    for token, head in zip(tokens, tree.heads, strict=True):
        token.head = head


def _relation(token: Token) -> str:
    return token.deprel.partition(":")[0]


class _Tree:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.heads = tokens, [ROOT if token.head is None else token.head for token in tokens]

    def mend_relations(self) -> bool:
        """Rename the forbidden relations; whether there were any."""
        children: list[list[int]] = [[] for _ in range(len(self.tokens) + 1)]  # the last list is for ROOT
        for index, head in enumerate(self.heads):
            children[head].append(index)
        changed = False
        for index, token in enumerate(self.tokens):
            if self.heads[index] != ROOT and (name := self._other_name(index, children)):
                token.deprel, changed = name, True
        return changed

    def _other_name(self, index: int, children: list[list[int]]) -> str | None:
        token, head = self.tokens[index], self.heads[index]
        parent, relation = self.tokens[head], _relation(token)
        if token.upos == "PUNCT":
            return None
        tag = token.feature("ExtPos") or token.upos
        split_adverb = relation == "advmod" and any(self.tokens[n].deprel == "goeswith" for n in children[index])
        if (
            (relation in _ONLY_TAGS and tag not in _ONLY_TAGS[relation] and not split_adverb)
            or tag in _NEVER_TAGS.get(relation, ())
            or (relation in _RIGHTWARD and index < head)
            or (relation == "cop" and token.lemma != "be")
            or (relation == "fixed" and (parent.feature("ExtPos") or parent.upos) == "PROPN")
            or (relation == "goeswith" and not self._continues_word(index))
        ):
            return "dep"
        if _slot(token):  # of two subjects or objects, the nearer stays
            rivals = [n for n in children[head] if _slot(self.tokens[n]) == _slot(token)]
            return None if index == min(rivals, key=lambda n: abs(n - head)) else "dep"
        if relation == "obl" and parent.upos in ("NOUN", "PROPN", "PRON") and _relation(parent) in _NOMINAL_RELATIONS:
            is_clause = any(_relation(self.tokens[n]) in ("cop", "nsubj", "csubj") for n in children[head])
            return None if is_clause else "nmod"
        return None

    def _continues_word(self, index: int) -> bool:
        """Whether a token is the later part of a word that was typed with a space in it, annotated as UD asks."""
        token, head = self.tokens[index], self.heads[index]
        unbroken = all(self.heads[n] == head and self.tokens[n].deprel == "goeswith" for n in range(head + 1, index))
        spaced = "SpaceAfter=No" not in self.tokens[index - 1].misc
        bare = token.upos == "X" and not token.lemma and not token.feats
        return unbroken and spaced and bare and self.tokens[head].feature("Typo") == "Yes"

    def mend_function_words(self) -> bool:
        """Hand a function word's forbidden dependents to its own head; whether there were any."""
        changed = False
        for index, token in enumerate(self.tokens):
            while self.heads[index] != ROOT and not _may_govern(self.tokens[self.heads[index]], token):
                self.heads[index], changed = self.heads[self.heads[index]], True
        return changed

    def mend_punctuation(self) -> None:
        """Attach each mark so that its arc crosses no other."""
        marks = [index for index, token in enumerate(self.tokens) if token.deprel == "punct"]
        if not any(map(self._crosses, marks)):
            return
        for mark in marks:
            while self.tokens[self.heads[mark]].deprel == "punct":
                self.heads[mark] = self.heads[self.heads[mark]]
        for mark in filter(self._crosses, marks):
            for head in reversed(list(self._lineage(self._neighbour(mark)))):
                self.heads[mark] = head
                if not self._crosses(mark):
                    break
        # Marks can also cross each other. Those that stand together and hang on the word beside them never do.
        while crossed := {self._neighbour(mark) for mark in marks if self._crosses(mark)}:
            moved = [mark for mark in marks if (word := self._neighbour(mark)) in crossed and self.heads[mark] != word]
            if not moved:
                return
            for mark in moved:
                self.heads[mark] = self._neighbour(mark)

    def _neighbour(self, mark: int) -> int:
        """The word before a mark; at the start of the sentence, the first word."""
        nearest_first = [*range(mark, -1, -1), *range(mark, len(self.tokens))]
        word: int = next(n for n in nearest_first if self.tokens[n].deprel not in ("punct", "goeswith"))
        return word

    def _lineage(self, index: int) -> Iterator[int]:
        while index != ROOT:
            yield index
            index = self.heads[index]

    def _crosses(self, mark: int) -> bool:
        head = self.heads[mark]
        low, high = sorted((mark, head))
        if any(head not in self._lineage(n) for n in range(low + 1, high)):
            return True
        above = {ROOT, *self._lineage(head)}
        return any(
            other not in above
            and (index < mark < other or other < mark < index)
            and (low < index < high) != (low < other < high)
            and index != head
            for index, other in enumerate(self.heads)
        )


def _slot(token: Token) -> str:
    """ "subject" or "object" for the relations of which a word may have only one."""
    if _relation(token) in ("nsubj", "csubj"):
        return "" if token.deprel.endswith(":outer") or "Subject=Outer" in token.misc else "subject"
    return "object" if _relation(token) == "obj" else ""


def _may_govern(parent: Token, child: Token) -> bool:
    allowed, relation = _ONLY_DEPENDENTS.get(_relation(parent)), _relation(child)
    if allowed is None or relation in allowed:
        return True
    if relation == "advmod" and child.upos in ("PART", "ADV") and child.feature("Polarity") == "Neg":
        return parent.deprel != "punct"
    return _relation(parent) == "det" and parent.feature("Poss") == "Yes" and relation in ("appos", "acl", "nmod")
