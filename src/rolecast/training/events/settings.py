"""What a run of `train events` can vary, and the named presets."""

from dataclasses import dataclass, replace

from rolecast.core.roles import ROLES


@dataclass(frozen=True)
class Settings:
    """The defaults are those of the best of a few runs, by the dev norms and the dev part of the tables."""

    variant: str = "AttRoFA-MT"
    roles: tuple[str, ...] = ROLES
    propbank: bool = False  # takes roles from PropBank's labels, as the paper does, and not from the thematic ones
    seed: int = 1

    words: int = 27_000
    content_words_only: bool = False  # leaves pronouns and numbers out of the vocabulary
    k: int = 256
    d: int = 512
    factors: int = 512
    tied: bool = True  # one stored table serves both heads

    steps: int = 4000
    batch: int = 8192
    optimizer: str = "Adam"  # or Adagrad, whose rate is cut when the dev loss stalls
    rate: float = 4e-3
    steps_per_check: int = 500
    negatives: int = 768  # noise words for a sampled softmax; 0 for the full one
    learned_bias: bool = False  # one for each word, as in the paper, in place of its log frequency in the role
    bfloat16: bool = True
    subsample: float = 1e-4  # words more frequent than this are targets less often; 0 for none
    verb_alone: float = 0.3  # share of samples whose context is cut to the verb
    left_only: float = 0.2  # and to the members left of the target
    alpha: float = 1.0  # weight of the role loss
    normalising: float = 0.1  # weight of the pull of log Z to 0, which lets logits be compared across verbs

    taught: bool = True  # starts from pretrained vectors, and learns from the tables and the teacher too
    table_weight: float = 4.0  # of the loss on the tables' ratings
    teacher_weight: float = 24.0  # on the teacher's ratings
    meaning_weight: float = 12.0  # on the teacher's vectors of events
    paraphrase_weight: float = 0.5  # on the table of paraphrases
    frequency_share: float = 0.0  # of a word's log frequency, in fit
    role_share: float = 0.0  # of its leaning to the role


_CORPUS = Settings(
    variant="ResRoFA-MT", taught=False, words=30_000, steps=6000, batch=3072, frequency_share=0.15, role_share=0.1
)
PRESETS = {
    "default": Settings(),
    "corpus": _CORPUS,
    "paper": replace(
        _CORPUS,
        roles=("verb", "agent", "patient", "instrument", "location", "time", "other"),
        propbank=True,
        words=50_000,
        content_words_only=True,
        tied=False,
        negatives=0,
        learned_bias=True,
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
