"""Determiners, quantifiers and number words, and what they do to a noun's number."""

from rolecast.english.times import CLOCK_WORDS

DETERMINERS = frozenset(
    "this that these those some any no every each another either neither which what whose whatever".split()
)
PREDETERMINERS = frozenset("all both half such quite".split())
PLURAL_WORDS = frozenset("we they you these those both many few several people police cattle others".split())
PLURAL_MODIFIERS = frozenset("these those both many few several numerous various".split())
NUMBERS = frozenset(
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety dozen hundred thousand "
    "million billion".split()
)
UNCOUNTED = NUMBERS | frozenset("percent trillion".split()) | CLOCK_WORDS
PARTITIVES = frozenset(
    "lot all some most none any half plenty rest majority percent % more couple bunch number third "
    "quarter variety".split()
)
APPROXIMATORS = frozenset("about approximately around nearly almost roughly over".split()) | {
    "at least",
    "up to",
    "more than",
}
DEMONSTRATIVES = frozenset("this that these those".split())
SINGLING_OUT = frozenset("only first last next same".split())  # as a superlative does: "the only book I read"
ARTICLES = {"the": "def", "a": "indef", "an": "indef"}
PLURAL_DEMONSTRATIVES = {"this": "these", "that": "those"}
ORDINALS = frozenset("first second third fourth fifth sixth seventh eighth ninth tenth last next".split())
CORRELATIVES = frozenset("both either neither".split()) | {"not only"}
# Writers give these a singular or a plural verb.
EITHER_NUMBER = frozenset("staff data media all none majority".split())
# Between "a" and a plural: "a few days".
AFTER_A = frozenset("few couple many great good lot little".split())
# With "of", the next noun is the participant: in "a lot of owls" it is the owls.
QUANTITY_HEADS = frozenset(
    "lot some many most all one each both none several few any plenty much couple dozen hundred thousand million "
    "kind sort".split()
)
