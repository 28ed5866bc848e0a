"""Choosing between the two verbs that one typed word can be: *saw* a log, or *saw* a film."""

from collections.abc import Sequence

import numpy as np

from rolecast.events.model import Context, EventModel, Item
from rolecast.events.vocabulary import Lemma

# The less usual verb must suit one participant better by this much fit, or all together; and all together by half as
# much in any case. Set on some 60 pairs of such a verb and a participant: "log" prefers sawing by 2.5, "tree" by 0.6.
MIN_LEAD = 2.0


def with_verbs_chosen(events: Sequence[Context], model: EventModel) -> list[Context]:
    """The typed events, with a verb replaced by its less usual reading where its participants call for that."""
    chosen, vocabulary = list(events), model.vocabulary
    doubtful, items = [], []
    for row, event in enumerate(events):
        if len(event) > 1 and "verb" in event and (other := vocabulary.other_verb(event["verb"])):
            participants = [(role, word) for role, word in event.items() if role != "verb"]
            doubtful.append((row, Lemma(other), len(participants)))
            items += [Item({"verb": verb}, *pair) for pair in participants for verb in (event["verb"], Lemma(other))]
    if not items:
        return chosen
    leads, first = np.diff(model.fit(items).reshape(-1, 2))[:, 0], 0
    for row, other, count in doubtful:
        row_leads = leads[first : first + count]
        if row_leads.sum() > MIN_LEAD / 2 and max(row_leads.sum(), row_leads.max()) > MIN_LEAD:
            chosen[row] = {**events[row], "verb": other}
        first += count
    return chosen
