"""Which atoms of a word's category stand for the same thing: CCGbank's co-indexation, worked out from the category.

In `(S[dcl]\\NP)/(S[to]\\NP)` the two NPs are one, which is how "tried to leave" gives "leave" its subject.
"""

from functools import lru_cache
from typing import NamedTuple

from rolecast.categorial.bank.notation import BACKWARD, DETERMINERS, FORWARD, atoms, is_functor, is_modifier, split

OWN = 0  # the variable of the word itself
_VERBAL = frozenset({"dcl", "b", "ng", "pt", "pss", "to", "adj", "q", "inv", "asup", ""})


class Argument(NamedTuple):
    slash: str
    category: str
    place: int  # of its first atom among those of the whole category


def core_and_arguments(category: str) -> tuple[str, list[Argument]]:
    """What remains once a word has its arguments, which is an atom, a modifier or a determiner; and those arguments."""
    found = []
    while is_functor(category) and not is_modifier(category) and category not in DETERMINERS:
        category, slash, argument = split(category)
        found.append(Argument(slash, argument, len(atoms(category))))
    return category, found[::-1]


def subject_of(category: str) -> Argument | None:
    """The innermost argument of a verb or adjective; but the outermost in a question or after a quotation."""
    core, arguments = core_and_arguments(category)
    name, feature = atoms(core)[0]
    if is_functor(core) or name != "S" or feature not in _VERBAL or not arguments:
        return None
    if feature in ("q", "inv") or arguments[0].slash == FORWARD:
        return arguments[-1]
    is_inverted = not arguments[0].category.startswith("NP") and arguments[-1].category.startswith("NP")
    return arguments[-1] if is_inverted and (arguments[0].category in ("S[dcl]", "PP")) else arguments[0]


@lru_cache(20_000)
def variables(category: str, subject_controls: bool = False) -> tuple[int, ...]:
    """A variable for each atom. With `subject_controls`, an infinitive's subject is the word's, not its object."""
    core, arguments = core_and_arguments(category)
    found = list(range(1, len(atoms(category)) + 1))
    half = len(atoms(core)) // 2
    found[: max(half, 1)] = found[half : 2 * half] if half else [OWN]
    subject = subject_of(category)
    for position, argument in reversed(list(enumerate(arguments))):
        result, slash, sought = split(argument.category)
        if not slash or argument == subject:
            continue
        nearer = [each for each in arguments[position + 1 :] if each.slash == FORWARD]
        nouns = [each for each in nearer if each.category.startswith("N") and not is_functor(each.category)]
        missing = argument.place + len(atoms(result))  # the place of what the argument itself still lacks
        if argument.category in DETERMINERS and position:  # "how many books"
            found[argument.place] = found[missing] = found[arguments[position - 1].place]
        elif argument.slash == BACKWARD and (slash, sought) == (FORWARD, "NP"):  # "in which", "some of which"
            found[missing] = found[nouns[0].place] if nouns else found[0]
            if is_modifier(result):
                found[argument.place] = found[argument.place + 1] = found[arguments[0].place]
        elif subject is None:
            fillers = nouns or nearer
            filler = found[fillers[0].place] if fillers else _understood(core, argument.category, found)
            found[missing] = found[missing] if filler is None else filler
        elif sought.startswith("NP"):
            found[missing] = found[(subject if subject_controls or not nouns else nouns[0]).place]
            if is_modifier(argument.category):  # the relative clause of a cleft
                found[argument.place] = found[missing]
    return tuple(found)


def _understood(core: str, clause: str, found: list[int]) -> int | None:
    """What fills the gap in the clause that a modifier or a wh-word takes, if anything does."""
    is_extraction = clause.startswith(("S[dcl]", "S[q]")) or split(clause)[1] == FORWARD
    if not is_functor(core):
        return OWN if is_extraction and core != "PP" else None
    if atoms(core)[0][0] != "S":
        return found[0] if is_extraction else None
    return found[1] if atoms(core)[1][0] == "NP" and not is_extraction else None  # "after leaving"


@lru_cache(20_000)
def indexed(category: str, subject_controls: bool = False) -> str:
    """As in the last field of an `.auto` leaf: `(S[dcl]\\NP_2)/(S[to]_3\\NP_2)_3`."""
    numbers = iter(variables(category, subject_controls))

    def written(part: str, bracketed: bool) -> tuple[str, str]:
        result, slash, argument = split(part)
        if not slash:
            number = next(numbers)
            return part + (mark := f"_{number}" * (number != OWN)), mark
        left, mark = written(result, True)
        text = left + slash + written(argument, True)[0]
        return f"({text}){mark}" if bracketed else text, mark

    return written(category, False)[0]
