"""The loss of a batch, summed over all of a parser's outputs."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from rolecast.reader import paths
from rolecast.training.reader.data import HEAD, OPENS, RELATION, TAG, UNLABELLED, Batch, Example
from rolecast.training.reader.heads import Parser

# Arcs weigh 1. Tags and boundaries are raised because they lagged on EWT dev; the rest were chosen there.
TAG_WEIGHT, PREDICATE_WEIGHT, BOUNDARY_WEIGHT, SENSE_WEIGHT, ROLE_WEIGHT = 2.0, 2.0, 4.0, 0.5, 2.0


class Objective:
    """Call it on a batch for the loss. `counts` gathers what went right, for the log."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.counts: Counter[str] = Counter()

    def entropy(self, scores: Tensor, targets: object, smoothing: float = 0.0) -> Tensor:
        right = self.parser.tensor(targets)
        return F.cross_entropy(scores.float(), right, None, None, UNLABELLED, None, "sum", smoothing)

    def __call__(self, examples: Sequence[Example]) -> Tensor:
        parser, sentences = self.parser, [example.forms for example in examples]
        batch, words = Batch(sentences), parser.encode(sentences)
        gold = np.concatenate([example.words for example in examples]).astype(np.int64)
        heads, arcs = gold[:, HEAD] + batch.start, parser.arcs(words, batch)
        as_word, as_head = parser.relation_word(words), parser.relation_head(words)
        loss = self.entropy(arcs, gold[:, HEAD])
        loss += self.entropy(parser.relations(as_word, as_head, heads), gold[:, RELATION], 0.02)
        tags = parser.tag(words)
        loss += TAG_WEIGHT * self.entropy(tags, gold[:, TAG], 0.02)

        # Roles are learned on the network's own trees, as it will meet them.
        with torch.no_grad():
            found_heads = arcs.cpu().numpy().argmax(-1) + batch.start
            found_relations = parser.relations(as_word, as_head, found_heads).float().cpu().numpy().argmax(-1)
        attached = (found_heads == heads) & (found_relations == gold[:, RELATION])
        self.counts.update(words=len(gold), attached=int(attached.sum()))
        self.counts.update(tagged=int((tags.detach().float().cpu().numpy().argmax(-1) == gold[:, TAG]).sum()))

        predicates, senses = np.concatenate([example.predicates for example in examples]).astype(np.int64).T
        sentence = np.repeat(np.arange(len(examples)), [len(example.predicates) for example in examples])
        predicates = predicates + batch.firsts[sentence]
        flags = np.column_stack([np.isin(np.arange(len(gold)), predicates), gold[:, OPENS]])
        known = np.column_stack([np.array([e.has_roles for e in examples])[batch.sentence], batch.position > 0])
        loss += F.binary_cross_entropy_with_logits(
            parser.flag_scores(words).float(),
            parser.tensor(flags).float(),
            parser.tensor(known) * torch.tensor([PREDICATE_WEIGHT, BOUNDARY_WEIGHT], device=words.device),
            reduction="sum",
        )
        if not len(predicates):
            return loss

        loss += SENSE_WEIGHT * self.entropy(parser.senses(words, predicates), senses)
        lengths = batch.lengths[sentence]
        owners, candidates, path = paths.candidates(
            predicates, batch.firsts[sentence], lengths, found_heads, found_relations, parser.labels.relations
        )
        arguments = np.concatenate([example.arguments.reshape(-1, 2) for example in examples])
        roles, thematic = arguments[(np.cumsum(lengths) - lengths)[owners] + batch.position[candidates]].T
        hidden = parser.arguments(words, predicates, owners, candidates, path)
        scores = parser.role(hidden)
        found = scores.detach().float().cpu().numpy().argmax(-1)
        self.counts.update(
            roles=int((arguments[:, 0] > 0).sum() + (found > 0).sum()),
            right=2 * int(((found == roles) & (found > 0)).sum()),
        )
        loss += self.entropy(parser.thematic(hidden) + parser.thematic_of_role(parser.tensor(roles)), thematic)
        return loss + ROLE_WEIGHT * self.entropy(scores, roles, 0.01)

    def report(self) -> str:
        counts, self.counts = self.counts, Counter()
        tags, attachment = (counts[name] / max(counts["words"], 1) for name in ("tagged", "attached"))
        roles = counts["right"] / max(counts["roles"], 1)
        return f"tags {tags:.2%}, attachment {attachment:.2%}, role F1 given predicates {roles:.2%}"
