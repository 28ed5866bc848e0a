"""What the teachers are asked. Their errors differ, so each question goes to one, and the answers are averaged."""

import re
from collections.abc import Mapping
from functools import cache

import lemminflect

ROBERTA, BERT = "FacebookAI/roberta-base", "google-bert/bert-base-uncased"
MODERN, GPT2 = "answerdotai/ModernBERT-base", "openai-community/gpt2"
TEACHERS = (ROBERTA, BERT, MODERN, GPT2)
VERBS = 3200  # the commonest are asked about

# For each role: which noun goes with this verb?
NOUN_GIVEN_VERB = {
    "agent": [
        (ROBERTA, "The _ {VBD} them."),
        (ROBERTA, "He was {VBN} by the _."),
        (BERT, "The _ {VBD} him."),
        (MODERN, "The _ was {VBG}."),
        (MODERN, "A _ {VBD} it."),
        (GPT2, "They were {VBN} by a _"),
    ],
    "patient": [
        (ROBERTA, "They {VBD} the _."),
        (ROBERTA, "The _ was {VBN} by them."),
        (BERT, "She was {VBG} the _."),
        (MODERN, "He {VBD} a _."),
        (GPT2, "They {VBD} the _"),
        (GPT2, "People often {VB} a _"),
    ],
    "instrument": [
        (ROBERTA, "They {VBD} it with a _."),
        (ROBERTA, "She used the _ to {VB}."),
        (BERT, "He used a _ to {VB} it."),
        (MODERN, "I was {VBG} with a _."),
        (MODERN, "You can use a _ to {VB} things."),
        (GPT2, "To {VB}, you can use a _"),
        (GPT2, "He {VBD} it with a _"),
    ],
    "location": [
        (ROBERTA, "They were {VBG} in the _."),
        (ROBERTA, "People {VB} at the _."),
        (BERT, "She was {VBG} in the _."),
        (MODERN, "He went to the _ to {VB}."),
        (GPT2, "People often {VB} in a _"),
    ],
    "recipient": [(ROBERTA, "She {VBD} it to the _."), (BERT, "They {VBD} something for the _.")],
    "time": [(ROBERTA, "They {VBD} during the _."), (GPT2, "They {VBD} it every _")],
}

# For each role: which verb, in this form, goes with this noun? These also reach nouns of several word pieces.
VERB_GIVEN_NOUN = {
    "agent": [
        (GPT2, "The {noun} then _", "VBD"),
        (ROBERTA, "The {noun} _ them.", "VBD"),
        (MODERN, "A {noun} will often _.", "VB"),
        (BERT, "He was _ by the {noun}.", "VBN"),
    ],
    "patient": [
        (ROBERTA, "They _ the {noun}.", "VBD"),
        (BERT, "She had to _ the {noun}.", "VB"),
        (MODERN, "The {noun} was _ by him.", "VBN"),
    ],
    "instrument": [(GPT2, "Use a {noun} to _", "VB"), (ROBERTA, "I used the {noun} to _ it.", "VB")],
    "location": [(MODERN, "People go to the {noun} to _.", "VB"), (ROBERTA, "They were _ in the {noun}.", "VBG")],
}

_PHRASES = {"recipient": "to the", "instrument": "with the", "location": "at the", "time": "during the"}


@cache
def inflected(lemma: str, tag: str) -> str:
    word, space, particle = lemma.partition(" ")
    forms: tuple[str, ...] = (word,) if tag in ("VB", "NN") else lemminflect.getInflection(word, tag)
    return (forms[0] if forms else word) + space + particle


def about(template: str, lemma: str) -> str:
    """Each field of the template names a form of the lemma, by its tag."""
    return re.sub(r"\{(\w+)\}", lambda field: inflected(lemma, field[1]), template)


def about_event(context: Mapping[str, str], role: str) -> str:
    """An event as a plain sentence, with a blank for `role`."""
    return sentence({**context, role: "_"})


def sentence(words: Mapping[str, str]) -> str:
    parts = [f"The {words['agent']}" if "agent" in words else "They", inflected(words["verb"], "VBD")]
    parts += [f"the {words['patient']}"] if "patient" in words else []
    parts += [f"{opening} {words[name]}" for name, opening in _PHRASES.items() if name in words]
    return " ".join(parts) + "."
