import contextlib
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast import InputError, RolecastWarning
from rolecast.ccg import parser
from rolecast.ccg.grammar import Grammar
from rolecast.formats import dotccg
from rolecast.formats.dotccg import macros

OWLS = Path(__file__).parents[2] / "examples" / "owls.ccg"
NOUNS = "family N { entry: n[X]: X(*); }\n"


@pytest.fixture
def grammar(tmp_path):
    def grammar(text):
        (path := tmp_path / "g.ccg").write_text(text, "utf-8")
        return Grammar(path)

    return grammar


def test_the_commands_take_a_ccg_file(run, tmp_path):
    assert run("ccg", "test", OWLS).err.endswith("3 passed, 0 failed, 0 known to fail\n")
    run("ccg", "parse", OWLS, "the fox said the owls hunt the fox", "-o", tmp_path / "forms.xml")
    said = run("say", tmp_path / "forms.xml", "--grammar", OWLS, "-n", 5, "--format", "text").out.splitlines()
    assert set(said) >= {"the fox said that the owls hunt the fox", "the fox said the owls hunt the fox"}


@pytest.mark.parametrize(("name", "items", "passed"), [("tiny", 13, 13), ("inherit", 4, 4), ("arabic", 43, 35)])
@pytest.mark.filterwarnings("ignore::rolecast.RolecastWarning")
def test_the_published_grammars(shared, name, items, passed):
    rows = rolecast.ccg_test(shared / "grammars" / "dotccg" / f"{name}.ccg")
    assert (len(rows), sum(row["passed"] for row in rows)) == (items, passed)
    assert name == "arabic" or all(row["realized"] for row in rows if row["expected"])


def test_an_arabic_relative_clause_fails_only_by_the_case_that_its_noun_inherits(shared, grammar):
    text = (shared / "grammars" / "dotccg" / "arabic.ccg").read_text()
    sentence = "_a9Taytu haa li ar-rajuli al-ladhii al-bintu ra_at hu"
    assert parser.parse(grammar(text), sentence) == []
    assert len(parser.parse(grammar(text.replace(r"\n<~2>[nonres])", r"\n<~2>[CASE,nonres])")), sentence)) == 3


@pytest.mark.parametrize(
    "change", [("\n", "\r\n"), ("\n", "\r"), ("# A", "\ufeff# A"), ("small", "sm\udce4ll"), (" : ", "\xa0:\t")]
)
def test_saved_variants_give_the_same_result(tmp_path, change):
    (path := tmp_path / "G.CCG").write_bytes(OWLS.read_text().replace(*change).encode(errors="surrogateescape"))
    assert rolecast.ccg_test(path) == rolecast.ccg_test(OWLS)


@pytest.mark.parametrize(
    ("definitions", "call", "expanded"),
    [
        ("def f(a b) b a # the other way", "f(x, y,)", "y x"),
        ("def f() a \\\n b\n", "f() f", "a b f"),
        ("def f(a)\n{ a 'a' }", "f({x, y})", "x y a"),
        ("def f(a, b) a b\ndef pair() x, y", "f(pair())", "x y"),
        ("def f(a) un . a . 'ed' . 1", "f(tie)", "untieed1"),
        ("def f-a(s) s.s\ndef f(kind) f- . kind(b)", "f(a)", "bb"),
        ("def f(word) regsub('(.)y$', '\\1ies', word)", "f(fly)", "flies"),
        ("def f(w) ifmatch-nocase('[aeiou]', w, an w, a w)", "f(Owl) f(fox)", "an Owl a fox"),
        ("def maker(name, text) { def name() { text } }\nmaker(g, x)", "g()", "x"),
    ],
)
def test_macros(definitions, call, expanded):
    assert dotccg.loads(f"{definitions}\ntestbed {{ {call}; }}").testbed[0].get("string") == expanded


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"s \ np / np | pp", r"s\<np/>np|pp"),
        (r"(s\.np) /x> (s /<x np) \x! pp /@^ n", r"s\np/x>(s/<xnp)\!xpp/^n"),
        (r"s {\np[nom], /*np[case=acc]}", r"s{\<np[nom],/*np[acc]}"),
        (r"s$1 \* s$1 /* s$1", r"s$\*s$/*s$"),
        (r"pp<~3>[lex=*] / np<3>[X, wh=+]", r"pp[w,+wh]/>np[+wh]"),
    ],
)
def test_categories(grammar, written, shown):
    loaded = grammar(f"feature {{ case: nom acc; }} word w:F; family F {{ entry: {written}; }}")
    assert [sign.category.show(loaded.types, True) for sign in loaded.lexicon.by_word("w")] == [shown]


def test_words_and_families_find_each_other(grammar):
    loaded = grammar(
        """
        word saw:N(pred=tool) { *; saws; }   word saw:V(pred=cut, excluded="V.rare") { *; sawed; }
        word "'s";   word [*NUM*]:Num;
        family V { entry: s[E]: E(*); entry rare: vp; }
        family Mark(P) { entry: p[X]: @X(* ^ <Arg>(Y:thing ^ <a>b)); member: "'s"(own); }
        family Num(closed=false) { entry: num[X]: X(*); }
        """
        + NOUNS
    )
    found = {w: [sign.meaning.eps[0][2] for sign in loaded.lexicon.by_word(w)] for w in ["saw", "sawed", "'s", "12"]}
    assert found == {"saw": ["tool", "cut"], "sawed": ["cut"], "'s": ["own"], "12": ["12"]}


def test_features_make_types_and_licences(grammar):
    loaded = grammar("feature { !info; kind(location=args-only): a { b c { d[b] } } e(instantiate=false); }" + NOUNS)
    assert loaded.types.name(loaded.types.mask("b") & loaded.types.mask("c")) == "d"
    assert [(each.attribute, each.location) for each in loaded.licensing][:2] == [
        ("kind", "both"),
        ("kind", "args-only"),
    ]
    assert loaded.rules.distributive == ["info"]


@pytest.mark.parametrize(
    ("rules", "left"),
    [
        ("no; app +; xsub +-;", ["application forward", "substitution forward", "substitution backward"]),
        ("no; typeraise +- $: pp; no typeraise +;", ["typeraising backward"]),
        ("no; typechange: n[X] => np[X]: X(<det>no); comp -; no comp;", ["typechanging None"]),
    ],
)
def test_rules(rules, left):
    assert [f"{rule.tag} {rule.get('dir')}" for rule in dotccg.loads(f"rule {{ {rules} }}").rules] == left


def test_several_dollars_in_a_stack(grammar):
    text = r"word a:A; word b:B; family A { entry: t/(s$1/x1$2/x2$3/x3$4); } family B { entry: s/p/x1/x2/q/r/x3; }"
    assert len(parser.parse(grammar(text + "rule { no; app +; }"), "a b")) == 1
    many = "".join(f"${n}" for n in range(12))
    endless = f"word a:A; word b:B; family A {{ entry: t/(s/z{many}); }} family B {{ entry: s{'/p' * 30}; }}"
    with pytest.raises(InputError, match="dollars can divide"):
        parser.parse(grammar(endless), "a b")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "word a:N\nword b:N;",
            "line 3: the word a names word, which is no family or part of speech; is a `;` missing",
        ),
        ("word a:N: sg;", "line 2: the word a has sg, which is no feature's value"),
        ("family V {\n entry: s\\np\n entry: s; }", "line 3: expected `:` or `;` after `np`"),
        ("family V {\n entry: s/(s\\np; }", r"line 3: expected `\)`, found `;`"),
        ("family V {\n entry: s;", "line 2: the file ends without a `}`"),
        ("family V { entry: s[E]: E(<A>(b c)); }", "line 2: <A> needs a value"),
        ("\nnoun(owl)", "line 3: .* if noun is a macro, define it above"),
        ("def f(a) { word a:N; }\nf(x, y)", "line 3: the macro f takes 1 arguments, and is given 2"),
        ("def f(a) {\n word a:N =; }\n\nf(x)", "line 3: .* in the call of f on line 5"),
        ("def f(a) { word (a; }", r"line 2: } doesn't match the \( of line 2"),
        ("def f() a\ndef f() b", "line 3: the macro f is already defined"),
        ("word regsub('(', b, c);", "line 2: regsub has a faulty pattern"),
        ("word don't;", "line 2: ' opens a quotation"),
        ("feature {\n a: b[c]; }", "line 3: the type b has the undefined parent c"),
        ("feature {\n a: b[c] c[b]; }", "line 3: these types are their own ancestors"),
        ("testbed { a: many; }", "line 2: expected the number of parses"),
        ("family V { entry: " + "(" * 500, "line 2: brackets are nested past the limit"),
        ("def f(a) f(a)\nf(x)", "line 3: macros call each other past the limit of 100 levels"),
        ("word " + "regsub('.+', '\\g<0>\\g<0>', " * 10 + "a" + ")" * 10, "limit of 500 char"),
        ("def ab() a . b()\nab()", "line 3: macros expand past the limit"),
        ("def d(a) a a\n" + "d(" * 40 + ";" + ")" * 40, "line 3: macros expand past the limit"),
        ("word regsub('(a|aa)+$', b, " + "a" * 90 + "b);", "line 2: regular expressions take longer"),
    ],
    ids=range(22),
)
def test_a_fault_gets_its_line_and_cause(grammar, monkeypatch, text, message):
    monkeypatch.setattr(macros, "MAX_TOKENS", 20_000)
    monkeypatch.setattr(macros, "MAX_PATTERN_SECONDS", 0.1)
    with pytest.raises(InputError, match=message):
        grammar(NOUNS + text)


def test_a_feature_that_can_have_no_effect_gets_a_warning(grammar):
    with pytest.warns(RolecastWarning, match="line 2: sg has no effect"):
        grammar(NOUNS + "feature { num: sg; } word a:N: sg;")


@given(st.lists(st.tuples(st.integers(0, 1500), st.text("(){}[]<>;:,.$*' aX1\n", max_size=2)), max_size=3))
def test_any_damage_gives_a_grammar_or_an_input_error(edits):
    text = OWLS.read_text()
    for place, piece in edits:
        text = text[:place] + piece + text[place + 1 :]
    with contextlib.suppress(InputError), warnings.catch_warnings(action="ignore"):
        assert all(entry.get("word") for entry in dotccg.loads(text).morph.iter("entry"))


def test_a_grammar_with_what_the_published_ones_lack(tmp_path):
    (path := tmp_path / "de.ccg").write_text(
        r"""
        feature { case<2,3>: nom acc; pers<2>: 1 3; num<2>: sg pl; tense<E:time>: past pres; }
        def forms(s) { s . e: 1 sg pres; s.t: 3 sg pres; s."te": 3 sg past; }
        def verb(s, families) word s.en: families { forms(s) }
        verb(lach, {IV (event, pred=laugh)}) verb(such, TV)
        word Bär:N { *: sg; "Bären": pl; }  word ich:Pro: 1 sg nom;  word word:Pro: 3 sg nom;  word 100%:Pro: acc;
        word ".":Stop;  word [*NUM*]:Num;  word und:Conj;
        family N { entry: n<2>[X]: X(*); }
        family Pro { entry: np<2>[X]: @X(*); }
        family Num(closed=false) { entry: np[X 3 pl]/^n[X pl]: X(<card>(C ^ *)); }
        family IV(V) { entry: s[E]\np<2>[X nom]: E(* <Agent>X); }
        family TV(V) { entry Free: s[E]{\np<2>[X nom], |np[Y acc]}: E(*^<Agent>X^^<Patient>Y); }
        family Conj { entry: (s[E]\np<2>)\*(s[A]\np<2>)/*(s[B]\np<2>): E(* <First>A <Next>B); }
        family Stop(indexRel=mood) { entry: sent[E]\*s[E]: E(<mood>dcl); }
        rule { no; app +-; typechange: n<2>[X pl] => np<2>[X 3]: X(<det>none); }
        testbed {
          ich lache "."; ich lacht: 0; word lachte; ich suche 100%; ich 100% suche; 100% lacht: 0;
          ich suche 12 Bären; ich suche 12 Bär: 0; ich lache und suche Bären;
        }
        """,
        "utf-8",
    )
    assert [row for row in rolecast.ccg_test(path) if not row["passed"] or row["realized"] != row["expected"]] == []


def test_a_word_whose_class_fits_no_entry_is_named(grammar):
    with pytest.raises(InputError, match="class or features of the word 'a' clash"):
        parser.parse(grammar("word a:N(person); family N { entry: n[X]: X:thing(*); }"), "a")
