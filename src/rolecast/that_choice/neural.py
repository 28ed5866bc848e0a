"""Information density at a clause's onset, from a causal language model such as GPT-2."""

import math
import re
from collections.abc import Sequence

from rolecast.formats.files import StrPath
from rolecast.lm.language import Word
from rolecast.that_choice.site import Site

_JOINS_LAST = re.compile(r"[,.;:!?%)\]}’”]+|['’](?:s|re|ve|ll|d|m)|n['’]t", re.IGNORECASE)
_JOINS_NEXT = ("``", "-LRB-", "$", "HYPH")


def densities(sites: Sequence[Site], lm: StrPath) -> list[dict[str, float]]:
    """The columns that `--lm` changes. As with the trigram, they are of three words with *that*, or two without."""
    from rolecast.lm.word_surprisal import word_surprisals  # only `--lm` needs it

    parts = [(_written(site.words[: site.onset]), _written(site.words[site.onset : site.stop])[:2]) for site in sites]
    texts = [[*before, *that, *onset] for before, onset in parts for that in ([], ["that"])]
    surprisals, found = iter(word_surprisals(texts, lm)), []
    for before, _ in parts:
        bare, marked = (sum(bits) / len(bits) for bits in (next(surprisals)[len(before) :] for _ in range(2)))
        log_10 = -math.log10(2)
        found.append({"onset_surprisal": bare, "uidCCMean1_bare": bare * log_10, "uidCCMean1_that": marked * log_10})
    return found


def _written(tokens: Sequence[Word]) -> list[str]:
    """Tokens as the words between spaces that such a model is trained on."""
    words: list[str] = []
    joined = False
    for form, tag in tokens:
        if words and (joined or tag in ("''", "POS", "HYPH") or _JOINS_LAST.fullmatch(form)):
            words[-1] += form
        else:
            words.append(form)
        joined = tag in _JOINS_NEXT
    return words
