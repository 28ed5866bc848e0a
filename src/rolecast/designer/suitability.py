"""Which nouns may stand in a role at all, and which events are unfit to show to participants."""

import numpy as np

from rolecast.designer.pool import Mask, Pool
from rolecast.designer.wording import Event
from rolecast.english.sensitive import DEADLY_VERBS, INTIMATE_VERBS, VIOLENT_VERBS
from rolecast.english.verb_frames import DONE_IN_A_VESSEL, DONE_ON_A_MACHINE
from rolecast.english.verb_patterns import DONE_TO_MEAT

SETTINGS = ("place", "event", "time")  # the kinds of noun that say where or when
_DANGEROUS = ("blade", "heavy tool", "weapon", "heavy machine", "hob", "appliance", "fastener", "rod", "preparation")


def suited(pool: Pool, verb: str, role: str) -> Mask:
    """The nouns of a sort that can have the role. Only a thing that is acted on may be other than an everyday noun."""
    everyday: Mask = pool.classes != ""
    if role == "patient":
        return everyday | ~np.isin(pool.kinds, ("person", "group"))
    if role == "instrument":
        prepositions = ["with", *["in"] * (verb in DONE_IN_A_VESSEL), *["on"] * (verb in DONE_ON_A_MACHINE)]
        return everyday & np.isin(pool.prepositions, prepositions) & ~np.isin(pool.kinds, SETTINGS)
    if role == "location":
        return everyday & np.isin(pool.kinds, "place")
    if role == "time":
        return everyday & np.isin(pool.prepositions, "during")
    animate: Mask = everyday & (pool.animacy == "animate")
    return animate


def is_unfit(pool: Pool, event: Event, is_odd: bool = False) -> bool:
    """Whether the event may distress a reader. `is_odd` says that one of its words was chosen not to belong."""
    sorts = {role: pool.sort(word) for role, word in event.items() if role != "verb"}
    classes = {role: sort.noun_class for role, sort in sorts.items()}
    verb, victim = event["verb"].split()[0], classes.get("patient")
    if "child" in classes.values() and (verb in INTIMATE_VERBS or (is_odd and victim == "child")):
        return True
    if is_odd and classes.get("agent") == "child" and victim in (*_DANGEROUS, "drink", "medicine"):
        return True
    if verb in DEADLY_VERBS | DONE_TO_MEAT and victim is not None and sorts["patient"].kind in ("person", "group"):
        return True
    if verb in VIOLENT_VERBS and victim in ("child", "pet"):
        return True
    if is_odd and verb in VIOLENT_VERBS and victim in ("livestock", "beast", "bird", "critter"):
        return True
    is_alive = victim is not None and (sorts["patient"].animacy == "animate" or sorts["patient"].kind == "body")
    return is_odd and is_alive and classes.get("instrument") in (*_DANGEROUS, "stationery", "utensil")
