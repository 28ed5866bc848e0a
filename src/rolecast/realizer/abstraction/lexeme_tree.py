"""A parsed sentence as a tree of lexemes, with its punctuation gone."""

from rolecast.core.errors import InputError
from rolecast.core.form import MAX_DEPTH
from rolecast.core.sentence import ROOT, Sentence, Token
from rolecast.english.pronouns import PRONOUN_LEMMAS, PRONOUNS
from rolecast.formats import penman
from rolecast.realizer.abstraction import joining
from rolecast.realizer.abstraction.lexemes import Lexeme

_NO_PLAIN_PLURAL = ("ys", "mans", "fs", "fes", "os")  # as common nouns, these would be inflected another way
_PAIRS = {"(": ")", "[": "]", "<": ">", "“": "”", "‘": "’", '"': '"', "``": "''", "'": "'"}
_ENCLOSED = {"(": ("aside", "remark"), "[": ("aside", "note"), "<": ("aside", "address")}


def _lemma(token: Token, opens: bool) -> str:
    """A word with no ending to take off stays as it was written. `opens`: it comes first, so has a capital anyway."""
    form, lemma, tag = token.form, token.lemma or token.form, token.xpos
    if tag == "NNPS" and form[:-1].lower() == lemma.lower() and form[-1] == "s" and not form.endswith(_NO_PLAIN_PLURAL):
        return form[:-1]
    if tag in ("NNP", "NNPS", "ADD", "LS", "SYM", "NFP", "GW") or any(map(str.isdigit, form[:1] + form[-1:])):
        return form  # names, addresses and figures have no other spelling
    if tag in ("PRP$", "WP$") or (tag in ("PRP", "WP") and token.feature("Poss") != "Yes"):
        return PRONOUN_LEMMAS.get(lemma.lower(), lemma)
    if tag == "PRP" and lemma.lower() in PRONOUN_LEMMAS:
        return PRONOUNS[PRONOUN_LEMMAS[lemma.lower()]][3]
    if not penman.is_symbol(form) and tag.startswith(("NN", "VB")):
        return form  # it will be quoted, and so never inflected: #tags
    if token.feature("Typo") or lemma in ("not", "a"):
        return lemma
    if tag in ("RB", "UH", "CD") and form.isalpha():
        return form.lower() if lemma.islower() else form
    if opens and len(form) > 1 and lemma[:1].islower() and form.istitle() and form.replace("-", "").isalpha():
        form = form.lower()
    if tag == "NNS":
        cased = (written if written.lower() == letter else letter for written, letter in zip(form, lemma, strict=False))
        if not form.lower().endswith("s") and len(form) < 4 and form.lower() != "men":  # a unit, such as m or ft
            return form
        return lemma if form.isupper() else "".join(cased) + lemma[len(form) :]
    return form if tag in ("NN", "JJ", "FW") else lemma


def _enclose(lexemes: list[Lexeme], depths: dict[Lexeme, int]) -> None:
    """Note each pair of brackets or quotation marks on the highest word between them."""
    opened: list[Lexeme] = []
    for lexeme in lexemes:
        form = lexeme.token.form
        if lexeme.relation != "punct":
            continue
        if opened and form == _PAIRS[opened[-1].token.form]:
            first = opened.pop()
            inside = [word for word in lexemes[first.index : lexeme.index] if word in depths]
            if inside:
                feature = _ENCLOSED.get(first.token.form, ("quote", "+"))
                min(inside, key=depths.__getitem__).enclosed.append((*feature, first.index, lexeme.index))
        elif form in _PAIRS and lexeme.tag != "''":
            opened.append(lexeme)


def tree(sentence: Sentence, source: str | None = None) -> Lexeme:
    """The root. Words that the speaker took back are left out."""
    lexemes, opens = [], True
    for index, token in enumerate(sentence.tokens):
        broken = any(other.deprel == "goeswith" for other in sentence.tokens[index + 1 : index + 2])  # "with out"
        lemma = token.lemma if broken and token.lemma else _lemma(token, opens)
        lexemes.append(Lexeme(token, index, index, index + 1, lemma, token.xpos, token.deprel))
        opens = token.xpos in ("``", ".", ":", "LS") or (opens and not any(map(str.isalpha, token.form)))
    roots = [lexeme for lexeme in lexemes if lexeme.token.head == ROOT]
    if len(roots) != 1 or any(token.head is None for token in sentence.tokens):
        raise InputError("a form needs a sentence with one whole tree", source, sentence.line or None)
    dependents, parents, depths = sentence.children(), {}, {roots[0]: 0}
    order = roots[:]
    for lexeme in order:
        if depths[lexeme] > MAX_DEPTH:
            raise InputError(f"the tree is nested past the limit of {MAX_DEPTH} levels", source, sentence.line or None)
        below = [lexemes[index] for index in dependents[lexeme.index]]
        for child in below:
            if child.relation == "punct" and not any(map(str.isalnum, child.token.form)):
                below += [lexemes[index] for index in dependents[child.index]]
            elif child.relation not in ("reparandum", "goeswith"):
                lexeme.children.append(child)
                parents[child], depths[child] = lexeme, depths[lexeme] + 1
        lexeme.children.sort(key=lambda child: child.index)
        order += lexeme.children
    joining.join_signed_figures(lexemes, parents, depths)
    joining.join_signs(lexemes, parents, depths)
    _enclose(lexemes, depths)
    joining.join_hyphenated(lexemes, parents, depths)
    for lexeme in reversed(order):
        joining.join_phrase(lexeme)
        joining.join_adverbs(lexeme)
    return joining.join_sentences(roots[0])
