import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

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


def test_events_follow_a_later_merge_or_split(nlp):
    doc = nlp("Mary Ann Smith sold the icecream in New York.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:3])
        retokenizer.merge(doc[7:9])
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[3], ["ice", "cream"], [(doc[3], 1), doc[1]])
    assert participants(doc)["sold", "agent"] == "Mary Ann Smith"
    assert participants(doc)["sold", "patient"].startswith("the icecream")
    assert doc[doc._.events[0].participants[0].index].text == "Mary Ann Smith"


@pytest.mark.parametrize("gap", ["\n\n", "\r\n \r\n"])
def test_an_empty_line_ends_a_sentence(nlp, gap):
    doc = nlp(f"The dogs chased{gap}the cats slept")
    assert ("chased", "patient") not in participants(doc)
    assert all(gap not in phrase for phrase in participants(doc).values())


def test_participants_say_whether_they_are_known(nlp):
    assert [p.known for p in nlp("The dog chased the blorfle.")._.events[0].participants] == [True, False]


def test_a_saved_doc_has_its_events_in_a_new_process(nlp, tmp_path):
    DocBin(store_user_data=True, docs=[nlp("Owls hunt mice.")]).to_disk(tmp_path / "docs")
    program = (
        "import spacy, sys; (doc,) = spacy.tokens.DocBin().from_disk(sys.argv[1]).get_docs(spacy.blank('en').vocab);"
        "print(doc._.events[0].participants[1].span)"
    )
    result = subprocess.run([sys.executable, "-c", program, tmp_path / "docs"], capture_output=True, text=True)
    assert result.stdout == "(2, 3)\n"
