"""Which class a noun mostly has. WordNet gives the choices, and the corpus how often each is meant."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from rolecast.formats.wordnet import Sense

# A sense has the first class that names one of its hypernyms.
CLASSES = {
    "person": "person.1",
    "animal": "animal.1",
    "vehicle": "vehicle.1 public_transport.1",
    "clothing": "clothing.1 footwear.2 jewelry.1",
    "furniture": "furniture.1",
    "food": "food.1 food.2",
    "place": "building.1 room.1 housing.1 establishment.4 facility.1 building_complex.1 area.5 road.1 workplace.1 "
    "geographical_area.1 geological_formation.1 body_of_water.1 land.4 forest.1 stadium.1 porch.1 shelter.1 path.2",
    "tool": "implement.1 tableware.1 weapon.1 cord.1 rope.1 piece_of_cloth.1 fastener.2 medical_instrument.1 "
    "optical_instrument.1",
    "device": "device.1 weaponry.1 appliance.2 equipment.1",
    "container": "container.1",
    "text": "writing.2 publication.1 document.1 musical_composition.1 print_media.1 show.3",
    "artifact": "artifact.1",
    "body": "body_part.1 body_covering.1 body_substance.1",
    "plant": "plant.2 plant_part.1",
    "substance": "substance.1 substance.7 solid.1",
    "object": "natural_object.1",
    "group": "social_group.1 people.1",
    "time": "time_period.1",
    "event": "social_event.1 military_action.1 journey.1 natural_phenomenon.1",
    "abstract": "",
}
_THINGS = "vehicle clothing furniture food tool device container artifact plant substance object".split()
SUITS = {  # the classes that can have each role
    "agent": ["person", "animal"],
    "patient": [*_THINGS, "person", "animal", "place", "text", "event", "abstract"],
    "recipient": ["person"],
    "instrument": ["tool", "device", "container", "artifact", "substance"],
    "location": ["place"],
    "time": ["time", "event"],
}
_NAMES = list(CLASSES)
_PRIOR = 8.0  # WordNet's own shares count as this many uses
_ROUNDS = 20


def class_of(sense: Sense) -> str:
    return next((name for name, roots in CLASSES.items() if sense.ancestors.intersection(roots.split())), "abstract")


def shares(
    senses: Mapping[str, Sequence[Sense]], contexts: Mapping[tuple[str, str], int]
) -> dict[str, dict[str, float]]:
    """Each noun's share of uses by class, by expectation maximization: "on the table" is like "on the desk"."""
    rows, columns = {word: row for row, word in enumerate(senses)}, dict[str, int]()
    prior = np.zeros((len(rows), len(_NAMES)))
    for word, of_word in senses.items():
        for sense in of_word:
            prior[rows[word], _NAMES.index(class_of(sense))] += sense.count + 2 / sense.rank
    prior /= prior.sum(1, keepdims=True)
    links = [(rows[w], columns.setdefault(c, len(columns)), n) for (w, c), n in contexts.items() if w in rows]
    noun, context, times = np.array(links, np.int64).reshape(-1, 3).T
    shared = np.bincount(context)[context] >= 5  # a context of few nouns would only confirm their own guesses
    noun, context, weight = noun[shared], context[shared], np.sqrt(times[shared])
    by_noun, by_context = (
        sparse.csr_array((weight, (index, np.arange(len(index)))), (size, len(index)))
        for index, size in ((noun, len(rows)), (context, len(columns)))
    )
    mixture, meant = prior, prior[noun]
    for _ in range(_ROUNDS):
        seen = by_context @ meant
        usual = (seen.sum(0) + 1) / (seen.sum() + len(_NAMES))
        # How much likelier the class is in this context than elsewhere, by the other nouns seen there.
        others = np.maximum(seen[context] - meant * weight[:, None], 0) + 5 * usual
        meant = mixture[noun] * others / usual
        meant /= meant.sum(1, keepdims=True)
        mixture = by_noun @ meant + _PRIOR * prior
        mixture /= mixture.sum(1, keepdims=True)
    return {word: dict(zip(_NAMES, mixture[row].tolist(), strict=True)) for word, row in rows.items()}
