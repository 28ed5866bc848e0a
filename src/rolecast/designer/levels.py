"""What each condition promises: a range of the rater's scale, which runs from 1 (impossible) to 7 (typical)."""

from typing import NamedTuple


class Level(NamedTuple):
    lowest: float
    highest: float

    def holds(self, plausibility: float) -> bool:
        return self.lowest <= plausibility <= self.highest


TYPICAL = Level(6.0, 7.0)
ORDINARY = Level(5.5, 7.0)  # where the conditions differ in syntax, and not in how typical they are
POSSIBLE = Level(3.5, 5.0)  # but unlikely
ANOMALOUS = Level(1.0, 2.5)
INCONGRUENT = Level(2.5, 5.0)  # what another agent typically does is possible, however low its rating
REVERSED = Level(1.0, 4.0)

# The parts of three ranges in which words are sought first, and the fits of a typical and of an unlikely word.
# Near a range's inner edge, a sentence often belongs to the next level. These were set by reading some 500 items.
CLEARLY_TYPICAL, MIN_TYPICAL_FIT = Level(6.4, 7.0), 2.5
CLEARLY_UNLIKELY, MAX_UNLIKELY_FIT = Level(3.5, 4.3), 0.5
CLEARLY_INCONGRUENT = Level(2.5, 4.5)

LEVELS = {
    **dict.fromkeys(("typical", "canonical", "congruent_a", "congruent_b"), TYPICAL),
    **dict.fromkeys(("atypical", "possible"), POSSIBLE),
    "anomalous": ANOMALOUS,
    "reversed": REVERSED,
    **dict.fromkeys(("incongruent_a", "incongruent_b"), INCONGRUENT),
    **dict.fromkeys(("active", "passive", "that", "no_that", "subject_relative", "object_relative"), ORDINARY),
    **dict.fromkeys(("double_object", "prepositional"), ORDINARY),
}
