"""The local chooser of Rajkumar & White (2011): its features, under the paper's names."""

import math
from collections.abc import Collection, Sequence

from rolecast.lm.language import START, LanguageModels
from rolecast.ranking import perceptron
from rolecast.ranking.perceptron import Features, dot
from rolecast.that_choice.site import CLAUSE, Site

THAT = ("that", "IN")
UID = ("uidCCMean1", "uidCCMean2")
COUNTS = ("mvInd", "mvCCDist", "ccLen")
NAMES = (*COUNTS, "mvPos", "mvStem", "mvForm", "mvSt", *UID)
ABLATIONS = {"UID only": UID, "no UID": NAMES[: -len(UID)], "all": NAMES}
_PREFIXES = ("noThatCC:", "thatCC:")
# Steps of about one over each feature's mean square; unscaled, the lengths drown everything else.
_RATES = {"mvInd": 0.005, "mvCCDist": 0.2, "ccLen": 0.005, "uidCCMean1": 0.5, "uidCCMean2": 0.5}
# No weights separate writers' choices, and without a margin the best that a perceptron can do is to shrink to noise.
_MARGIN = 10.0


def onset_scores(site: Site, has_that: bool, lms: LanguageModels) -> list[tuple[float, float, float, float]]:
    """The language models' scores for the clause's first three words with *that*, or first two without."""
    history = [START, *site.words[max(site.onset - 2, 0) : site.onset]][-2:]
    words = [*history, *[THAT] * has_that, *site.words[site.onset : min(site.onset + 2, site.stop)]]
    return list(map(lms.step, words, words[1:], words[2:]))


def values(site: Site, has_that: bool, lms: LanguageModels) -> dict[str, float | str]:
    form, tag = site.words[site.verb]
    scores = onset_scores(site, has_that, lms)
    return {
        "mvInd": site.verb,
        "mvCCDist": site.onset - site.verb,
        "ccLen": site.stop - site.onset + has_that,
        "mvPos": tag,
        "mvStem": site.lemma,
        "mvForm": form.lower(),
        "mvSt": site.category.replace(CLAUSE, "s[em]" if has_that else "s[dcl]"),
        "uidCCMean1": sum(score[0] for score in scores) / len(scores),
        "uidCCMean2": sum(score[1] for score in scores) / len(scores),
    }


def features(site: Site, has_that: bool, lms: LanguageModels, names: Collection[str] = NAMES) -> dict[str, float]:
    """One alternative's features, such as `thatCC:mvStem:argue` = 1 and `thatCC:ccLen` = 29."""
    prefix = _PREFIXES[has_that]
    return dict(
        (f"{prefix}{name}:{value}", 1.0) if isinstance(value, str) else (prefix + name, float(value))
        for name, value in values(site, has_that, lms).items()
        if name in names
    )


def binned(site: Site, has_that: bool, lms: LanguageModels) -> dict[str, float]:
    """The same as indicators, for the global ranker: counts by powers of two, log probabilities by halves."""
    result = {}
    for name, value in values(site, has_that, lms).items():
        if not isinstance(value, str):
            value = math.floor(2 * value) / 2 if name in UID else int(value).bit_length()
        result[f"{_PREFIXES[has_that]}{name}:{value}"] = 1.0
    return result


def alternatives(site: Site, lms: LanguageModels, names: Collection[str] = NAMES) -> list[dict[str, float]]:
    """Without *that*, then with it."""
    return [features(site, has_that, lms, names) for has_that in (False, True)]


def train(examples: Sequence[perceptron.Example], seed: int = 0, epochs: int = 10) -> dict[str, float]:
    rates = {prefix + name: rate for prefix in _PREFIXES for name, rate in _RATES.items()}
    return perceptron.train(examples, epochs, seed, rates=rates, margin=_MARGIN)


def margin(weights: Features, pair: Sequence[Features]) -> float:
    """How far the alternative with *that* leads."""
    return dot(weights, pair[1]) - dot(weights, pair[0])
