"""Universal Dependencies hangs a clause on its predicate; a form hangs it on *be*."""

from dataclasses import replace

from rolecast.core.sentence import Token
from rolecast.english.modifiers import SENTENCE_ADVERBS
from rolecast.realizer.abstraction.lexemes import SUBJECTS, Lexeme, phrase_of

_CLAUSAL = (*SUBJECTS, "aux", "aux:pass", "mark", "expl", "discourse", "parataxis", "vocative", "dislocated", "cc")


def promote(predicate: Lexeme, copula: Lexeme, tokens: list[Token]) -> Lexeme:
    """The copula as the head, with the predicate and the clause's own dependents under it."""
    predicate.children.remove(copula)
    outer = predicate.is_clause  # "the trouble is that he left"
    graded = predicate.tag.startswith(("JJ", "RB", "WRB"))
    inverted = predicate.index < copula.index
    opening = min((child.index for child in predicate.find("case", "det", "nmod:poss")), default=predicate.index)

    # In "it is not about winning", the inner clause begins only at its marker.
    inner_start = min((child.index for child in predicate.find("mark") if child.index > copula.index), default=0)

    def of_clause(child: Lexeme) -> bool:
        if outer:
            return child.index < max(copula.index, inner_start) or child.relation.endswith(":outer")
        if child.relation == "case":  # also when it is stranded: "Where are you from?"
            return False
        if child.relation in _CLAUSAL or (child.index > copula.index if inverted else child.index < copula.index):
            return True
        if child.relation == "advmod":
            before = child.index < opening and not graded
            return before or child.lemma in SENTENCE_ADVERBS or child.index > predicate.index + graded
        if child.relation == "advcl":
            return not graded or phrase_of(child.find("mark")) not in ("to", "than", "as", "that", "for to", "of")
        if child.relation == "advcl:relcl":  # "…, which is odd"; but not a cleft, or "this is how it works"
            return tokens[min(word.start for word in child.descendants()) - 1].deprel == "punct"
        return child.relation.startswith("obl") and not graded

    verb = replace(copula, relation=predicate.relation, lemma="be")
    verb.children = [child for child in predicate.children if of_clause(child)]
    predicate.children = [child for child in predicate.children if child not in verb.children]
    verb.children.append(replace(predicate, relation="ccomp" if outer else "xcomp"))
    return verb


def promote_auxiliary(word: Lexeme) -> Lexeme:
    """In "so did John" the tree hangs everything on *so*; a form hangs it on *do*."""
    auxiliary = word.find("aux")[-1]
    word.children.remove(auxiliary)
    return replace(
        auxiliary, relation=word.relation, children=[replace(word, relation="advmod", children=[]), *word.children]
    )
