"""CCGbank's noun phrases are flat up to their last noun: in "high school student", "high" and "school" are both N/N."""

from rolecast.categorial.conversion.phrases import Marks
from rolecast.categorial.conversion.words import DETERMINING, NOUN, PRONOUN_TAGS, Word
from rolecast.english.times import CLOCK_WORDS

_WITHIN_NAME = frozenset({"compound", "amod", "nummod", "flat"})
_AMOUNT_TAGS = ("CD", "$")


def flatten(words: list[Word], marks: Marks) -> None:
    for word in words:
        if word.kind == word.head.kind == NOUN and word.index > word.head.index and word.relation != "root":
            _apposition(word, marks)
    for noun in words:
        modifiers = [child for child in noun.children if noun.kind == NOUN and child.index < noun.index]
        for modifier in modifiers:  # grows as it is read
            if modifier.relation in ("compound", "amod") and modifier.tag not in _AMOUNT_TAGS and modifier.form != "%":
                modifiers += _lift_parts(modifier, noun, marks)


def _apposition(second: Word, marks: Marks) -> None:
    """ "Austin, Texas" is an apposition. In "my friend Kim" and "9 am", with no comma, the last noun is the head."""
    first = second.head
    if second.relation not in ("appos", "nmod:unmarked") or PRONOUN_TAGS & {first.tag, second.tag} or first.tag == "$":
        return
    start = min(word.index for word in second.descendants())
    between = [child for child in first.children if first.index < child.index < second.index]
    if any(child.relation != "flat" or child.children for child in between):
        return
    parting = set(marks[first.index : start]) - {"", "LQU"}
    is_plain = all(child.relation in _WITHIN_NAME for child in second.children if child.index < second.index)
    if parting == {","} and first.tag == second.tag == "NNP":
        second.relation = "appos"
    elif is_plain and not parting and (second.relation == "appos" or second.form in CLOCK_WORDS):
        second.replace(first, "compound", [child for child in first.children if child is not second])
        for word in between:
            word.relation = "compound"


def _lift_parts(modifier: Word, noun: Word, marks: Marks) -> list[Word]:
    """Give the noun its modifier's own modifiers, from the outside in, until a hyphen binds one. Returns them."""
    before = [child for child in modifier.children if child.index < modifier.index]
    after = [child for child in modifier.children[::-1] if child.index > modifier.index]
    if before and before[0].relation in DETERMINING and noun.children[0] is modifier:
        before.pop(0).attach(noun)  # "Egypt's President Sisi"
    lifted = []
    for side in (before, after):
        for part in side:
            start, stop = sorted((part.index, modifier.index))
            if part.relation not in _WITHIN_NAME or any(marks[start:stop]):
                break
            part.attach(noun, "compound")
            lifted.append(part)
    return lifted
