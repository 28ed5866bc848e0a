"""Causal models, on tiny ones with random weights."""

import json
import math
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

import rolecast
from rolecast.lm.prefix_tree import PrefixTree
from rolecast.lm.word_surprisal import word_surprisals

torch = pytest.importorskip("torch", reason="needs the lm extra")
transformers = pytest.importorskip("transformers", reason="needs the lm extra")

TEXT = "The baker sliced the bread. The dog was washed by the baker, and we ate it all."
TEXTS = [text.split() for text in ("The baker sliced the bread.", "The baker was washed.", "Café ☕ 12", "The", TEXT)]
END = "<|endoftext|>"
WINDOW = 48
SMALL = {"vocab_size": 300, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
SMALL |= {"initializer_range": 0.5, "bos_token_id": 0, "eos_token_id": 0}


def save(folder, config, architecture=None, spaces_first_word=False):
    pieces = Tokenizer(models.BPE())
    pieces.pre_tokenizer = pre_tokenizers.Metaspace() if spaces_first_word else pre_tokenizers.ByteLevel(False)
    alphabet = list("Café☕12") if spaces_first_word else pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=280, special_tokens=[END], initial_alphabet=alphabet, show_progress=False)
    pieces.train_from_iterator([TEXT], trainer)
    transformers.PreTrainedTokenizerFast(tokenizer_object=pieces, bos_token=END, eos_token=END).save_pretrained(folder)
    torch.manual_seed(0)
    network = architecture(config) if architecture else transformers.AutoModelForCausalLM.from_config(config)
    network.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def gpt2(tmp_path_factory):
    return save(tmp_path_factory.mktemp("gpt2"), transformers.GPT2Config(n_positions=WINDOW, **SMALL))


class Plain:
    """The model as Transformers gives it, asked for one piece at a time."""

    def __init__(self, folder):
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.network = transformers.AutoModelForCausalLM.from_pretrained(folder)
        self.spaced = [n for piece, n in self.tokenizer.get_vocab().items() if piece[0] in "Ġ▁"]

    def pieces(self, words):
        return self.tokenizer.encode(" ".join(words), add_special_tokens=False)

    def bits(self, before, any_of):
        with torch.no_grad():
            logits = self.network(torch.tensor([[0, *before]])).logits
        return -math.log2(logits[0, -1].double().softmax(0)[any_of].sum())

    def surprisals(self, words, corrected):
        for n in range(len(words)):
            before, pieces = self.pieces(words[:n]), self.pieces(words[: n + 1])
            bits = sum(self.bits(pieces[:k], [pieces[k]]) for k in range(len(before), len(pieces)))
            if corrected:
                bits += self.bits(pieces, self.spaced)
                bits -= self.bits(before, self.spaced) if pieces[len(before)] in self.spaced else 0
            yield bits


@pytest.mark.parametrize("corrected", [False, True])
def test_words_score_as_the_plain_model_has_them(gpt2, corrected):
    plain = Plain(gpt2)
    for words, found in zip(TEXTS, word_surprisals(TEXTS, gpt2, space_correction=corrected), strict=True):
        assert found == pytest.approx(list(plain.surprisals(words, corrected)), abs=1e-3)


@pytest.mark.parametrize(("kind", "shares"), [("llama", True), ("bloom", False)])
def test_other_architectures_and_tokenizers(tmp_path, kind, shares):
    from rolecast.lm.causal import CausalModel

    save(tmp_path, transformers.AutoConfig.for_model(kind, intermediate_size=16, **SMALL), None, kind == "llama")
    plain = Plain(tmp_path)
    for words, found in zip(TEXTS[:4], word_surprisals(TEXTS[:4], tmp_path), strict=True):
        assert found == pytest.approx(list(plain.surprisals(words, True)), abs=1e-3)
    assert CausalModel.load(str(tmp_path)).shares_beginnings == shares


def test_a_long_text_is_read_in_windows_that_overlap_by_half(gpt2):
    plain, words = Plain(gpt2), TEXT.split() * 4
    pieces, first, expected = plain.pieces(words), 0, []
    assert len(pieces) > 2 * WINDOW
    for n, piece in enumerate(pieces):
        if n - first == WINDOW:
            first = n - 1 - WINDOW // 2
        expected.append(plain.bits(pieces[first:n], [piece]))
    (found,) = word_surprisals([words], gpt2, space_correction=False)
    assert sum(found) == pytest.approx(sum(expected), abs=1e-2)


@settings(max_examples=10)
@given(st.lists(st.sampled_from([*TEXT.split(), "—", "naïve", END]), min_size=1, max_size=60), st.data())
def test_nothing_to_the_right_and_no_other_text_changes_a_score(gpt2, words, data):
    cut = data.draw(st.integers(0, len(words)))
    (alone,) = word_surprisals([words[:cut]], gpt2)
    assert word_surprisals([words, *TEXTS], gpt2)[0][:cut] == pytest.approx(alone, abs=1e-3)


def test_a_shared_beginning_is_computed_once():
    first, second = PrefixTree.covering([(0, 1, 2, 3), (0, 5, 6), (0, 1, 2, 4), (0, 1)], 5)
    assert (first.pieces, first.paths[0, 1, 2, 4], second.pieces) == ([0, 1, 2, 3, 4], [0, 1, 2, 4], [0, 5, 6])
    assert first.visible()[4].tolist() == [True, True, True, False, True]


def test_the_command_uses_the_model(gpt2, run, tmp_path):
    (tmp_path / "a.csv").write_text("sentence\nThe baker was washed.\n")
    result = run("surprisal", tmp_path / "a.csv", "--lm", gpt2, "--format", "jsonl", "--signature")
    rows = list(map(json.loads, result.out.splitlines()))
    assert [row["surprisal"] for row in rows] == pytest.approx(word_surprisals([TEXTS[1]], gpt2)[0], abs=1e-3)
    assert "space_correction:yes" in rows[0]["signature"]


def refusal(lm):
    with pytest.raises(rolecast.ModelError) as error:
        word_surprisals([["Hello"]], lm)
    return str(error.value)


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert", "t5"])
def test_a_model_that_sees_the_right_is_refused(tmp_path, kind):
    transformers.AutoConfig.for_model(kind).save_pretrained(tmp_path)
    assert "masked or encoder-decoder" in refusal(tmp_path)


def test_a_models_own_code_is_never_run(gpt2, tmp_path):
    folder = shutil.copytree(gpt2, tmp_path / "own")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = json.loads((folder / "config.json").read_text())
    config["auto_map"] = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    (folder / "config.json").write_text(json.dumps(config | {"model_type": "own"}))
    assert "code of its own" in refusal(folder)
    (folder / "config.json").write_text(json.dumps(config))  # a known architecture runs as Transformers has it
    assert word_surprisals(TEXTS, folder) == word_surprisals(TEXTS, gpt2)
    assert not (tmp_path / "ran").exists()


def test_what_is_no_whole_model_is_named(gpt2, tmp_path):
    assert "no config.json" in refusal(tmp_path)
    assert "--from-arpa" in refusal(gpt2 / "config.json")
    assert "neither a folder nor" in refusal(tmp_path / "absent")
    untied = transformers.GPT2Config(tie_word_embeddings=False, **SMALL)
    assert "no weights for lm_head" in refusal(save(tmp_path / "headless", untied, transformers.GPT2Model))
    wordless = shutil.copytree(gpt2, tmp_path / "wordless", ignore=shutil.ignore_patterns("token*"))
    assert "tokenizer" in refusal(wordless)
    damaged = shutil.copytree(gpt2, tmp_path / "damaged")
    (damaged / "model.safetensors").write_bytes(b"cut short")
    assert "could not be opened" in refusal(damaged)


def test_a_model_that_cannot_be_downloaded_is_named(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert "check the name and the network" in refusal("nobody/no-such-model")
