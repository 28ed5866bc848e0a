import re

from rolecast.core.roles import ROLES
from rolecast.events import typical


def test_the_tables_hold_only_roles_lemmas_and_ratings():
    lists = [
        (given, word, role, words) for (given, word), own in typical.fillers().items() for role, words in own.items()
    ]
    assert all({given, role} <= set(ROLES) and given != role for given, _, role, _ in lists)
    assert all(len(set(words)) == len(words) for *_, words in lists)
    assert all({"verb", "agent"} <= set(event) <= set(ROLES) for event in typical.events())
    ratings = typical.ratings()
    assert {rating.value for rating in ratings} == set(range(1, 8))
    words = {word for own in typical.uses().values() for word in own} | {rating.noun for rating in ratings}
    assert [word for word in words if not re.fullmatch("[a-z]+([ -][a-z]+)*", word)] == []
    assert not words & {"bitch", "bastard", "whore", "negro"}


def test_contrasts_and_paraphrases_are_well_formed_and_their_splits_apart():
    contrasts = {split: typical.contrasts(split) for split in ("train", "dev", "test")}
    for slot in (slot for own in contrasts.values() for slot in own):
        assert "verb" in slot.event
        assert slot.role in set(ROLES) - set(slot.event)
        assert not set(slot.right) & set(slot.wrong)
    train, dev, test = ({frozenset(slot.event.values()) for slot in own} for own in contrasts.values())
    assert dev
    assert test
    assert not train & (dev | test)
    assert all(len(groups) > 1 and min(map(len, groups)) > 1 for groups in typical.paraphrases("train"))
