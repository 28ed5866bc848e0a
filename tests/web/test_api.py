import io
import json
import re
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import rolecast

limits = pytest.importorskip("rolecast.web.limits", reason="needs the web extra")


def test_read_gives_events_and_each_optional_that(client):
    text = "She said the chef cut the bread. He knows that it rained."
    first, second = client.post("/api/read", json={"text": text}).json()["sentences"]
    expected = [p.fit for event in rolecast.read(text)[0].events for p in event.participants]
    assert [p["fit"] for event in first["events"] for p in event["participants"]] == expected
    assert [(that["index"], that["said"]) for that in first["thats"] + second["thats"]] == [(2, False), (2, True)]
    expected = rolecast.that(text)["p_that"].tolist()
    assert [that["probability"] for that in first["thats"] + second["thats"]] == expected


def test_twenty_clients_at_once_get_their_own_answers(client):
    nouns = "bread cake rope paper tree hair wood glass meat cloth".split() + [
        f"zq{letter}x" for letter in "abcdefghij"
    ]

    def ask(noun):
        scored = client.post("/api/fit", content=f"verb;role;filler\ncut;patient;{noun}").json()
        predicted = client.post("/api/predict", json={"event": {"patient": noun}, "roles": ["verb"]}).json()
        read = client.post("/api/read", json={"text": f"She cut the {noun}."}).json()
        return scored["rows"][0][3], predicted["warnings"], read["sentences"][0]["tokens"][3]

    with ThreadPoolExecutor(20) as pool:
        fits, warnings, words = zip(*pool.map(ask, nouns), strict=True)
    expected = rolecast.fit(pd.DataFrame({"verb": "cut", "role": "patient", "filler": nouns}))["fit"]
    assert fits == pytest.approx(expected.tolist(), abs=0.002)
    assert list(words) == nouns
    assert [[noun in warning for warning in own] for noun, own in zip(nouns, warnings, strict=True)] == [[]] * 10 + [
        [True]
    ] * 10


def test_stimuli_download_as_lists(client):
    table = client.post("/api/stimuli", json={"verbs": ["cut", "paint"]}).json()
    data = client.post("/api/export", json={"columns": table["columns"], "rows": table["rows"], "format": "lists"})
    with zipfile.ZipFile(io.BytesIO(data.content)) as archive:
        assert sorted(row["condition"] for row in json.loads(archive.read("list_A.json"))) == ["atypical", "typical"]


def test_a_download_has_no_formula(client):
    table = {"columns": ["a", "fit"], "rows": [["=1+1", -1.5]]}
    assert client.post("/api/export", json=table | {"format": "csv"}).text == "a,fit\n'=1+1,-1.5\n"
    book = openpyxl.load_workbook(io.BytesIO(client.post("/api/export", json=table | {"format": "xlsx"}).content))
    assert [cell.data_type for cell in book.active[2]] == ["s", "n"]


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("read", {"text": "a" * (limits.MAX_TEXT + 1)}, 413, "20,000 characters"),
        ("read", {"text": "a" * limits.MAX_BODY}, 413, "8,000,000 bytes"),
        ("fit", b"a" * (limits.MAX_UPLOAD + 1), 413, "2,000,000 bytes"),
        ("fit", b"verb\n" * (limits.MAX_ROWS + 2), 413, "10,000 rows"),
        ("stimuli", {"verbs": ["cut"], "items": 301}, 413, "300 items"),
        ("fit", b"verb,role,filler\ncut,boss,x", 400, "line 2: unknown role"),
        ("read", {"text": "\ud800"}, 400, "surrogate"),
        ("read", {"text": "Hi.", "model": "folder"}, 422, "model"),
        ("predict", {"event": {"model": "folder"}, "roles": ["agent"]}, 400, "unknown role"),
        ("say", {}, 400, "either"),
        ("say", {"form": "(s / say"}, 400, "line 1"),
        ("export", {"columns": ["a"], "rows": [[]], "format": "csv"}, 400, "a cell for each column"),
        ("export", {"columns": ["item", "condition"], "rows": [], "format": "lists"}, 400, "one row for each item"),
        ("export", {"columns": ["\ud800"], "rows": [["a"]], "format": "lists"}, 400, "surrogate"),
        ("export", {"columns": ["a"], "rows": [[10**400]], "format": "xlsx"}, 422, "rows.0.0"),
        ("predict", {"event": {"agent": "chef", "ARG0": "dog"}, "roles": ["verb"]}, 400, "one role twice"),
        ("fit", b"words\nThe dog ran.", 400, "under “Columns”"),
        ("table", b"sentence\nThe caf\xe9 shut.", 400, "under “Encoding”"),
        ("score", {"columns": ["a"], "rows": [["b"]], "measure": "rate"}, 400, "choose the sentence"),
        ("score", {"columns": ["a"], "rows": [["b"]], "measure": "rate", "uses": {"sentence": 1}}, 400, "`uses`"),
        ("score", {"columns": ["a"], "rows": [["b"]], "measure": "fit", "lines": [1, 2]}, 400, "each row"),
        ("score", {"columns": ["sentence"], "rows": [], "measure": "fit"}, 400, "no rows"),
        ("read", b'{"text": ', 422, "not valid JSON, at character 9"),
    ],
    ids=range(23),
)
def test_refusals(client, route, body, status, cause):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    # In chunks, so that no stated length gives the size away.
    answer = client.post(f"/api/{route}", content=iter([content]), headers={"Content-Type": "application/json"})
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_a_path_is_only_text(client, tmp_path):
    (tmp_path / "form").write_text("(z / zebra)")
    for route, field in (("read", "text"), ("say", "form")):
        assert "zebra" not in client.post(f"/api/{route}", json={field: str(tmp_path / "form")}).text
    assert "zebra" not in client.post("/api/fit", content=str(tmp_path / "form")).text


def test_other_hosts_and_sites_are_refused(client):
    assert client.get("/", headers={"Host": "example.org"}).status_code == 400
    assert client.get("/", headers={"Host": "localhost:8000"}).status_code == 200
    assert client.post("/api/fit", content="verb", headers={"Origin": "http://example.org"}).status_code == 403


def test_the_routes_are_pinned(client):
    paths = client.get("/openapi.json").json()["paths"]
    names = "read predict explore fit table score designs stimuli revise say export progress"
    assert set(paths) == {f"/api/{name}" for name in names.split()}


@pytest.mark.parametrize("headers", [{}, {"Content-Type": "application/x-www-form-urlencoded"}])
def test_a_missing_content_type_is_named(client, headers):
    answer = client.post("/api/read", content='{"text": "Hi."}', headers=headers)
    assert answer.status_code == 422 and "Content-Type: application/json" in answer.json()["detail"]


def test_no_message_that_the_page_can_show_names_a_flag():
    from rolecast.web.messages import for_the_page

    package, flag = Path(rolecast.__file__).parent, re.compile(r"(?<![\w`-])--[a-z]+")
    files = [*package.glob("formats/*.py"), *package.glob("events/*.py"), *package.glob("realizer/*.py")]
    files += [*package.glob("designer/*.py"), *package.glob("predictors/[aw]*.py"), package / "rating.py"]
    texts = [text for file in files for text in re.findall(r'"([^"\n]* --[a-z][^"\n]*)"', file.read_text("utf-8"))]
    assert len(texts) > 5
    assert [text for text in texts if flag.search(for_the_page(f" {text}"))] == []


def scored(client, file, measure=None, **uses):
    table = client.post("/api/table", content=file).json()
    measure = measure or table["measure"]
    body = {name: table[name] for name in ("columns", "rows", "lines")}
    answer = client.post("/api/score", json=body | {"measure": measure, "uses": table["uses"][measure] | uses}).json()
    return pd.DataFrame(answer["rows"], columns=answer["columns"])


@pytest.mark.parametrize(
    ("file", "measure", "column"),
    [
        ("id,Sentence,context\n1,The dog ate the idea.,short\n2,NA,long", "rate", "plausibility"),
        ("context,target\nThe dog chased the,cat", "rate", "plausibility"),
        ("subject,verb,object,time\nchef,cut,bread,300\ndog,eat,idea,412", "rate", "plausibility"),
        ("verb,role,filler,ARG0,time\ncut,patient,bread,chef,300\ncut,patient,hair,,412", "fit", "fit"),
        ("id,sentence\n1,The dog ate.\n2,The chef cut the bread.", "fit", "fit"),
        ("id,sentence,length\n1,The dog | ate.,short\n2,It rained.,long", "surprisal", "surprisal"),
    ],
)
@pytest.mark.filterwarnings("ignore::rolecast.RolecastWarning")
def test_scores_are_the_librarys(client, file, measure, column):
    expected = getattr(rolecast, measure)(pd.read_csv(io.StringIO(file), dtype=str))
    found = scored(client, file, measure)
    assert list(found.columns) == list(expected.columns)
    assert found[column].astype(float).tolist() == pytest.approx(expected[column].tolist(), nan_ok=True)


def test_chosen_columns_are_used_in_place_of_those_named_for_the_use(client):
    file = "sentence,Satz,verb,role,filler,agent\nIt rained.,The soup drank the waiter.,cut,patient,hair,barber"
    assert (
        scored(client, file, "rate", sentence=1)["plausibility"][0]
        < 3
        < scored(client, file, "rate")["plausibility"][0]
    )
    alone = rolecast.fit(pd.DataFrame({"verb": ["cut"], "role": "patient", "filler": "hair"}))["fit"][0]
    assert scored(client, file, "fit", sentence=None, agent=None)["fit"][0] == alone


def test_a_workbooks_numbers_stay_numbers_and_its_text_stays_text(client):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["id", "rt", "exact", "sentence"], ["007", 412, 0.123456789012, "It rained."]):
        book.active.append(row)
    book.save(file)
    assert client.post("/api/table", content=file.getvalue()).json()["rows"][0][:3] == ["007", 412, "0.123456789012"]


@pytest.mark.parametrize(
    ("role", "word", "used", "notice", "suggestion"),
    [
        ("agent", "barbar", False, "Unknown", ["barber"]),
        ("agent", "Cheff", False, "Unknown", ["chef"]),
        ("verb", "cutt", False, "Unknown", ["cut"]),
        ("verb", "kitchen", False, "Not a verb", []),
        ("verb", "table", True, "Seldom a verb", []),
        ("verb", "whittled", True, "", []),
    ],
)
def test_explore_says_how_each_word_is_taken(client, role, word, used, notice, suggestion):
    answer = client.post("/api/explore", json={"event": {"patient": "wood", role: word}, "roles": ["time"]}).json()
    found = answer["words"][role]
    assert (found["used"], found["suggestions"][:1], found["fit"] is not None) == (used, suggestion, used)
    assert found["notice"].startswith(notice) and bool(found["notice"]) == bool(notice)
    event = {"patient": "wood"} | ({role: word} if used else {})
    assert answer["fillers"]["time"] == rolecast.predict(role="time", top=8, **event).to_dict("records")


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.code == 2
    assert "choose another --port" in result.err
