import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc

import rolecast.integrations.spacy  # noqa: F401
from rolecast.core.errors import InputError


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("rolecast")
    return nlp


def participants(doc):
    return {(doc[e.index].text, p.thematic): doc[slice(*p.span)].text for e in doc._.events for p in e.participants}


def test_events_point_at_the_docs_own_tokens(nlp):
    words = ["It", "rained", ".", "\n\n", "The", "head chef", " ", "sliced", "the", "bread", "."]
    doc = nlp(Doc(nlp.vocab, words))
    assert [token.text for token in doc] == words
    assert participants(doc)["sliced", "agent"] == "The head chef"
    assert participants(doc)["sliced", "patient"] == "the bread"
    assert all(isinstance(p.fit, float) for event in doc._.events for p in event.participants)
    assert not doc.has_annotation("SENT_START")


def test_pipe_keeps_documents_apart_and_events_survive_saving(nlp):
    docs = list(nlp.pipe(["The dog chased the cat.", "", " ", "She opened the door."]))
    assert [[event.verb for event in doc._.events] for doc in docs] == [["chase"], [], [], ["open"]]
    assert Doc(nlp.vocab).from_bytes(docs[0].to_bytes())._.events == docs[0]._.events


def test_another_language_is_refused():
    with pytest.raises(InputError, match="reads English"):
        spacy.blank("de").add_pipe("rolecast")


def test_the_entry_point_needs_no_import():
    program = "import spacy, sys; spacy.blank('en').add_pipe('rolecast'); print('onnxruntime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"
