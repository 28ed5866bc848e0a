"""Adding everyday nouns that a small corpus hardly has, such as "spatula", to a trained model."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from rolecast import models
from rolecast.events import typical
from rolecast.events.model import FORMAT, PART, EventModel
from rolecast.events.network import Floats
from rolecast.training.events.finish import forms
from rolecast.training.events.variants import WORD_TABLES
from rolecast.training.rounding import in_8_bits

_USES = 2  # a word that the teachers use less often is left to its stand-ins


def widened(model: EventModel, output: Path) -> EventModel:
    """The model with the typical events' nouns as its rarest. A new one starts as the mean of its stand-ins."""
    old, weights = model.vocabulary, model.network.weights
    used = sum((own for role, own in typical.uses().items() if role != "verb"), Counter[str]())
    common = [word for word, count in used.most_common() if count >= _USES and word not in old.plurals]
    sources: dict[str, tuple[int, ...]] = {word: (n,) for n, word in enumerate(old.words[: old.nouns])}
    sources |= {word: ids for word in common if old.unknown not in (ids := old.typed(word, False).ids)}
    nouns = len(sources)
    sources |= {word: (n,) for n, word in enumerate(old.words) if word not in sources}
    places = {word: n for n, word in enumerate(sources)}
    moved, added = np.array([places[word] for word in old.words]), [places[w] for w in sources if w not in old.ids]

    def spread(table: Floats) -> Floats:
        return np.stack([table[list(ids)].mean(0) for ids in sources.values()])

    arrays = dict(weights)
    for name in set(WORD_TABLES) & set(weights):
        arrays[name], arrays[f"{name}_scale"] = in_8_bits(spread(model.network.rows(name, slice(None))))
    plurals = forms(dict.fromkeys(list(places)[old.nouns : nouns], 1), "NOUN")
    for name in ("bias", "prior"):
        table = spread(model.network[name].T)
        table[added] += table[old.nouns - 1].mean() - table[added].mean(1, keepdims=True)  # as rare as the last noun
        arrays[name] = np.ascontiguousarray(table.T, np.float16)
    if old.similar is not None:
        arrays["similar"] = moved[old.similar].astype(np.min_scalar_type(len(places)))
    vocabulary = {"words": list(places), "nouns": nouns, "verbs": moved[old.verbs].tolist(), "rare": list(old.rare)}
    vocabulary["plurals"] = {form: noun for form, noun in plurals.items() if form not in places} | old.plurals
    vocabulary["verb_forms"] = old.verb_forms
    with models.writing_part(PART, FORMAT, output, model.settings) as folder:
        (folder / "weights.safetensors").write_bytes(save(arrays))
        (folder / "vocabulary.json").write_text(json.dumps(vocabulary, separators=(",", ":")), "utf-8")
    return EventModel.load(output)
