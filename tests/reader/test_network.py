import os
import subprocess
import sys
import threading
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast import models
from rolecast.reader import reader
from rolecast.reader.reader import Reader

TEXT = (
    "The chef cut the bread. She said it rained, and left.\n\nDogs bark. A heading\nThe old farmer fed his cows.\n" * 6
)


def test_threads_change_nothing_and_end_with_the_reading(monkeypatch):
    expected, before = Reader.load(threads=1).read(TEXT), threading.active_count()
    monkeypatch.setattr(reader, "ENCODED_WORDS", 20)
    assert Reader.load(threads=3).read(TEXT) == expected
    assert threading.active_count() == before


@pytest.mark.parametrize("graph", ["encoder", "tagger", "labeller"])
def test_no_sum_of_two_products_can_saturate_without_vnni(graph):
    onnx = pytest.importorskip("onnx", reason="needs the train extra")
    loaded = onnx.load(models.SHIPPED / "reader" / f"{graph}.onnx").graph
    multiplied = {node.input[1] for node in loaded.node if node.op_type == "MatMulIntegerToFloat"}
    multiplied |= {name for node in loaded.node if node.op_type == "DynamicQuantizeLSTM" for name in node.input[1:3]}
    weights = [onnx.numpy_helper.to_array(tensor) for tensor in loaded.initializer if tensor.name in multiplied]
    assert 0 < 2 * 255 * max(np.abs(weight.astype(int)).max() for weight in weights) < 2**15


@pytest.mark.parametrize("word", ["Rémy", "É", "café", "Ångström"])
def test_decomposed_accents_look_the_same_to_the_encoder(word):
    features = Reader.load().decoder.network.features
    assert (features.of_words([unicodedata.normalize("NFD", word)]) == features.of_words([word])).all()


@given(st.lists(st.lists(st.sampled_from(TEXT.split()), min_size=5, max_size=8), min_size=2, max_size=6))
def test_a_sentences_vectors_do_not_depend_on_its_batch(sentences):
    network = Reader.load().decoder.network
    together, alone = network.encode(sentences)[0], network.encode(sentences[:1])[0]
    assert (together.vectors == alone.vectors).all() and np.allclose(together.arcs, alone.arcs, atol=1e-4)


@given(st.text("abzq019", min_size=1, max_size=12))
def test_a_plain_word_is_cut_as_the_whole_tokenizer_cuts_it(word):
    pieces = Reader.load().decoder.network.features.pieces
    whole = pieces._tokenizer.encode(word, add_special_tokens=False).ids
    assert pieces.of_word(word) == (whole if len(whole) <= 6 else whole[:4] + whole[-2:])


def test_the_runtimes_telemetry_is_off_before_it_starts():
    code = "import os, sys, rolecast.reader.reader"
    code += "; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    clean = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", code], env=clean, text=True).split() == ["1", "False"]
