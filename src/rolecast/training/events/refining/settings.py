"""The numbers of `train refine`, chosen on the dev norms and held-out events."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Refinement:
    seed: int = 1
    steps: int = 8000
    rate: float = 3e-3

    # Between a verb and a participant, and between two participants:
    trust: tuple[float, float] = (3.5, 1.0)  # the weight of the first model's score, beside the prompts' weights
    gain: tuple[float, float] = (1.5, 1.7)  # a prompt's scores are scaled to this many times the spread of the model's
    estimated: float = 0.5  # the weight of a score for a word that the teacher has in several pieces
    graded: float = 0.75  # the weight of the grader's rating, in a score for a verb and a participant
    listed: float = 0.3  # the weight of the tables of typical events, in a score for two participants
    listed_gain: float = 1.2  # their scores are scaled to this many times the spread of the others
    verb_share: float = 0.2  # of the log of how often the tables name a verb, in its fit as a filler
    emphasis: tuple[float, float] = (-0.5, 3.5)  # an error's weight is exp(fit), for fits clipped to this range

    paraphrases: int = 10_000  # events for the sentence encoder
    similarity: tuple[float, float] = (0.25, 0.25)  # the weights of the losses on reworded and on any two events
