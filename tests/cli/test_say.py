import json

import pytest

from rolecast.formats import tables

FORMS = """(b / bark :tense past :subj (d / dog :det def))
(s / say :tense past :subj (h / he) :comp (w / win :tense past :subj (t / team :det def)))
"""
TREE = """1	Dogs	dog	NOUN	NNS	_	2	nsubj	_	_
2	know	know	VERB	VBP	_	0	root	_	_
3	that	that	SCONJ	IN	_	5	mark	_	_
4	cats	cat	NOUN	NNS	_	5	nsubj	_	_
5	purr	purr	VERB	VBP	_	2	ccomp	_	_
6	.	.	PUNCT	.	_	2	punct	_	_

"""


@pytest.fixture
def save(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def test_jsonl_has_a_line_per_form(run, save):
    first, second = map(json.loads, run("say", save("f", FORMS), "--format", "jsonl", "-n", 5).out.splitlines())
    assert list(first) == ["text", "tokens", "score", "alternatives", "fallback", "faithful"]
    assert (first["text"], first["tokens"]) == ("The dog barked.", ["The", "dog", "barked", "."])
    assert {second["text"], second["alternatives"][0]["text"]} == {
        "He said the team won.",
        "He said that the team won.",
    }


def test_a_table_has_a_row_per_sentence(run, save, tmp_path):
    assert run("say", save("f", FORMS), "-n", 2, "--explain", "-o", tmp_path / "out.csv").code == 0
    rows = tables.load(tmp_path / "out.csv")
    assert list(rows.columns) == ["form", "rank", "text", "score", "fallback", "explanation", "faithful"]
    assert rows[["form", "rank"]].to_numpy().tolist() == [["1", "1"], ["2", "1"], ["2", "2"]]
    assert rows["explanation"].map(bool).tolist() == [False, True, False]


@pytest.mark.parametrize("notation", ["penman", "hlds"])
@pytest.mark.parametrize(("name", "text"), [("a.txt", "Dogs know that cats purr."), ("a.conllu", TREE)])
def test_form_then_say(run, save, notation, name, text):
    forms = run("form", save(name, text), "--format", notation).out
    assert "that" not in forms
    assert run("say", save("f", forms), "--that", "always", "--format", "text").out == "Dogs know that cats purr.\n"


def test_files_as_people_save_them(run, save):
    wide = save("f", FORMS.replace("\n", "\r\n"), "utf-16")
    assert run("say", wide, "--encoding", "utf-16").out == run("say", save("g", "\ufeff" + FORMS)).out
    assert "--encoding" in run("say", wide).err
    assert "--encoding" in run("say", save("h", "(c / café)", "cp1252")).err
    events = save("e.csv", "\ufeffItem;Agent;VERB\r\n007;wug;sing\r\n\r\n")
    lexicon = save("l.csv", "lemma,present\nsing,singeth\n")
    assert run("say", events, "--lexicon", lexicon).out.splitlines()[1].startswith("007\twug\tsing\tThe wug singeth.")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (FORMS + "(a / go :tens past)", [], "f, form 3, line 3: unknown feature :tens; did you mean :tense"),
        ("b / bark :subj (d / dog))", [], "line 1: a form begins with '('"),
        ("The dog barked.\n", [], "give it to `form` first"),
        ("agent,verb,tense\ndog,bark,past\ndog,bark,later\n", [], "f, line 3: unknown value 'later'"),
        ("", [], "empty"),
        ("# only a comment\n", [], "f: "),
        (FORMS, ["--that", "often"], "auto, always or never"),
        (FORMS, ["-n", 1000], "1 to 100"),
        (FORMS, ["--lm", "x.arpa"], "--lm needs --grammar"),
    ],
    ids=range(9),
)
def test_bad_input_exits_2_and_writes_nothing(run, save, tmp_path, text, options, message):
    result = run("say", save("f", text), *options, "-o", tmp_path / "out.tsv")
    assert (result.code, (tmp_path / "out.tsv").exists()) == (2, False)
    assert message in result.err


def test_eval_compares_the_rankers_and_the_chooser(run, save):
    rows = [
        json.loads(line) for line in run("eval", "say", save("a.conllu", TREE), "--format", "jsonl").out.splitlines()
    ]
    sentences, that = ([row for row in rows if row["table"] == name] for name in ("sentences", "that"))
    assert [row["complete"] for row in sentences] == [100] * 5
    assert [row["model"] for row in that] == ["chooser alone", *(row["model"] for row in sentences)]
    assert [row["exact"] for row in sentences] == [row["accuracy"] for row in that[1:]]


def test_training_learns_a_treebanks_habits(run, save, tmp_path):
    rows = [("Often", "RB", 3, "advmod"), ("we", "PRP", 3, "nsubj"), ("sing", "VBP", 0, "root"), (".", ".", 3, "punct")]
    tree = "".join(f"{i}\t{w}\t{w.lower()}\tX\t{t}\t_\t{h}\t{r}\t_\t_\n" for i, (w, t, h, r) in enumerate(rows, 1))
    save("ewt-train.conllu", (tree + "\n") * 1500)
    save("gum-train.conllu", TREE * 20)
    assert run("train", "ranker", "--treebanks", tmp_path, "-o", tmp_path / "model").code == 0
    form = save("f", "(s / sing :subj (w / we) :mod (o / often))")
    assert run("say", form, "--format", "text").out == "We often sing.\n"
    assert run("say", form, "--format", "text", "--model", tmp_path / "model").out == "Often we sing.\n"


@pytest.mark.parametrize(
    "bad", ["(a / go :tens past)", "(a / go :subj (b / dog)", "(a / go :subj\n\n", '(a / "go)', "(a / go :subj z)"]
)
def test_skip_bad_goes_on_and_keeps_the_numbers(run, save, bad):
    first, second = FORMS.splitlines()
    result = run("say", save("f", f"{first}\n{bad}\n{second}\n"), "--skip-bad", "-n", 2, "--format", "tsv")
    assert [line.split("\t")[0] for line in result.out.splitlines()] == ["form", "1", "3", "3"]
    assert (result.code, "skipped 1" in result.err, "form 2" in result.err) == (0, True, True)


def test_skip_bad_keeps_a_bad_row_with_no_sentence(run, save):
    result = run(
        "say", save("e.csv", "agent,verb,tense\ndog,bark,later\ncat,purr,past\n"), "--skip-bad", "--format", "text"
    )
    assert (result.out, "line 2" in result.err) == ("\nThe cat purred.\n", True)


def test_plain_text_warns_of_a_doubtful_sentence(run, save):
    form = "(t / tell :subj (a / man :det indef) :iobj (b / man :det indef) :comp (w / win :tense past :subj b))"
    assert (
        "line 3 of the output may be understood otherwise"
        in run("say", save("f", FORMS + form), "--format", "text").err
    )


@pytest.mark.parametrize("command", [["form"], ["ccg", "derive"]])
def test_column_picks_the_sentences_of_a_table(run, save, command):
    table = save("items.csv", "sentence,probe\nCats purr.,The dog barked.\n")
    picked = run(*command, table, "--column", "probe").out
    assert "bark" in picked
    assert picked == run(*command, save("plain.txt", "The dog barked.\n")).out
