import io
import json
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import openpyxl
import pandas as pd
import pytest

import rolecast

limits = pytest.importorskip("rolecast.web.limits", reason="needs the web extra")


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as client:
        yield client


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
    ],
    ids=range(16),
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
    assert set(paths) == {f"/api/{name}" for name in ("read", "predict", "fit", "stimuli", "say", "export")}


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.code == 2
    assert "choose another --port" in result.err
