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
