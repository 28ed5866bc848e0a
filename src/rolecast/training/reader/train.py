"""Fine-tuning the reader."""

import logging
import random
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from rolecast.core.sentence import ROOT, Sentence
from rolecast.reader import paths
from rolecast.reader.pieces import Pieces
from rolecast.training import checkpoint, hardware
from rolecast.training.reader.data import Example, Labels, examples, tag_of
from rolecast.training.reader.network import POSITIONS, Network

BATCH_PIECES = 900
ENCODER_RATE, HEAD_RATE, WARM_UP = 3e-4, 1.5e-3, 0.04
MASKED = 0.06
ROLE_WEIGHT = 2.0
IGNORED = -100

log = logging.getLogger(__name__)


def batches(items: Iterable[Example], pieces: Pieces, rng: random.Random) -> list[list[Example]]:
    """Shuffled batches, each of examples of about one length. One too long for the encoder is left out."""
    sized = [(2 + sum(len(pieces.of_word(t.form)[0]) for t in item.tokens), item) for item in items]
    sized = [(size, item) for size, item in sized if size <= POSITIONS]
    sized.sort(key=lambda pair: pair[0] + 1.5 * rng.random())
    groups: list[list[Example]] = []
    for size, item in sized:
        if not groups or size * (len(groups[-1]) + 1) > BATCH_PIECES:
            groups.append([])
        groups[-1].append(item)
    rng.shuffle(groups)
    return groups


class Objective:
    """The summed loss of a batch. `counts` gathers what went right, for the log."""

    def __init__(self, network: Network, labels: Labels, pieces: Pieces) -> None:
        self.network, self.labels, self.pieces = network, labels, pieces
        self.tags, self.relations, self.senses, self.roles = (
            {name: index for index, name in enumerate(names)}
            for names in (labels.tags, labels.relations, labels.senses, labels.roles)
        )
        self.counts: Counter[str] = Counter()

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, dtype=torch.int64, device=self.network.tag.weight.device)

    def entropy(self, scores: Tensor, targets: object, smoothing: float = 0.0) -> Tensor:
        return F.cross_entropy(scores.float(), self.tensor(targets), reduction="sum", label_smoothing=smoothing)

    def __call__(self, batch: Sequence[Example]) -> Tensor:
        network, tokens = self.network, [token for example in batch for token in example.tokens]
        encoded = [self.pieces.encode([token.form for token in example.tokens]) for example in batch]
        width = max(len(ids) for ids, _, _ in encoded)
        ids, shapes = (self.tensor([row[n] + [0] * (width - len(row[n])) for row in encoded]) for n in (0, 1))
        if network.training:
            ids = ids.masked_fill((torch.rand_like(ids, dtype=torch.float) < MASKED) & (shapes > 0), self.pieces.mask)
        x = network.head_drop(network.encode(ids, shapes))

        lengths = np.array([len(example.tokens) for example in batch])
        firsts, own = np.cumsum(lengths) - lengths, np.arange(len(tokens))
        row, column = np.repeat(np.arange(len(batch)), lengths), np.concatenate([starts for *_, starts in encoded])
        local = np.array([token.head for token in tokens])
        heads = np.where(local == ROOT, own, local + firsts[row])
        words = x[row, column]

        word_at = np.full(ids.shape, -1)
        word_at[row, column] = own
        allowed = (word_at >= 0)[row]
        allowed[:, 0], allowed[own, column] = True, False
        arcs = network.arcs(x)[row, column].float().masked_fill(self.tensor(allowed) == 0, -1e4)
        relations = [self.relations.get(token.deprel, IGNORED) for token in tokens]
        tags = [self.tags.get(tag_of(token), IGNORED) for token in tokens]
        loss = self.entropy(arcs, np.where(local == ROOT, 0, column[heads]))
        loss += self.entropy(self.relation_scores(words, heads), relations, 0.02)
        loss += 0.6 * self.entropy(network.tag(words), tags, 0.02)

        # Roles are learned on the network's own trees, as it will meet them.
        with torch.no_grad():
            best = arcs.argmax(-1).cpu().numpy()
            found_heads = np.where(best == 0, own, word_at[row, best])
            found_relations = self.relation_scores(words, found_heads).argmax(-1).cpu().numpy()
        self.counts.update(words=len(tokens), attached=((found_heads == heads) & (found_relations == relations)).sum())

        predicates = [(n, p) for n, example in enumerate(batch) for p in example.predicates or []]
        places = np.array([firsts[n] + p.index for n, p in predicates], np.int64)
        flags, known = np.zeros((2, len(tokens), 2), np.int64)
        flags[places, 0] = 1
        flags[[firsts[n] + example.second for n, example in enumerate(batch) if example.second], 1] = 1
        known[:, 0] = np.array([example.predicates is not None for example in batch])[row]
        known[:, 1] = own != firsts[row]
        flag_scores = network.flag_scores(words).float()
        loss += ROLE_WEIGHT * F.binary_cross_entropy_with_logits(
            flag_scores, self.tensor(flags).float(), self.tensor(known).float(), reduction="sum"
        )
        if not predicates:
            return loss

        senses = [self.senses.get(p.sense, IGNORED) for _, p in predicates]
        loss += 0.5 * self.entropy(network.sense(network.sense_hidden(words[places])), senses)
        sentence = row[places]
        owners, candidates, path = paths.candidates(
            places, firsts[sentence], lengths[sentence], found_heads, found_relations, self.labels.relations
        )
        pairs = zip(owners.tolist(), (candidates - firsts[row[candidates]]).tolist(), strict=True)
        roles = np.array([self.roles.get(predicates[owner][1].labels.get(word, ""), 0) for owner, word in pairs])
        scores = network.roles(words, *map(self.tensor, (places, owners, candidates, path)))
        found = scores.argmax(-1).cpu().numpy()
        gold = sum(len(p.labels) for _, p in predicates)
        self.counts.update(roles=gold + (found > 0).sum(), right=2 * ((found == roles) & (found > 0)).sum())
        return loss + ROLE_WEIGHT * self.entropy(scores, roles, 0.01)

    def relation_scores(self, words: Tensor, heads: paths.Indices) -> Tensor:
        distances = paths.distance(heads - np.arange(len(heads)))
        return self.network.relations(words, self.tensor(heads), self.tensor(distances))

    def report(self) -> str:
        counts, self.counts = self.counts, Counter()
        attachment, roles = counts["attached"] / max(counts["words"], 1), counts["right"] / max(counts["roles"], 1)
        return f"attachment {attachment:.2%}, role F1 given predicates {roles:.2%}"


def fine_tune(
    objective: Objective, train: Sequence[Sentence], dev: Sequence[Sentence], work: Path, epochs: int, seed: int
) -> None:
    """Train the objective's network in place, resuming from `work` if it holds a checkpoint."""
    device = hardware.device()
    network = objective.network.to(device)
    free = [(name, weight) for name, weight in network.named_parameters() if weight.requires_grad]
    encoder = ("layers", "positions", "norm")
    groups = [
        {"params": [w for name, w in free if name.startswith(encoder)], "peak": ENCODER_RATE},
        {"params": [w for name, w in free if not name.startswith(encoder)], "peak": HEAD_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    settings = {"epochs": epochs, "seed": seed, "sentences": len(train)}
    done = 0
    if state := checkpoint.load(work, settings):
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["epoch"]
    for epoch in range(done, epochs):
        began, rng = time.monotonic(), random.Random(seed * 1000 + epoch)
        random.seed(rng.random())
        torch.manual_seed(seed * 1000 + epoch)
        # Sentences without roles teach less, so every second epoch leaves them out.
        chosen = [s for s in train if s.predicates is not None or (epochs - epoch) % 2]
        steps = batches(examples(chosen, rng), objective.pieces, rng)
        network.train()
        for step, batch in enumerate(steps):
            progress = (epoch + (step + 1) / len(steps)) / epochs
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            with hardware.autocast():
                loss = objective(batch) / BATCH_PIECES
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_([weight for _, weight in free], 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
        objective.report()
        network.eval()
        with torch.no_grad(), hardware.autocast():
            for batch in batches((Example(s.tokens, s.predicates) for s in dev), objective.pieces, rng):
                objective(batch)
        log.info("epoch %d of %d, %.0f s; dev %s", epoch + 1, epochs, time.monotonic() - began, objective.report())
        checkpoint.save(work, settings, epoch=epoch + 1, network=network.state_dict(), optimizer=optimizer.state_dict())
    network.cpu().eval()
