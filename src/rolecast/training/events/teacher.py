"""The teacher: the rater's encoder, trained further on the tables so that it can judge the events that they lack.

It reads an event as a plain sentence, rates how typical one of its words is, and gives the event a vector.
"""

import logging
import math
from collections.abc import Sequence

import lemminflect
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from rolecast.events.network import ABSENT, Ids
from rolecast.training import hardware
from rolecast.training.events.lessons import Lessons, Rated
from rolecast.training.events.losses import paraphrase_loss, rate_factor, rating_loss
from rolecast.training.events.sampling import Sampler, picked, some_rows
from rolecast.training.rater.restore import restored

# In the order of the sentence: each role's phrase, and what stands there if the event has no such common word.
PHRASES = {
    "agent": ("The {}", "Someone"),
    "verb": (" {}", " did something"),
    "patient": (" the {}", ""),
    "recipient": (" to the {}", ""),
    "manner": (" {}", ""),
    "instrument": (" with the {}", ""),
    "location": (" in the {}", ""),
    "time": (" during the {}", ""),
}
NO_ROLE = -1
RATE, HEAD_RATE, PARAPHRASE_WEIGHT = 7e-5, 1e-3, 0.3
AT_ONCE = 4096  # sentences

# Words of one step. The tables list mostly typical words, so some others are added.
RATED, LISTED, RANDOM, ATTESTED, PARAPHRASE_SETS = 288, 288, 128, 64, 40
AT_MOST_RANDOM = 3.0  # a random word is seldom typical
AT_LEAST_ATTESTED = 4.5  # and what someone wrote is seldom odd

log = logging.getLogger(__name__)


def _past(lemma: str) -> str:
    verb, space, particle = lemma.partition(" ")
    return str(next(iter(lemminflect.getInflection(verb, "VBD")), verb)) + space + particle


class Teacher(nn.Module):
    def __init__(self, words: Sequence[str], roles: Sequence[str], rated_words: NDArray[np.bool_], width: int) -> None:
        super().__init__()
        self.encoder, tokenizer = restored()
        self.encoder.pieces.requires_grad_(False)
        inner = self.encoder.pieces.embedding_dim
        self.marks, self.rating, self.meaning = nn.Embedding(2, inner), nn.Linear(inner, 1), nn.Linear(inner, width)
        nn.init.zeros_(self.marks.weight)
        nn.init.zeros_(self.rating.weight)

        self.columns = [roles.index(role) for role in PHRASES if role in roles]
        phrases: list[list[int]] = []
        places = np.empty((len(self.columns), len(words) + 1), np.int64)  # the last column serves ABSENT
        for row, column in enumerate(self.columns):
            (template, default), (rated,) = PHRASES[roles[column]], rated_words[column].nonzero()
            texts = [template.format(_past(words[n]) if roles[column] == "verb" else words[n]) for n in rated]
            places[row], places[row, rated] = len(phrases), len(phrases) + 1 + np.arange(len(rated))
            phrases += [found.ids for found in tokenizer.encode_batch([default, *texts], add_special_tokens=False)]
        start, *_, full_stop, end = tokenizer.encode("It rained.").ids
        phrases += [[start], [full_stop, end]]
        longest = max(map(len, phrases))
        self.places = nn.Buffer(torch.from_numpy(places))
        self.phrases = nn.Buffer(torch.tensor([phrase + [ABSENT] * (longest - len(phrase)) for phrase in phrases]))

    def _sentences(self, events: Tensor, roles: Tensor) -> tuple[Tensor, Tensor]:
        """Each event's word pieces, padded with ABSENT; and which of them belong to the phrase in its role."""
        chosen = self.places.gather(1, events[:, self.columns].T % self.places.shape[1]).T
        ends = torch.arange(len(self.phrases) - 2, len(self.phrases), device=events.device).expand(len(events), 2)
        pieces = self.phrases[torch.cat([ends[:, :1], chosen, ends[:, 1:]], 1)]
        marked = events.new_tensor([-2, *self.columns, -2])[:, None] == roles[:, None, None]
        marked, pieces = (marked & (pieces != ABSENT)).flatten(1), pieces.flatten(1)
        order = (pieces == ABSENT).to(torch.uint8).argsort(dim=1, stable=True)
        return pieces.gather(1, order), marked.gather(1, order)

    def _states(self, pieces: Tensor, marked: Tensor) -> Tensor:
        """The encoder's mean state over the marked pieces, or over all if none is marked."""
        encoder, present = self.encoder, pieces != ABSENT
        x = (
            encoder.pieces(pieces.clamp(min=0))
            + encoder.positions.weight[: pieces.shape[1]]
            + self.marks(marked.long())
        )
        x = encoder.norm(x)
        for layer in encoder.layers:
            x = layer(x, present[:, None, None])
        weights = torch.where(marked.any(1, keepdim=True), marked, present)[..., None]
        states: Tensor = (x * weights).sum(1) / weights.sum(1)
        return states

    def forward(self, events: Ids, roles: Ids) -> tuple[Tensor, Tensor]:
        """The rating of each event's word in the role; and the event's vector, which counts if that is NO_ROLE."""
        pieces, marked = self._sentences(
            *(torch.as_tensor(array, device=self.places.device) for array in (events, roles))
        )
        lengths, order = (pieces != ABSENT).sum(1).sort(stable=True)
        parts = order.tensor_split(min(len(order), max(2, len(order) // AT_ONCE)))  # each is padded to its own longest
        widths = lengths[np.cumsum([len(part) for part in parts]) - 1].tolist()
        with hardware.autocast():
            states = [self._states(pieces[p, :n], marked[p, :n]) for p, n in zip(parts, widths, strict=True)]
        in_order = torch.cat(states).float()[order.argsort()]
        return 4 + self.rating(in_order)[:, 0], self.meaning(in_order)


def filled(contexts: Ids, roles: Ids, words: Ids) -> Ids:
    """The contexts, each with its word in its role."""
    events = contexts.copy()
    events[np.arange(len(events)), roles] = words
    return events


def one_per_row(rated: Rated) -> Rated:
    rows, places = (rated.words != ABSENT).nonzero()
    return Rated(rated.contexts[rows], rated.roles[rows], *(column[rows, places] for column in rated[2:]))


def word_chances(sampler: Sampler, lessons: Lessons) -> NDArray[np.float64]:
    """By role, the weights with which a random word is drawn. They favour the role's usual words, but mildly."""
    chances: NDArray[np.float64] = np.sqrt(sampler.drawn_counts + 3) * lessons.rated_words
    return chances


def random_words(chances: NDArray[np.float64], roles: Ids, count: int, rng: np.random.Generator) -> Ids:
    """So many for each of these roles."""
    words = np.empty((len(roles), count), np.int64)
    for role in np.unique(roles).tolist():
        sums = chances[role].cumsum()
        words[roles == role] = sums.searchsorted(rng.random((int((roles == role).sum()), count)) * sums[-1])
    return words


def attested(sampler: Sampler, lessons: Lessons, count: int, rng: np.random.Generator) -> tuple[Ids, Ids, Ids]:
    """Up to so many samples of the corpus that the teacher can read, as contexts, roles and words."""
    drawn = [sampler.draw(rng) for _ in range(4 * count // sampler.settings.batch + 1)]
    contexts, roles, words = map(np.concatenate, zip(*drawn, strict=True))
    contexts[:, sampler.settings.roles.index("other")] = ABSENT
    verbs = filled(contexts, roles, words)[:, sampler.verb]
    known = (lessons.rated_words[np.arange(contexts.shape[1]), contexts] & (contexts != ABSENT)).any(1)
    usable = known & lessons.rated_words[roles, words] & lessons.rated_words[sampler.verb, verbs] & (verbs != ABSENT)
    kept = rng.permutation(np.flatnonzero(usable))[:count]
    return contexts[kept], roles[kept], words[kept]


def _examples(sampler: Sampler, lessons: Lessons, steps: int, rng: np.random.Generator) -> list[tuple[Rated, int]]:
    """Each kind of rated word, and how many of them a step takes."""
    cells = one_per_row(lessons.tables)
    exact, listed = picked(cells, cells.low == cells.high), picked(cells, cells.low < cells.high)

    def bounded(contexts: Ids, roles: Ids, words: Ids, low: float, high: float) -> Rated:
        return Rated(contexts, roles, words, *(np.full(len(words), end, np.float32) for end in (low, high)))

    # Given a verb alone, random words have real ratings.
    alone = ((listed.contexts != ABSENT).sum(1) == 1) & (listed.contexts[:, sampler.verb] != ABSENT)
    contexts, roles = listed.contexts[~alone], listed.roles[~alone]
    others = random_words(word_chances(sampler, lessons), roles, 1, rng)[:, 0]
    random = bounded(contexts, roles, others, -math.inf, AT_MOST_RANDOM)
    written = bounded(*attested(sampler, lessons, steps * ATTESTED, rng), AT_LEAST_ATTESTED, math.inf)
    kinds = [(exact, RATED), (listed, LISTED), (random, RANDOM), (written, ATTESTED)]
    return [(rated, count) for rated, count in kinds if len(rated.words)]


def train(teacher: Teacher, sampler: Sampler, lessons: Lessons, steps: int) -> None:
    rng, device = np.random.default_rng(sampler.settings.seed), teacher.places.device
    examples = _examples(sampler, lessons, steps, rng)
    added = [*teacher.marks.parameters(), *teacher.rating.parameters(), *teacher.meaning.parameters()]
    groups = [{"params": list(teacher.encoder.parameters()), "lr": RATE}, {"params": added, "lr": HEAD_RATE}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: rate_factor(step, steps))
    for step in range(1, steps + 1):
        batch = Rated(*map(np.concatenate, zip(*(some_rows(*kind, rng) for kind in examples), strict=True)))
        events, meanings = lessons.paraphrases.draw(PARAPHRASE_SETS, rng)
        sentences = np.concatenate([filled(*batch[:3]), events])
        ratings, vectors = teacher(sentences, np.concatenate([batch.roles, np.full(len(events), NO_ROLE)]))
        size, (low, high) = len(batch.roles), (torch.as_tensor(ends, device=device) for ends in batch[3:])
        of_ratings = rating_loss(ratings[:size], low, high) / size
        of_paraphrases = paraphrase_loss(vectors[size:], torch.as_tensor(meanings, device=device))
        torch.autograd.backward(of_ratings + PARAPHRASE_WEIGHT * of_paraphrases)
        nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 100 == 0 or step == steps:
            losses = of_ratings.item(), of_paraphrases.item()
            log.info("the teacher's step %d of %d; losses: ratings %.2f, paraphrases %.2f", step, steps, *losses)
