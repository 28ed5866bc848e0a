"""What a run of `train events` can vary, and the named presets."""

from dataclasses import dataclass, replace

from rolecast.core.roles import ROLES


@dataclass(frozen=True)
class Settings:
    variant: str = "ResRoFA-MT"
    roles: tuple[str, ...] = ROLES
    seed: int = 1

    words: int = 30_000
    content_words_only: bool = False  # leaves pronouns and numbers out of the vocabulary
    k: int = 256
    d: int = 512
    factors: int = 512
    tied: bool = True  # one stored table serves both heads
    pretrained: bool = True  # word tables start from pretrained vectors

    steps: int = 6000
    batch: int = 3072
    optimizer: str = "Adam"  # or Adagrad, whose rate is cut when the dev loss stalls
    rate: float = 4e-3
    steps_per_check: int = 500
    negatives: int = 768  # 0 for the full softmax
    bfloat16: bool = True
    fixed_bias: bool = True  # at each word's log frequency in the role
    subsample: float = 1e-4  # words more frequent than this are targets less often; 0 for none
    verb_alone: float = 0.3  # share of samples whose context is cut to the verb
    left_only: float = 0.2  # and to the members left of the target
    alpha: float = 1.0  # weight of the role loss
    normalising: float = 0.1  # weight of the pull of log Z to 0, which lets logits be compared across verbs

    teacher: float = 4.0  # weight of the teachers' loss; 0 for none
    teacher_events: int = 54_000  # questions with two or three participants
    frequency_share: float = 0.15  # of a word's log frequency, in fit
    role_share: float = 0.1  # of its leaning to the role


PRESETS = {
    "default": Settings(),
    "corpus": Settings(teacher=0.0, pretrained=False),  # needs no pretrained model
    "paper": replace(
        Settings(teacher=0.0, pretrained=False, tied=False, fixed_bias=False, bfloat16=False, negatives=0),
        roles=("verb", "agent", "patient", "instrument", "location", "time", "other"),
        words=50_001,
        content_words_only=True,
        batch=4000,
        optimizer="Adagrad",
        rate=0.1,
        steps_per_check=25_000,
        steps=27 * 25_000,
        subsample=0.0,
        verb_alone=0.0,
        left_only=0.0,
        normalising=0.0,
        frequency_share=0.0,
        role_share=0.0,
    ),
}
