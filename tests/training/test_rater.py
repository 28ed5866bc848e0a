import json
import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import ByteLevelBPETokenizer

import rolecast
from rolecast import InputError
from rolecast.rater.model import Rater
from rolecast.training.rater import examples, inventing, material, paraphrases, ratings

torch = pytest.importorskip("torch", reason="needs the train extra")

from safetensors.torch import save_file  # noqa: E402

from rolecast.training.rater import batches, four_bits, recipe, train, vocabulary  # noqa: E402

PEOPLE, THINGS = ("cook", "girl", "farmer", "nurse"), ("spoon", "brick", "bucket", "sock")
LINES = [
    f"The {{{person} 7|{thing} 1}} {verb} the dog."
    for person in PEOPLE
    for thing in THINGS
    for verb in ("washed", "fed", "called")
]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The {cook 7|big spoon 1.5} sang.", [("The cook sang.", 7), ("The big spoon sang.", 1.5)]),
        ("The [vet] fed a [pup]. 7 1", [("The vet fed a pup.", 7), ("The pup fed a vet.", 1)]),
        ("He ran {10 miles 6|7}.", [("He ran 10 miles.", 6), ("He ran.", 7)]),
        ("The {cook 8|spoon 1} sang.", []),
        ("The {cook|spoon 1} sang.", []),
        ("The {cook 7|spoon 1} {sang 7|ran 6}.", []),
        ("The [vet] fed a [pup]. 7", []),
    ],
)
def test_the_notation(line, expected):
    assert ratings.expand(line) == expected


def test_a_malformed_line_is_named(tmp_path):
    (tmp_path / "mine.txt").write_text("The {cook 7|spoon 1} sang.\n\nThe cook sang.\n")
    with pytest.raises(InputError, match=r"mine\.txt, line 3"):
        ratings.load(tmp_path)


def test_no_held_out_sentence_is_trained_on():
    trained, held_out = recipe.split([ratings.expand(line) for line in LINES])
    assert held_out and not {one.text for s in trained for one in s} & {one.text for s in held_out for one in s}


@pytest.mark.parametrize(
    ("text", "passive"),
    [
        ("The old cook broke the eggs with a fork.", "the eggs were broken by the old cook with a fork"),
        ("The cook had a cold.", None),
        ("The cook wiped the table dry.", None),
        ("The cook slept the whole day.", None),
        ("The cook told the girl to run.", None),
    ],
)
def test_only_a_true_passive_is_made(text, passive):
    clause = paraphrases.simple_clause(text)
    assert (clause and clause.said_as(paraphrases.PASSIVES[0], 0)) == passive


def test_the_words_that_differ_from_the_best_sentence_are_blamed():
    def blamed(line):
        return [[one.text[a:b] for a, b in one.blamed] for one in examples.with_blame(ratings.expand(line))]

    assert blamed("She ate {a pear 7|a fig 6|an iron bar 1}.") == [[], [], ["iron", "bar"]]
    assert blamed("The [vet] fed the [pup]. 7 1") == [[], ["pup", "vet"]]


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("She gave her nephew his coat.", "He gave his niece her coat."),
        ("Tom thanked her.", "Mary thanked him."),
        ("The king's men led her to the gate.", "The queen's women led him to the gate."),
        ("The woman was pregnant.", "The woman was pregnant."),
        ("Siobhan lost her keys.", "Siobhan lost her keys."),
        ("He raised the jack.", "She raised the jack."),
    ],
)
def test_genders_are_swapped_only_where_they_dont_matter(text, other):
    assert paraphrases.with_other_gender(text) == other


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    texts = "The girls called a nurse. The cook picked up the spoon. Tom met Ann in Rome. The farmer fed the goat."
    (folder / "text.txt").write_text(texts)
    rolecast.build_corpus([folder / "text.txt"], folder / "corpus")
    return folder / "corpus"


def test_a_corpus_gives_its_ordinary_sentences_and_whole_clauses(corpus):
    sentences, clauses = material.read(corpus)
    assert sentences == ["The cook picked up the spoon.", "The farmer fed the goat.", "The girls called a nurse."]
    assert clauses == [("the farmer", "feed", "the goat", ""), ("the girl", "call", "the nurse", "")]


def test_a_word_is_replaced_by_one_seen_between_the_same_neighbours():
    sentences = inventing.Sentences(["She ate a pear today.", "He sold a horse today."])
    changed = {sentences.changed("She ate a pear today.", random.Random(seed)) for seed in range(30)}
    assert changed == {"She ate a pear today.", "She ate a horse today."}


class Spelling:
    """A tokenizer with a piece for each letter."""

    class encode(str):
        ids = property(lambda self: list(map(ord, self)))


@given(st.lists(st.lists(st.text("abc", min_size=1, max_size=batches.ROW_WIDTH), min_size=1, max_size=4), max_size=9))
def test_each_sentence_lies_whole_in_one_row_and_each_set_in_one_batch(sets):
    found = []
    for batch in batches.batched([[examples.Example(text, 4.0) for text in texts] for texts in sets], Spelling, 2):
        for n, first in enumerate(batch.sets.tolist()):
            own = batch.rows.owners == n
            assert own.any(1).sum() == 1 and batch.rows.positions[own].tolist() == list(range(own.sum()))
            found += [[]] * (first == n)
            found[-1].append("".join(map(chr, batch.rows.pieces[own].tolist())))
    assert found == sets


def test_the_teacher_rates_only_the_unrated_and_gives_rewordings_one_rating():
    unrated = [examples.Example("a", math.nan), examples.Example("b", math.nan), examples.Example("c", math.nan, (), 0)]
    (batch,) = batches.batched([[examples.Example("d", 7.0)], unrated], Spelling, 1)
    teacher = lambda rows: (torch.tensor([0.5, 0.2, 0.9, 0.4], device=rows.pieces.device).logit(), None)  # noqa: E731
    assert train.labelled(batch, teacher).targets.tolist() == pytest.approx([1, 0.3, 0.9, 0.3])


def test_compensated_rounding_changes_a_layers_output_less():
    torch.manual_seed(0)
    weights, inputs = torch.randn(16, 256), torch.randn(600, 40) @ torch.randn(40, 256) + torch.randn(600, 256)
    plain, compensated = (
        (inputs @ (rounded.values() - weights).T).norm()
        for rounded in (four_bits.nearest(weights), four_bits.compensated(weights, inputs.T.cov()))
    )
    assert compensated < plain / 2


def tiny_encoder(folder, width=128):
    """Files like RoBERTa's, with one layer of random weights."""
    tokenizer = ByteLevelBPETokenizer(add_prefix_space=True)
    texts = [one.text for line in LINES for one in ratings.expand(line)] + ["Zanzibar Zanzibar"]
    tokenizer.train_from_iterator(texts, special_tokens=["<s>", "<pad>", "</s>"], show_progress=False)
    content = json.loads(tokenizer.to_str())
    content["model"]["merges"] = [" ".join(merge) for merge in content["model"]["merges"]]
    (folder / "tokenizer.json").write_text(json.dumps(content))
    torch.manual_seed(0)
    tables = {"word": tokenizer.get_vocab_size(), "position": 514, "token_type": 1}
    weights = {f"embeddings.{name}_embeddings.weight": torch.randn(n, width) / n**0.2 for name, n in tables.items()}
    linears = {f"attention.self.{name}": (1, 1) for name in ("query", "key", "value")}
    linears |= {"attention.output.dense": (1, 1), "intermediate.dense": (1, 4), "output.dense": (4, 1)}
    parts = {f"encoder.layer.0.{name}": torch.nn.Linear(a * width, b * width) for name, (a, b) in linears.items()}
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        parts[f"{name}.LayerNorm"] = torch.nn.LayerNorm(width)
    weights |= {f"{name}.{kind}": value for name, part in parts.items() for kind, value in part.state_dict().items()}
    save_file({f"roberta.{name}": value for name, value in weights.items()}, folder / "model.safetensors")


def test_a_trimmed_vocabulary_spells_a_dropped_name_in_shorter_pieces(tmp_path, monkeypatch):
    tiny_encoder(tmp_path)
    monkeypatch.setattr(vocabulary, "COMMON_PIECES", 3)
    tokenizer, _ = vocabulary.trimmed(tmp_path / "tokenizer.json")
    _, farmer, *name, _ = tokenizer.encode("farmer Zanzibar").tokens
    assert farmer == "Ġfarmer" and len(name) > 1 and "".join(name) == "ĠZanzibar"


def test_training_resumes_and_exports_what_it_learned(run, corpus, tmp_path, monkeypatch):
    tiny_encoder(tmp_path)
    monkeypatch.setattr(recipe, "hf_hub_download", lambda _, name, revision: tmp_path / name)
    for name in ("TEACHER", "STUDENT"):
        monkeypatch.setattr(recipe, name, getattr(recipe, name)._replace(layers=1, batch_rows=2))
    monkeypatch.setattr(train, "HEAD_RATE", 0.02)
    monkeypatch.setattr(examples, "INVENTED_SHARE", 0.1)
    (tmp_path / "mine.txt").write_text("\n".join(LINES))
    command = ("train", "rater", tmp_path, "--corpus", corpus, "-o", tmp_path / "model", "--epochs", "3.5")
    result = run(*command)
    assert result.code == 0, result.err
    good, bad = Rater.load(tmp_path / "model").rate(["The nurse washed the dog.", "The brick washed the dog."])
    assert good.plausibility > 5 and bad.plausibility < 3 and (good.oddest, bad.oddest) == (None, "brick")

    again = run(*command)
    assert "resuming" in again.err and Rater.load(tmp_path / "model").rate(["The brick washed the dog."]) == [bad]
    assert "another seed" in run(*command, "--seed", "2").err
