"""What the ordering network is told about a phrase and each of its slots."""

from bisect import bisect

from rolecast.english.modifiers import BEFORE_MARKER
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax.slots import Phrase, Slot

_LENGTHS = (2, 3, 4, 5, 7, 9, 13, 19)
_FLAGS = frozenset(
    {"finite", "wh", "particle", "site", "extraposed", "shares-subject", "possessor", "gap:subj", "gap:obj"}
)
_WORDY = ("prep", "conj")


def _shape(word: str) -> str:
    if word[0].isdigit():
        return f"9x{min(len(word), 5)}" if word.isdigit() else "9" + next((c for c in word if not c.isdigit()), "")
    return "XX" if word.isupper() else "Xx" if word[0].isupper() else f"-{word[-2:]}" if word.isalpha() else "?"


def _bare(marker: str) -> str:
    """*Even if* goes where *if* does."""
    first, _, rest = marker.partition(" ")
    return rest if rest and first in BEFORE_MARKER else marker


def describe(phrase: Phrase) -> list[str]:
    """A phrase as seen from outside."""
    vertex = phrase.vertex
    first = vertex.first()
    word = first.words()[-1]
    role = "member" if vertex.role.startswith("op") else vertex.role
    features = first.features | vertex.features
    cues = [f"w={word.lower()}", f"shape={_shape(word)}", f"role={role}", f"{role}:{first.tag}:{'prep' in features}"]
    cues += [f"kind={vertex.kind}", f"length={bisect(_LENGTHS, phrase.length)}"]
    cues += [
        f"marker={_bare(value)}" if name in _WORDY else f"{name}={value}" for name, value in sorted(features.items())
    ]
    cues += sorted(_FLAGS & (first.flags | vertex.flags))
    if first is not vertex:
        cues.append(f"joined={vertex.word}")
    inside = set()
    for role, child in first.edges:
        if child.kind != "gap" and not role.startswith("op"):
            inside.add(f"has={role}:{child.first().tag}{'+' * ('restrictive' in child.features)}")
            if role == "mod" and not child.edges and not child.features and first.kind != "clause":
                inside.add(f"with={child.word.lower()}")
            elif role == "subj" and child.tag == "PRP":
                inside.add(f"subject={child.word}")
    return cues + sorted(inside)[:8]


def of_phrase(phrase: Phrase) -> list[str]:
    """A phrase as the setting of its own slots."""
    whole: Vertex = phrase.vertex.outermost()
    cues = [*describe(phrase), f"slots={min(len(phrase.slots), 9)}", f"within={whole.role}"]
    if whole.parent:
        governor = whole.parent.first()
        cues.append(f"under={governor.tag}")
        if whole.role in ("comp", "rel"):
            cues.append(f"{whole.role}-of={governor.word.lower()}")
    if phrase.vertex.kind == "coordination":
        cues.append(f"members={min(len(phrase.vertex.members()), 4)}")
    return cues


def of_slots(slots: list[Slot]) -> tuple[list[list[str]], list[range]]:
    """The cues of every option, and each slot's options by number."""
    options: list[list[str]] = []
    numbers = []
    for slot in slots:
        of_slot = _of_options(slot)
        numbers.append(range(len(options), len(options) + len(of_slot)))
        options += of_slot
    return options, numbers


def _of_options(slot: Slot) -> list[list[str]]:
    if slot.phrase:
        return [describe(slot.phrase)]
    cues = []
    for option in slot.options:
        words = [word for word in option if word[1] not in ("``", "''")] if slot.name == "head" else option
        tags = " ".join(tag for _, tag in words[:2])
        said = [f"w={slot.lemma or words[-1][0].lower()}"] if words and slot.name == "head" else []
        said += [f"said={form.lower()}" for form, _ in words if slot.name != "head" or form in ("not", "n't")]
        cues.append([f"slot={slot.name}", f"{slot.name}:{tags}", *said])
    return cues
