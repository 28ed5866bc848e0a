import random

import numpy as np
import pytest

from rolecast.formats import conllu
from rolecast.reader import network as runtime
from rolecast.reader.pieces import Pieces

torch = pytest.importorskip("torch", reason="needs the train extra")

from rolecast.training.reader import export  # noqa: E402
from rolecast.training.reader.data import Example, Labels, examples  # noqa: E402
from rolecast.training.reader.network import Network  # noqa: E402
from rolecast.training.reader.train import Objective, batches, fine_tune  # noqa: E402

ROWS = [
    "1 Owls owl NOUN NNS _ 2 nsubj _ _ _ ARG0",
    "2 hunt hunt VERB VBP _ 0 root _ _ hunt.01 V",
    "3 : : PUNCT : _ 2 punct _ _ _ _",
]
SENTENCES = conllu.loads(("\n".join(ROWS).replace(" ", "\t") + "\n\n") * 12)
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "owl", "##s", "hunt", ":"]


def test_joined_sentences_keep_their_trees_and_roles():
    joined = next(example for example in examples(SENTENCES, random.Random(0)) if example.second)
    assert [token.head for token in joined.tokens] == [1, -1, 1, 4, -1, 4]
    assert [(p.index, p.labels) for p in joined.predicates] == [(1, {0: "ARG0"}), (4, {3: "ARG0"})]


def test_no_batch_is_empty_or_too_long_for_the_encoder():
    short, long = (Example(SENTENCES[0].tokens * times, None) for times in (1, 130))
    assert batches([short, long], Pieces(PIECES), random.Random(0)) == [[short]]
    assert batches([], Pieces(PIECES), random.Random(0)) == []


def test_training_lowers_the_loss_and_the_export_matches(tmp_path):
    torch.manual_seed(0)
    labels, batch = Labels.of(SENTENCES), [Example(s.tokens, s.predicates) for s in SENTENCES[:1]]
    network = Network(labels).eval()
    objective = Objective(network, labels, Pieces(PIECES))
    before = objective(batch).item()
    fine_tune(objective, SENTENCES, SENTENCES[:1], tmp_path / "checkpoint.pt", epochs=3, seed=0)
    assert objective(batch).item() < before

    export.export(network, export.measure_ranges(network, lambda: objective(batch * 8)), tmp_path)
    ids, shapes, starts = objective.pieces.encode(words := ["Owls", "hunt", ":"])
    expected = network.encode(torch.tensor([ids]), torch.tensor([shapes]))[0, starts].detach().numpy()
    ((vectors, _),) = runtime.Network(tmp_path, PIECES, threads=1).encode([words])
    assert np.corrcoef(vectors.ravel(), expected.ravel())[0, 1] > 0.99
