"""From a sentence's tree and PropBank columns to its events."""

from rolecast.core.sentence import ROOT, Event, Participant, Predicate, Sentence, Token

# Dependents that belong to a word's clause, not to the phrase it heads as a participant.
_OF_CLAUSE = ("nsubj", "csubj", "cop", "aux", "mark", "expl", "parataxis", "discourse", "vocative", "cc")
_NOMINAL = ("NOUN", "PROPN", "PRON")
_FIXED_ROLES = {"ARG0": "agent", "ARGA": "agent", "ARG1": "patient", "ARGM-LOC": "location", "ARGM-TMP": "time"}
_STOPS = {*",;:.!?-–—…", "--", "..."}
_PAIRED = dict.fromkeys(['"', "“", "”", "``", "''"], '"') | dict.fromkeys("'‘’`", "'") | dict.fromkeys("()[]", "(")
_QUANTITIES = {"lot", "some", "many", "most", "all", "one", "each", "both", "none", "several", "few", "any", "plenty"}
_QUANTITIES |= {"much", "couple", "dozen", "hundred", "thousand", "million", "kind", "sort"}


def base_label(label: str) -> str:
    """A label without its marks of reference (R-), continuation (C-) or quotation (-DSP)."""
    return label.removeprefix("R-").removeprefix("C-").removesuffix("-DSP")


def fixed_role(label: str) -> str | None:
    """The thematic role that a PropBank label has by definition, if it has one."""
    return _FIXED_ROLES.get(base_label(label))


def particle_of(sentence: Sentence, dependents: list[int]) -> str:
    return next(
        (sentence.tokens[n].form.lower() for n in dependents if sentence.tokens[n].deprel == "compound:prt"), ""
    )


class Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.tokens, self.children = sentence, sentence.tokens, sentence.children()
        self.heads = [ROOT if token.head is None else token.head for token in self.tokens]
        self.marks = [_PAIRED.get(token.form) if token.deprel == "punct" else None for token in self.tokens]
        self.first, self.last = list(range(len(self.tokens))), list(range(len(self.tokens)))
        order = [index for index, head in enumerate(self.heads) if head == ROOT]
        for index in order:
            order += self.children[index]
        for index in reversed(order):
            if (head := self.heads[index]) != ROOT:
                self.first[head] = min(self.first[head], self.first[index])
                self.last[head] = max(self.last[head], self.last[index])

    def dependent(self, index: int, *relations: str) -> int | None:
        return next((child for child in self.children[index] if self.tokens[child].deprel in relations), None)

    def preposition(self, index: int) -> str:
        marker = self.dependent(index, "case")
        return "" if marker is None else self.tokens[marker].form.lower()

    def referent(self, index: int) -> int:
        """The word that names a participant: a relative pronoun's antecedent, what is counted, or what is used."""
        token = self.tokens[index]
        if "PronType=Rel" in token.feats:
            clause = self.heads[index]
            while clause != ROOT and self.tokens[clause].deprel != "acl:relcl":
                clause = self.heads[clause]
            return index if clause == ROOT or self.heads[clause] == ROOT else self.heads[clause]
        if token.lemma in _QUANTITIES:
            counted = self.dependent(index, "nmod")
            if counted is not None and self.preposition(counted) == "of":
                return counted
        if token.form.lower() == "using" and (tool := self.dependent(index, "obj")) is not None:
            return tool
        return index

    def conjuncts(self, index: int) -> list[int]:
        """The nouns and pronouns coordinated with this one, less any that head a clause of their own."""
        if self.tokens[index].upos not in _NOMINAL:
            return []
        return [
            child
            for child in self.children[index]
            if self.tokens[child].deprel == "conj"
            and self.tokens[child].upos in _NOMINAL
            and self.dependent(child, "cop", "nsubj", "orphan") is None
        ]

    def span(self, index: int, predicate: Predicate, above: list[int], conjuncts: list[int]) -> tuple[int, int]:
        """The head's subtree, out to the first branch on each side that holds the predicate or another argument."""
        copular = self.heads[predicate.index] == index and self.tokens[predicate.index].deprel == "cop"
        enclosing = index in above
        # In "the trouble is that he left", all that follows the copula is its complement's own.
        outer = self.dependent(index, "nsubj:outer", "csubj:outer") if copular else None
        clausal = outer is not None and self.dependent(index, "cop") == predicate.index

        def apart(child: int) -> bool:
            if child in conjuncts:
                return True
            if not enclosing:
                return self.first[child] <= predicate.index <= self.last[child]
            if clausal and child > predicate.index:
                return child in predicate.labels
            token = self.tokens[child]
            clause = token.deprel == "conj" and (
                token.upos == "VERB" or self.dependent(child, "cop", "nsubj") is not None
            )
            marker = token.deprel == "case" and not copular
            return (
                child in above or child in predicate.labels or token.deprel.startswith(_OF_CLAUSE) or clause or marker
            )

        first = last = index
        for child in reversed(self.children[index]):
            if child < index:
                if apart(child):
                    break
                first = min(first, self.first[child])
        for child in self.children[index]:
            if child > index:
                if apart(child):
                    break
                last = max(last, self.last[child])
        return self.trimmed(first, index, last)

    def trimmed(self, first: int, head: int, last: int) -> tuple[int, int]:
        """Without a stop at either end, or a quotation mark or bracket whose partner lies outside."""

        def loose(edge: int) -> bool:
            if (kind := self.marks[edge]) is None:
                return self.tokens[edge].form in _STOPS
            return self.marks[first : last + 1].count(kind) % 2 == 1

        while first < head and (loose(first) or self.tokens[first].deprel == "cc"):
            first += 1
        while last > head and loose(last):
            last -= 1
        return first, last + 1


def events(sentence: Sentence) -> list[Event]:
    """An event for each predicate but auxiliaries, and nouns that have no participant."""
    if not sentence.predicates:
        return []
    tree, tokens, found = Tree(sentence), sentence.tokens, []
    for predicate in sentence.predicates:
        token = tokens[predicate.index]
        if token.deprel.startswith("aux"):
            continue
        above = [predicate.index]
        while tree.heads[above[-1]] != ROOT:
            above.append(tree.heads[above[-1]])
        verb = f"{token.lemma.lower()} {particle_of(sentence, tree.children[predicate.index])}".rstrip()
        event = Event(verb, predicate.index, predicate.sense)
        for index, label in sorted(predicate.labels.items()):
            base = base_label(label)
            if base == "V" or (label[1:2] == "-" and base in predicate.labels.values()):
                continue
            thematic = fixed_role(label) or predicate.thematic.get(index, "other")
            if base == "ARG2" and _sole_object(tokens[index], predicate):
                thematic = "patient"
            # A relative clause on the first of two nouns is not about the second.
            antecedent = index in above and token.deprel != "cop"
            conjuncts = [] if antecedent else [n for n in tree.conjuncts(index) if n not in above]
            for word in (index, *(n for n in conjuncts if n not in predicate.labels)):
                span = tree.span(word, predicate, above, conjuncts)
                lemma = tokens[tree.referent(word)].lemma.lower()
                event.participants.append(Participant(base, thematic, lemma, word, sentence.phrase(*span), span))
        if event.participants or token.upos not in _NOMINAL:
            found.append(event)
    copulas = {tree.heads[event.index]: event for event in found if tokens[event.index].deprel == "cop"}
    return [event for event in found if not _repeats_copula(event, copulas, tree)]


def _sole_object(token: Token, predicate: Predicate) -> bool:
    """The customer that a waiter serves is ARG2, but with no ARG1 it is the one acted on."""
    return token.head == predicate.index and token.deprel == "obj" and "ARG1" not in predicate.labels.values()


def _repeats_copula(event: Event, copulas: dict[int, Event], tree: Tree) -> bool:
    """In "it is sturdy enough", PropBank's predicates "sturdy" and "enough" add no participant to that of "is"."""
    token = tree.tokens[event.index]
    complement = tree.heads[event.index] if token.deprel == "advmod" else event.index
    if token.upos not in ("ADJ", "ADV") or complement not in copulas:
        return False
    shared = {complement, *(participant.index for participant in copulas[complement].participants)}
    return all(p.index in shared or tree.tokens[p.index].upos == "ADV" for p in event.participants)
