"""From a trained network to a stored model: calibration, the tables behind `fit`, and word forms."""

import json
from dataclasses import asdict
from pathlib import Path

import lemminflect
import numpy as np
import torch
from safetensors.numpy import save
from torch import Tensor
from torch.nn import functional as F

from rolecast import models
from rolecast.events import typical
from rolecast.events.model import FORMAT, PART
from rolecast.events.network import ABSENT, Floats
from rolecast.training.events.data import Data
from rolecast.training.events.relatives import Senses, relatives
from rolecast.training.events.sampling import Sampler, Samples, log_frequencies
from rolecast.training.events.settings import Settings
from rolecast.training.events.train import Trainer
from rolecast.training.provenance import REVISIONS

STAND_INS = 3  # the known nouns by which a rare one is scored
CALIBRATION_SAMPLES = 1500  # per role
OWN_ENTRY = 0.2  # "glasses" or "lay" is a lemma itself if it has this share of the count of "glass" or "lie"
MIN_VERB_EVENTS = 200  # with fewer, the corpus can't show that a verb lacks a role
MIN_ROLE_SHARE = 0.005  # of a verb's events; less may be the reader's errors


def calibrate(trainer: Trainer, bias: Tensor, dev: Samples) -> Floats:
    """For each role with enough samples, the factor on the logits that makes held-out fillers likeliest, by Newton."""
    network, temperatures = trainer.network, np.ones(len(bias), np.float32)
    for role in range(len(bias)):
        rows = np.random.default_rng(0).permutation(np.flatnonzero(dev.roles == role))[:CALIBRATION_SAMPLES]
        if len(rows) < 50:
            continue
        with torch.no_grad():
            slots = network.slots(network.hidden(trainer.tensor(dev.contexts[rows])), trainer.tensor(dev.roles[rows]))
            logits = slots @ network.fillers.T
        observed = logits[np.arange(len(rows)), dev.words[rows]].sum()
        for _ in range(3):
            weighted = F.softmax(float(temperatures[role]) * logits + bias[role], -1).mul_(logits)
            means = weighted.sum(1)
            curvature = weighted.mul_(logits).sum() - means.square().sum()
            temperatures[role] += float(((observed - means.sum()) / curvature.clamp(min=1e-6)).clamp(-0.3, 0.3))
    return temperatures


def prior(sampler: Sampler, settings: Settings) -> Floats:
    """What `fit` adds to a logit: a share of the word's frequency, and of its leaning to the role.

    Frequencies are those after subsampling, or pronouns would fit everywhere. An average filler of a role gets 0.
    """
    in_role = log_frequencies(sampler.drawn_counts)
    overall = log_frequencies(sampler.drawn_counts.sum(0, keepdims=True))
    table = settings.frequency_share * overall + settings.role_share * (in_role - overall)
    centred: Floats = table - (np.exp(in_role) * table).sum(1, keepdims=True)
    return centred


def verbs_without(data: Data, settings: Settings) -> dict[str, list[int]]:
    """For the roles that only some verbs take: the verbs for which neither the corpus nor the tables have a filler."""
    verbs, size = np.array(data.train[:, 0, settings.roles.index("verb")]), len(data.words)
    events = np.bincount(verbs[verbs != ABSENT], minlength=size)
    lacking = {}
    for role in sorted({"patient", "recipient", "instrument"} & set(settings.roles)):
        filled = (data.train[:, 0, settings.roles.index(role)] != ABSENT) & (verbs != ABSENT)
        seldom = (np.bincount(verbs[filled], minlength=size) < MIN_ROLE_SHARE * events) & (events >= MIN_VERB_EVENTS)
        listed = typical.verbs_with(role)
        lacking[role] = [verb for verb in data.verbs if seldom[verb] and data.words[verb] not in listed]
    return lacking


def forms(counts: dict[str, int], upos: str) -> dict[str, str]:
    """Inflected form to lemma. A shared form goes to the commoner lemma."""
    lemmas: dict[str, str] = {}
    for lemma in sorted(counts, key=lambda lemma: counts[lemma]):
        if lemma.isalpha():
            found = lemminflect.getAllInflections(lemma, upos) or lemminflect.getAllInflectionsOOV(lemma, upos)
            for form in sorted({form for of_tag in found.values() for form in of_tag} - {lemma}):
                if counts.get(form, 0) < OWN_ENTRY * counts[lemma]:
                    lemmas[form] = lemma
    return lemmas


def write(trainer: Trainer, data: Data, dev: Samples, output: Path, senses: Senses) -> None:
    network, sampler, settings = trainer.network, trainer.sampler, trainer.settings
    bias = log_frequencies(sampler.counts) + network.bias_change.numpy(force=True)
    if settings.learned_bias:
        bias = np.tile(network.w["b_w"].numpy(force=True), (len(bias), 1))
    arrays = network.arrays() | {"bias": bias.astype(np.float16), "prior": prior(sampler, settings).astype(np.float16)}
    arrays["temperature"] = calibrate(trainer, trainer.tensor(bias), dev)
    vocabulary: dict[str, object] = {"words": data.words, "nouns": data.nouns, "verbs": data.verbs}
    vocabulary |= {"plurals": forms(data.noun_counts, "NOUN"), "verb_forms": forms(data.verb_counts, "VERB")}
    record = asdict(settings) | {"events": len(data.train), "inputs": data.checksums}
    vocabulary |= {"adverbs": data.adverbs, "verbs_without": verbs_without(data, settings)}
    if trainer.lessons:
        from rolecast.training.events import vectors

        record["inputs"] = data.checksums | trainer.lessons.sources
        record["pretrained"] = {name: REVISIONS[name] for name in vectors.SOURCES}
    unlisted = sorted({word for word in senses if word.isalpha() and word.islower()} - set(data.words))
    if similar := relatives(senses, unlisted, data.words[: data.nouns], STAND_INS):
        vocabulary["rare"] = list(similar)
        arrays["similar"] = np.array(list(similar.values()), np.min_scalar_type(len(data.words)))
    with models.writing_part(PART, FORMAT, output, record) as folder:
        (folder / "weights.safetensors").write_bytes(save(arrays))
        (folder / "vocabulary.json").write_text(json.dumps(vocabulary, separators=(",", ":")), "utf-8")
