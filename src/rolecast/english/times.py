"""Days, months and other words of time."""

DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
MONTHS = frozenset("january february march april may june july august september october november december".split())
TIME_NOUNS = frozenset("time day night week month year moment minute hour morning afternoon evening weekend".split())
DATE_WORDS = DAYS | MONTHS | TIME_NOUNS
NEAR_DAYS = frozenset("yesterday today tonight tomorrow".split())
