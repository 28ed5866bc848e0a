"""Tokens that are one lexeme: names, hyphenated words, fixed phrases, and a word with its sign."""

from dataclasses import replace
from itertools import pairwise

from rolecast.core.form import MAX_DEPTH
from rolecast.english.modifiers import BEFORE_MARKER
from rolecast.realizer.abstraction.lexemes import Lexeme

MAX_CHAINED = 10  # sentences side by side; the rest all hang on the first


def _spelling(lexeme: Lexeme) -> str:
    """As written, less a capital that only begins the sentence."""
    form = lexeme.token.form
    return form.lower() if lexeme.index < 2 and lexeme.lemma.islower() and form.istitle() else form


def _joins(lexemes: list[Lexeme], index: int, depths: dict[Lexeme, int]) -> bool:
    """Whether this is a hyphen within a word, or the mark in a range such as 3–4 or 2010/11."""
    if index + 1 >= len(lexemes) or lexemes[index].token.form not in "-–/":
        return False
    left, mark, right = lexemes[index - 1 : index + 2]
    touching = left.token.end == mark.token.start and mark.token.end == right.token.start
    hyphen = mark.token.form == "-" and (mark.tag == "HYPH" or touching)
    pairs = mark.token.form == "–" and {left.tag[:2], right.tag[:2]} <= {"NN", "JJ"}  # "north–south"
    return left in depths and right in depths and (hyphen or (touching and (left.tag == right.tag == "CD" or pairs)))


def _fold(head: Lexeme, parts: list[Lexeme], parents: dict[Lexeme, Lexeme]) -> None:
    """Take `parts` out of the tree, and hang their dependents on `head`, which is no deeper than any of them."""
    for part in parts:
        if part is not head and part in parents:
            parents.pop(part).children.remove(part)
            head.children += part.children
            parents.update(dict.fromkeys(part.children, head))
            part.children = []
    head.children.sort(key=lambda child: child.index)
    head.start, head.stop = min(head.start, parts[0].start), max(head.stop, parts[-1].stop)


def join_hyphenated(lexemes: list[Lexeme], parents: dict[Lexeme, Lexeme], depths: dict[Lexeme, int]) -> None:
    start = 0
    while start < len(lexemes):
        last = start
        while _joins(lexemes, last + 1, depths):
            last += 2
        parts, start = lexemes[start : last + 1], last + 1
        if len(parts) == 1:
            continue
        head = min(reversed(parts[::2]), key=depths.__getitem__)
        if any(depths.get(mark, MAX_DEPTH + 1) < depths[head] for mark in parts[1::2]):
            continue
        lead = [child for child in parts[0].children if child not in parts] if parts[0] is not head else []
        named = all(not word.children and word.tag.startswith("NNP") for word in lead)  # "New York-based"
        lead = lead if named and lead == lexemes[max(parts[0].index - len(lead), 0) : parts[0].index] else []
        inflects = head is parts[-1] and head.relation not in ("amod", "compound") and head.tag not in ("VBN", "PRP")
        joined = "".join(head.lemma if inflects and part is head else _spelling(part) for part in parts)
        head.lemma = " ".join([*map(_spelling, lead), joined])
        if not inflects and not head.tag.startswith(("NNP", "CD")):
            head.tag = "NN" if head.tag.startswith("NN") else "JJ"
        _fold(head, [*lead, *parts], parents)


def join_signs(lexemes: list[Lexeme], parents: dict[Lexeme, Lexeme], depths: dict[Lexeme, int]) -> None:
    """A sign written on the end of a word belongs to it: 5", A+, C#."""
    quoting = False
    for word, sign in pairwise(lexemes):
        form, touching = sign.token.form, word.token.end == sign.token.start
        quoting ^= word.token.form in ('"', "“", "”") and word.relation != "sign"
        measures = word.tag == "CD" and form in ('"', "”", "″", "′") and not quoting
        if touching and word in depths and (measures or not form.strip("+#")):
            head = min((word, sign), key=lambda part: depths.get(part, MAX_DEPTH + 1))
            head.lemma, head.tag = word.token.form + form, word.tag
            _fold(head, [word, sign], parents)
            depths.pop(sign if head is word else word, None)
            sign.relation = sign.relation if sign is head else "sign"


def join_signed_figures(lexemes: list[Lexeme], parents: dict[Lexeme, Lexeme], depths: dict[Lexeme, int]) -> None:
    """A sign written on the front of a figure belongs to it: -5, ±0.3."""
    for before, sign, figure in zip([None, *lexemes], lexemes, lexemes[1:], strict=False):
        apart = before is None or before.token.end < sign.token.start or before.token.form == "("
        signed = sign.token.form in ("-", "−", "+", "±", "~") and figure.token.form[0].isdigit()
        if signed and apart and sign.token.end == figure.token.start and figure in depths:
            head = min((figure, sign), key=lambda part: depths.get(part, MAX_DEPTH + 1))
            other = figure if head is sign else sign
            head.token, head.tag = replace(figure.token, form=sign.token.form + figure.token.form), "CD"
            head.lemma = head.token.form
            _fold(head, [sign, figure], parents)
            depths.pop(other, None)
            other.relation = "sign"


def join_adverbs(lexeme: Lexeme) -> None:
    """*Not only* and *at least* are one word; and an adverb on a preposition or conjunction goes with it: *even if*."""
    by_start = {child.start: child for child in lexeme.children}
    for child in list(lexeme.children):
        following = by_start.get(child.stop)
        inner = child.children[0] if len(child.children) == 1 and child.children[0].stop == child.start else None
        pair = inner and f"{inner.lemma} {child.token.form.lower()}"
        if inner and (pair == "not only" or (pair in ("at least", "at most") and lexeme.tag in ("CD", "$"))):
            child.lemma, child.tag, child.start, child.children = str(pair), "RB", inner.start, []
        elif child.relation != "advmod" or child.children or not following:
            continue
        elif (child.lemma, following.lemma) == ("not", "only"):
            following.lemma, following.start = "not only", child.start
            lexeme.children.remove(child)
        elif child.lemma in BEFORE_MARKER and _is_marker(following, lexeme):
            following.children.insert(0, child)
            lexeme.children.remove(child)


def _is_marker(word: Lexeme, head: Lexeme) -> bool:
    if word.lemma == "when":
        return head.relation == "advcl"
    kept = word.lemma not in ("that", "to", "for", "by") or (word.relation == "case" and head.relation != "obl:agent")
    return word.relation in ("case", "mark") and word.tag not in ("TO", "POS") and kept and word.index < head.index


def join_sentences(root: Lexeme) -> Lexeme:
    """Whole sentences set side by side keep their order: each hangs on the one before. Gives the first."""
    beside = [child for child in root.find("parataxis", "list") if _is_whole(child)]
    inside = [word.index for child in root.children if child not in beside for word in child.descendants()]
    inside.append(root.index)
    beside = [child for child in beside if not min(inside) < child.index < max(inside)]
    if not beside or root.enclosed or not (root.is_clause or root.index < beside[0].index):
        return root
    root.children = [child for child in root.children if child not in beside]
    ordered = sorted([root, *beside], key=lambda lexeme: lexeme.index)
    for earlier, later in pairwise(ordered[:MAX_CHAINED]):
        earlier.children.append(later)
    ordered[0].children += ordered[MAX_CHAINED:]
    for lexeme in ordered:
        lexeme.relation = "root" if lexeme is ordered[0] else "parataxis"
    return ordered[0]


def _is_whole(lexeme: Lexeme) -> bool:
    """Not a remark such as "I think" or "she said"."""
    full = lexeme.is_clause and bool(lexeme.find("obj", "xcomp", "ccomp", "obl", "cop"))
    return (full or lexeme.relation == "list") and not lexeme.enclosed and not lexeme.find("mark")


def join_phrase(lexeme: Lexeme) -> None:
    """Fold in the rest of a fixed phrase or a name."""
    if fixed := lexeme.take("fixed"):
        lexeme.lemma = " ".join(part.token.form.lower() for part in [lexeme, *fixed])
        lexeme.tag = "RB"
        lexeme.children += [child for part in fixed for child in part.children]
    proper = lexeme.tag.startswith("NNP")
    for child in sorted(lexeme.children, key=lambda child: abs(child.index - lexeme.index)):
        titled = child.tag.startswith("NNP") and child.relation in ("compound", "amod", "nmod:desc")
        if proper and child.token.form == "The" and child.index > 1 and not child.children:  # "in The Hague"
            titled, child.lemma = child.stop == lexeme.start, "The" if child.stop == lexeme.start else child.lemma
        if child.children or child.enclosed or not (child.relation.startswith("flat") or (proper and titled)):
            continue
        if lexeme.is_verb or not (child.stop == lexeme.start or child.start == lexeme.stop):
            continue
        head_parts, other = (x.parts or [x.lemma if x.stop - x.start > 1 else _spelling(x)] for x in (lexeme, child))
        lexeme.parts = other + head_parts if child.index < lexeme.index else head_parts + other
        lexeme.start, lexeme.stop = min(lexeme.start, child.start), max(lexeme.stop, child.stop)
        lexeme.children.remove(child)
