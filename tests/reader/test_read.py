import gzip
import json
import math
import random

import pytest

import rolecast
from rolecast.formats import conllu
from rolecast.reader.reader import Reader


def summary(text):
    return [(e.verb, [(p.role, p.text) for p in e.participants]) for s in rolecast.read(text) for e in s.events]


def thematic(text, verb):
    (event,) = (e for s in rolecast.read(text) for e in s.events if e.verb == verb)
    return {p.thematic: p.head for p in event.participants}


def test_a_copula_is_one_event():
    expected = [("be", [("ARG1", "The old chairs"), ("ARG2", "sturdy enough")])]
    assert summary("The old chairs are sturdy enough.") == expected


def test_an_auxiliary_is_no_event():
    assert [verb for verb, _ in summary("She is cycling to the lake.")] == ["cycle"]


def test_a_fragment_has_no_event():
    assert summary("Which poet from Peru?") == []


@pytest.mark.parametrize(
    ("text", "verb", "roles"),
    [
        ("The chef cut the bread with a knife.", "cut", {"agent": "chef", "patient": "bread", "instrument": "knife"}),
        ("The puppies were fed by the vet.", "feed", {"agent": "vet"}),
        ("He opened the box with care.", "open", {"agent": "he", "patient": "box", "manner": "care"}),
        ("Ann gave the boy a book on Monday.", "give", {"recipient": "boy", "patient": "book", "time": "monday"}),
        ("She put the cups on the shelf.", "put", {"patient": "cup", "location": "shelf"}),
        ("I met the nurse who wrote the report.", "write", {"agent": "nurse", "patient": "report"}),
        ("The waiter served the customer.", "serve", {"agent": "waiter", "patient": "customer"}),
        ("They gave up their plans.", "give up", {"patient": "plan"}),
        ("We ate some of the apples.", "eat", {"patient": "apple"}),
        ("The army's destruction of the bridge was quick.", "destruction", {"agent": "army", "patient": "bridge"}),
    ],
)
def test_thematic_roles_and_heads(text, verb, roles):
    assert thematic(text, verb).items() >= roles.items()


@pytest.mark.parametrize(
    ("text", "head", "role"),
    [
        ("The author signed the book with the pen.", "pen", "instrument"),
        ("The soldier fought the enemy with the spoon.", "spoon", "instrument"),
        ("She served the soup with a ladle.", "ladle", "instrument"),
        ("The cook mixed the batter with a whisk.", "whisk", "instrument"),
        ("He paid the driver with cash.", "cash", "instrument"),
        ("She goes to school by bus.", "bus", "instrument"),
        ("He rubbed his skin with lotion.", "lotion", "instrument"),
        ("They equipped the guards with rifles.", "rifle", "other"),
        ("The diner was served by the waiter.", "diner", "patient"),
        ("She ate the cake with a friend.", "friend", "other"),
        ("The thief broke into the house.", "house", "patient"),
        ("He dropped the vase by accident.", "accident", "manner"),
        ("She took her daughter by the hand.", "hand", "manner"),
        ("The door closed with a thud.", "thud", "manner"),
        ("The lawyer mailed the contract to the client.", "client", "recipient"),
        ("The boy threw the ball to the dog.", "dog", "recipient"),
        ("He read a story to Ann.", "ann", "recipient"),
        ("He threw the coat to the ground.", "ground", "other"),
        ("The boy threw the ball to the ground.", "ground", "other"),
        ("The child threw the cup to the floor.", "floor", "other"),
        ("The porter carried the trunk to the station.", "station", "other"),
        ("The toddler dropped the spoon into the soup.", "soup", "location"),
        ("She compared her son to a king.", "king", "other"),
        ("The cook is in the kitchen.", "kitchen", "location"),
        ("The porter carried the bag in the room.", "room", "location"),
        ("They stayed at the hotel.", "hotel", "location"),
    ],
)
def test_the_noun_and_its_preposition_decide_the_thematic_role(text, head, role):
    (sentence,) = rolecast.read(text)
    assert {p.thematic for event in sentence.events for p in event.participants if p.head == head} == {role}


def test_an_antecedent_loses_its_clause_and_preposition():
    assert dict(summary("I spoke with the tall nurse who left."))["leave"] == [("ARG0", "the tall nurse")]


@pytest.mark.parametrize(
    ("text", "verb", "phrase"),
    [
        ("The trouble is the old bridge has closed.", "be", "the old bridge has closed"),
        ("The point is that nobody asked.", "be", "that nobody asked"),
        ('He said, "I am tired."', "be", "tired"),
        ("He said, “I am tired!”", "be", "tired"),
        ('He said, "I am tired."', "say", '"I am tired."'),
        ('She read "Emma" (the novel).', "read", '"Emma" (the novel)'),
    ],
)
def test_a_phrase_is_whole_and_has_no_stray_mark(text, verb, phrase):
    assert dict(summary(text))[verb][-1][1] == phrase


def test_a_sentence_of_600_long_invented_words_gets_a_tree():
    rng = random.Random(0)
    words = ["".join(rng.choices("bcdfgklmnprstvzaeiou", k=24)) for _ in range(600)]
    (sentence,) = Reader.load().complete([rolecast.Sentence("", [rolecast.Token(word) for word in words])])
    (again,) = conllu.loads(conllu.dumps(sentence))  # loading checks for one root and no cycle
    assert [token.form for token in again.tokens] == words
    assert all(token.head is not None and token.deprel for token in again.tokens)
    assert sum(len(s.tokens) for s in rolecast.read(" ".join(words))) == 600


def test_lines_without_full_stops_are_sentences():
    lines = ["The farmer fed the goats", "The pilot landed the plane", "The child drew a picture"]
    assert [s.text for s in rolecast.read("\n".join(lines))] == lines


PLAIN = 'The baker didn\'t sell the "best" loaf to Mary. A dog ate it.\n'


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        "The baker didn’t sell the “best” loaf to Mary. A dog ate it.",
        PLAIN.replace("sell ", "sell\n").replace("to ", "to\r\n"),
        PLAIN.replace("Mary.", "Mary. 😀").replace("ate it", "ate it 🍞"),
        PLAIN.replace(" ", "\u00a0"),
    ],
)
def test_text_as_people_save_it(run, tmp_path, text):
    def heads(content):
        (tmp_path / "a.txt").write_bytes(content.encode())
        lines = map(json.loads, run("read", tmp_path / "a.txt", "--format", "jsonl").out.splitlines())
        return [
            [(e["verb"], p["role"], p["head"], p["fit"]) for e in s["events"] for p in e["participants"]] for s in lines
        ]

    assert heads(text) == heads(PLAIN)


def test_jsonl_has_the_documented_fields(run, tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"Owls hunt mice."))
    line = json.loads(run("read", tmp_path / "a.txt.gz", "--format", "jsonl").out)
    assert (line["text"], line["tokens"]) == ("Owls hunt mice.", ["Owls", "hunt", "mice", "."])
    (event,) = line["events"]
    assert (event["verb"], event["index"], event["sense"]) == ("hunt", 1, "hunt.01")
    mice = event["participants"][1]
    assert math.isfinite(mice.pop("fit")) and mice.pop("known")
    assert mice == {"role": "ARG1", "thematic": "patient", "head": "mouse", "index": 2, "text": "mice", "span": [2, 3]}


def test_a_sentence_does_not_depend_on_its_neighbours():
    texts = [f"The {noun} moved the table into the hall." for noun in ("porter", "dog", "storm", "teacher")]
    for together, text in zip(rolecast.read(" ".join(texts)), texts, strict=True):
        (alone,) = rolecast.read(text)[0].events
        for participant in alone.participants:  # a fit that lies between two thousandths may be rounded either way
            participant.fit = pytest.approx(participant.fit, abs=1.1e-3)
        assert together.events == [alone]


def blank(*rows):
    return "".join("\t".join([*row.split(), *"_" * 10][:10]) + "\n" for row in rows) + "\n"


def test_conllu_keeps_ranges_empty_nodes_and_filled_columns(run, tmp_path):
    text = blank("1 We", "2-3 can't", "2 ca", "3 n't NOT", "3.1 go", "4 swim _ _ _ _ _ _ _ Note=x")
    (tmp_path / "a.conllu").write_text("# sent_id = 7\n" + text)
    lines = run("read", tmp_path / "a.conllu", "--format", "conllu").out.splitlines()
    rows = {row[0]: row for row in (line.split("\t") for line in lines)}
    assert [line.split("\t")[0] for line in lines[2:-1]] == ["1", "2-3", "2", "3", "3.1", "4"]
    assert {"# sent_id = 7", blank("2-3 can't").strip(), blank("3.1 go").strip()} <= set(lines)
    assert [rows[n][6] for n in "1234"] == ["4", "4", "4", "0"]
    assert (rows["3"][2], rows["4"][9:], rows["1"][11]) == ("NOT", ["Note=x", "swim.01", "V"], "ARG0")


@pytest.mark.parametrize("heads", [("0", "_", "_"), ("_", "3", "_"), ("3", "1", "_"), ("2", "3", "0")])
def test_given_heads_are_kept_in_a_well_formed_tree(heads):
    text = blank(*(f"{n} {w} _ _ _ _ {h}" for n, w, h in zip("123", ("Owls", "hunt", "mice"), heads, strict=True)))
    (sentence,) = conllu.loads(conllu.dumps(*Reader.load().complete(conllu.loads(text))))
    assert all(given in ("_", str(token.head + 1)) for given, token in zip(heads, sentence.tokens, strict=True))


def test_a_malformed_sentence_is_named_or_skipped(run, tmp_path):
    good = blank("1 Owls", "2 hunt")
    (tmp_path / "a.conllu").write_text(good + blank("1 Bad", "3 id") + good)
    result = run("read", tmp_path / "a.conllu", "-o", tmp_path / "out.tsv")
    assert (result.code, [path.name for path in tmp_path.iterdir()]) == (2, ["a.conllu"])
    assert "a.conllu, line 5" in result.err
    result = run("read", tmp_path / "a.conllu", "--skip-bad", "--format", "jsonl")
    assert (result.code, len(result.out.splitlines())) == (0, 2)
    assert "skipped 1 malformed sentence" in result.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "empty"), (b" \n\n", "empty"), (b"ab\0cd", "binary"), (b"caf\xe9", "--encoding")],
)
def test_bad_files(run, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.txt").write_bytes(content)
    result = run("read", tmp_path / "a.txt")
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert "a.txt" in result.err
    assert cause in result.err


def test_incremental_scores_see_only_the_left(run, tmp_path):
    def rows(text):
        (tmp_path / "a.txt").write_text(text)
        return list(
            map(json.loads, run("read", tmp_path / "a.txt", "--incremental", "--format", "jsonl").out.splitlines())
        )

    soup, stone = rows("The child ate the soup."), rows("The child ate the stone.")
    assert [row["thematic"] for row in soup] == [None, "agent", "verb", None, "patient", None]
    assert soup[:4] == stone[:4]
    assert soup[4]["entropy"] == stone[4]["entropy"]
    assert soup[4]["surprisal"] < stone[4]["surprisal"]
