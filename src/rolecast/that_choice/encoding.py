"""What the reader's encoder makes of a site. It sees the sentence without *that*, like every other feature."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rolecast.formats.files import StrPath
from rolecast.reader.reader import Reader
from rolecast.that_choice.site import Site

BEFORE, AFTER, LONGEST_GAP = 10, 12, 12


def vectors(sites: Sequence[Site], model: StrPath | None) -> NDArray[np.float32]:
    """A row per site: the verb, the clause's first word, its subject's head, and the mean of a window round them."""
    windows = []
    for site in sites:
        left = range(max(site.verb - BEFORE, 0), min(site.onset, site.verb + LONGEST_GAP))
        windows.append([*left, *range(site.onset, min(site.onset + AFTER, len(site.words)))])
    texts = [[site.words[index][0] for index in window] for site, window in zip(sites, windows, strict=True)]
    rows = []
    for site, window, words in zip(sites, windows, Reader.load(model).vectors(texts), strict=True):
        head = min(site.head(site.subject), window[-1]) if site.subject else site.onset
        rows.append(np.concatenate([*words[[window.index(n) for n in (site.verb, site.onset, head)]], words.mean(0)]))
    return np.array(rows, np.float32)
