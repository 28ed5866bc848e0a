"""From a Universal Dependencies tree to a CCGbank-style derivation, in five steps.

1. `nouns` flattens noun phrases, as CCGbank's are.
2. `heads` makes function words the heads of their phrases, as they are in CCG.
3. `gaps` does the same for wh-words, and marks the place that each came from.
4. `builder` orders each word's dependents into binary phrases, telling arguments from adjuncts.
5. `phrases` hands categories down from the top, and checks each step.
"""

from rolecast.categorial.bank.constituent import Constituent, Derived
from rolecast.categorial.conversion import gaps, heads, nouns, phrases, words
from rolecast.categorial.conversion.builder import Builder
from rolecast.core.sentence import Sentence

MAX_WORDS = 160  # a longer sentence is derived in stretches of this many tokens, which are glued


def derive(sentence: Sentence) -> Derived:
    """The derivation of a sentence that has Penn tags and a tree. Any roles tell which PPs are arguments."""
    marks = words.punctuation(sentence)
    root, *others = (
        _stretch(sentence, marks, start, min(start + MAX_WORDS, len(marks)))
        for start in range(0, len(marks), MAX_WORDS)
    )
    for other in others:
        root = phrases.glued(root, other, root.category, 0)
    return Derived(sentence, root)


def _stretch(sentence: Sentence, marks: list[str], start: int, stop: int) -> Constituent:
    top, found = words.tree(sentence, marks, start, stop)
    if not found:
        return phrases.whole(phrases.Token(start), marks[start], marks, start, stop)
    nouns.flatten(found, marks)
    heads.promote_function_words(top)
    gaps.mark_extractions(found)
    words.make_projective(top, found)
    phrase, category = Builder(marks).argument(top.children[0])
    return phrases.whole(phrase, category, marks, start, stop)
