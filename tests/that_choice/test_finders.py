import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.sentence import Sentence, Token
from rolecast.formats import ccgbank, ptb
from rolecast.reader.reader import Reader
from rolecast.that_choice import constituency, dependency, derivation, parsing
from rolecast.that_choice.sources import Search

LEMMAS = {"is": "be", "said": "say", "told": "tell", "knows": "know", "realized": "realize"}


def lemma(form, _=None):
    return LEMMAS.get(form, form)


def parsed(text):
    """From form/tag/head/relation, with heads from 1."""
    rows = [word.split("/") for word in text.split()]
    return Sentence("", [Token(f, lemma(f), xpos=tag, head=int(head) - 1, deprel=rel) for f, tag, head, rel in rows])


def described(sentence, clauses):
    words = [token.form for token in sentence.tokens]
    marks = [("+" if c.has_that else "-") + ("" if c.optional else "!") for c in clauses]
    return [f"{c.site.lemma} {mark} {' '.join(words[slice(*c.span)])}" for c, mark in zip(clauses, marks, strict=True)]


SAID = "Jo/NNP/2/nsubj said/VBD/0/root "
SURE = "we/PRP/3/nsubj are/VBP/3/cop sure/JJ/0/root "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SAID + "it/PRP/4/nsubj rained/VBD/2/ccomp ././2/punct", ["say - it rained"]),
        (SAID + "that/IN/5/mark it/PRP/5/nsubj rained/VBD/2/ccomp", ["say + it rained"]),
        (SAID + "that/DT/4/nsubj hurt/VBD/2/ccomp", ["say - that hurt"]),
        (SAID + "that/IN/5/mark that/DT/5/nsubj hurt/VBD/2/ccomp", ["say + that hurt"]),
        (SAID + "what/WP/6/nsubj fell/VBD/3/acl:relcl is/VBZ/6/cop ours/PRP/2/ccomp", ["say - what fell is ours"]),
        (SAID + ",/,/4/punct though/RB/2/advmod ,/,/4/punct it/PRP/7/nsubj fell/VBD/2/ccomp", ["say - it fell"]),
        (
            SAID + "\"/``/4/punct odd/JJ/6/amod \"/''/4/punct ones/NNS/7/nsubj fell/VBD/2/ccomp",
            ['say - odd " ones fell'],
        ),
        (SURE + "it/PRP/5/nsubj rained/VBD/3/ccomp", ["sure - it rained"]),
        ("it/PRP/3/expl is/VBZ/3/cop odd/JJ/0/root we/PRP/5/nsubj won/VBD/3/csubj", ["odd - we won"]),
        ("it/PRP/3/expl is/VBZ/3/cop luck/NN/0/root we/PRP/5/nsubj won/VBD/3/csubj", ["be - we won"]),
        ("news/NN/5/nsubj:outer is/VBZ/5/cop that/IN/5/mark we/PRP/5/nsubj won/VBD/0/root", ["be + we won"]),
        ("we/PRP/2/nsubj ask/VBP/0/root he/PRP/4/nsubj stay/VB/2/ccomp", ["ask - he stay"]),
        (SAID + "and/CC/4/cc knows/VBZ/2/conj we/PRP/6/nsubj won/VBD/2/ccomp", ["know - we won"]),
        (SAID + "and/CC/4/cc knows/VBZ/2/conj we/PRP/6/nsubj won/VBD/4/ccomp", ["know - we won"]),
        # Grammar decides.
        ("Who/WP/5/nsubj do/VBP/4/aux you/PRP/4/nsubj think/VB/0/root left/VBD/4/ccomp", ["think -! left"]),
        (SAID + "that/IN/6/mark \"/``/6/punct we/PRP/6/nsubj won/VBD/2/ccomp \"/''/6/punct", ["say +! we won"]),
        (
            SAID + "we/PRP/4/nsubj won/VBD/2/ccomp and/CC/8/cc that/IN/8/mark he/PRP/8/nsubj lost/VBD/4/conj",
            ["say - we won", "say +! he lost"],
        ),
        (
            SAID + "we/PRP/4/nsubj won/VBD/2/ccomp and/CC/7/cc he/PRP/7/nsubj lost/VBD/4/conj",
            ["say - we won and he lost"],
        ),
        # Not complement clauses, or not finite and declarative.
        (SAID + ",/,/6/punct \"/``/6/punct we/PRP/6/nsubj won/VBD/2/ccomp \"/''/6/punct", []),
        (SAID + "\"/``/5/punct we/PRP/5/nsubj won/VBD/2/ccomp \"/''/5/punct", []),
        (SAID + ":/:/5/punct we/PRP/5/nsubj won/VBD/2/ccomp", []),
        (SAID + "if/IN/5/mark we/PRP/5/nsubj won/VBD/2/ccomp", []),
        (SAID + "why/WRB/5/advmod we/PRP/5/nsubj won/VBD/2/ccomp", []),
        (SAID + "who/WP/4/nsubj won/VBD/2/ccomp", []),
        (SAID + "who/WP/4/nsubj won/VBD/2/ccomp that/WDT/7/obj we/PRP/7/nsubj met/VBD/3/acl:relcl", []),
        (SAID + "which/WDT/4/det cup/NN/2/obj we/PRP/6/nsubj won/VBD/2/ccomp", []),
        (SAID + "did/VBD/5/aux we/PRP/5/nsubj win/VB/2/ccomp", []),
        (SAID + "to/TO/4/mark go/VB/2/ccomp", []),
        (SAID + "so/IN/6/mark that/IN/3/fixed we/PRP/6/nsubj knew/VBD/2/advcl", []),
        (SAID + "things/NNS/2/obj that/WDT/5/nsubj hurt/VBD/3/acl:relcl", []),
        (SAID + "word/NN/2/obj that/IN/6/mark we/PRP/6/nsubj won/VBD/3/acl", []),
        ("we/PRP/2/nsubj won/VBD/5/ccomp ,/,/2/punct Jo/NNP/5/nsubj said/VBD/0/root", []),
        (SAID + "Al/NNP/2/obj left/VBD/2/ccomp", []),  # no subject, and none extracted
        (SAID + "it/PRP/2/obj !/./2/punct we/PRP/6/nsubj won/VBD/2/ccomp", []),
        (SAID + "it/PRP/2/obj so/RB/5/advmod well/RB/2/advmod that/IN/8/mark we/PRP/8/nsubj won/VBD/2/ccomp", []),
        ("we/PRP/2/nsubj hear/VBP/0/root bells/NNS/4/nsubj ring/VB/2/ccomp", []),
    ],
)
def test_dependency_trees(text, expected):
    assert described(parsed(text), dependency.find(parsed(text))) == expected


TAGS = ["VBD", "VB", "MD", "JJ", "NN", "WP", "IN", "CC", ",", "``", "TO"]
RELATIONS = ["ccomp", "ccomp", "csubj", "nsubj", "nsubj:outer", "cop", "mark", "conj", "punct", "xcomp", "obj", "acl"]
words = st.tuples(st.sampled_from(["that", "say", ",", '"']), st.sampled_from(TAGS), st.sampled_from(RELATIONS))


@given(st.lists(words, min_size=1, max_size=9), st.randoms(use_true_random=False))
def test_any_tree_gives_sound_sites(rows, generator):
    order = generator.sample(range(len(rows)), len(rows))
    heads = {index: generator.choice(order[:n] or [-1]) for n, index in enumerate(order)}
    tokens = [Token(form, form, xpos=tag, head=heads[n], deprel=rel) for n, (form, tag, rel) in enumerate(rows)]
    for clause in dependency.find(Sentence("", tokens)):
        assert clause.site.verb < clause.site.onset < clause.site.stop <= len(clause.site.words)


def from_tree(text):
    [(sentence, tree)] = ptb.load([text])
    return sentence, constituency.find(sentence, tree, lemma)


def from_derivation(text):
    [(sentence, tree)] = ccgbank.load([text])
    return sentence, derivation.find(sentence, tree, lemma)


WON = "(S (NP-SBJ (PRP we)) (VP (VBD won)))"


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        (f"(VBD said) (SBAR (-NONE- 0) {WON})", ["say - we won"]),
        (f"(VBD said) (SBAR {WON})", ["say - we won"]),
        (f"(VBZ is) (ADJP-PRD (JJ sure) (SBAR (IN that) {WON}))", ["sure + we won"]),
        (f"(VBZ is) (ADJP-PRD (JJ clear)) (SBAR-1 (IN that) {WON})", ["clear + we won"]),
        (f"(VBZ is) (SBAR-PRD (DT that) {WON})", ["be + we won"]),
        ("(VBD said) (SBAR (-NONE- 0) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD won))))", ["say -! won"]),
        (
            f"(VBD said) (SBAR (SBAR (-NONE- 0) {WON}) (CC and) (SBAR (IN that) {WON}))",
            ["say - we won", "say +! we won"],
        ),
        ("(VBD said) (SBAR (-NONE- 0) (S (-NONE- *T*-1)))", []),
        (f"(VBD said) (, ,) (`` ``) {WON}", []),
        (f"(VBD asked) (SBAR (IN whether) {WON})", []),
        (f"(VBD left) (SBAR-PRP (IN so) (IN that) {WON})", []),
        (f"(VBZ is) (ADJP-PRD (RB so) (JJ slow) (SBAR (IN that) {WON}))", []),
        (f"(VBD heard) (NP (NN news) (SBAR (IN that) {WON}))", []),
        (f"(VBD saw) (NP (NP (NN cups)) (SBAR (WHNP (-NONE- 0)) {WON}))", []),
    ],
)
def test_penn_trees(phrase, expected):
    assert described(*from_tree(f"( (S (NP-SBJ (NNP Jo)) (VP {phrase})))")) == expected


def leaf(category, tag, word):
    return f"(<L {category} {tag} {tag} {word} {category}>)"


def node(category, *children):
    return f"(<T {category} 0 {len(children)}> {' '.join(children)} )"


JO, VP = leaf("NP", "NNP", "Jo"), r"S[dcl]\NP"
BARE = node("S[dcl]", leaf("NP", "PRP", "we"), leaf(VP, "VBD", "won"))
MARKED = node("S[em]", leaf("S[em]/S[dcl]", "IN", "that"), BARE)


@pytest.mark.parametrize(
    ("category", "argument", "expected"),
    [
        (f"({VP})/S[dcl]", BARE, ["say - we won"]),
        (
            f"({VP})/S[em]",
            node("S[em]", MARKED, node("S[em][conj]", leaf("conj", "CC", "and"), MARKED)),
            ["say + we won", "say +! we won"],
        ),
        (f"(({VP})/NP)/({VP})", leaf(VP, "VBD", "won"), ["say -! won"]),
        (f"({VP})/S[qem]", node("S[qem]", leaf("S[qem]/S[dcl]", "IN", "if"), BARE), []),
        (f"({VP})/S[dcl]", node("S[dcl]", leaf(",", ",", ","), BARE), []),
    ],
)
def test_derivations(category, argument, expected):
    text = node("S[dcl]", JO, node(VP, leaf(category, "VBD", "said"), argument))
    assert described(*from_derivation(text)) == expected


def test_every_format_gives_the_same_site_with_that_or_without():
    sites, reader = set(), Reader.load()
    for that, word, kind, clause in (("", "(-NONE- 0)", "dcl", BARE), ("that", "(IN that)", "em", MARKED)):
        n = 5 + bool(that)
        marker = f"that/IN/{n}/mark" if that else ""
        tree = parsed(f"Jo/NNP/2/nsubj told/VBD/0/root Jo/NNP/2/iobj {marker} we/PRP/{n}/nsubj won/VBD/2/ccomp")
        told = node(f"({VP})/S[{kind}]", leaf(f"(({VP})/S[{kind}])/NP", "VBD", "told"), JO)
        clauses = [
            *next(parsing.of_given([tree], reader, parsing.COMPLEMENTS))[1],
            *next(Search().in_text(f"(S (NP-SBJ (NNP Jo)) (VP (VBD told) (NP (NNP Jo)) (SBAR {word} {WON})))"))[1],
            *from_derivation(node("S[dcl]", JO, node(VP, told, clause)))[1],
        ]
        assert [clause.has_that for clause in clauses] == [bool(that)] * 3
        sites |= {clause.site for clause in clauses}
    [site] = sites
    assert (site.verb, site.onset, site.stop, site.subject, site.matrix_subject) == (1, 3, 5, (3, 4), (0, 1))
    assert site.category == r"s[dcl]\np/s[*]/np"
