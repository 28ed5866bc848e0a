"""Pronouns and question words, and the nouns whose sex decides a pronoun."""

# subject, object, determiner, independent possessive, reflexive
PRONOUNS = {
    "I": ("I", "me", "my", "mine", "myself"),
    "you": ("you", "you", "your", "yours", "yourself"),
    "he": ("he", "him", "his", "his", "himself"),
    "she": ("she", "her", "her", "hers", "herself"),
    "it": ("it", "it", "its", "its", "itself"),
    "we": ("we", "us", "our", "ours", "ourselves"),
    "they": ("they", "them", "their", "theirs", "themselves"),
    "who": ("who", "who", "whose", "whose", "themselves"),
}
PRONOUN_LEMMAS = {form: lemma for lemma, forms in PRONOUNS.items() for form in forms[:3]} | {"i": "I", "whom": "who"}
PLURAL_PRONOUNS = {"I": "we", "he": "they", "she": "they", "it": "they"}
MALE = frozenset(
    "man boy father dad son brother uncle nephew husband boyfriend king prince lord gentleman guy grandfather "
    "grandson monk waiter groom mr mr. sir".split()
)
FEMALE = frozenset(
    "woman girl mother mom mum daughter sister aunt niece wife girlfriend queen princess lady grandmother "
    "granddaughter nun waitress actress bride widow mrs mrs. ms ms. miss".split()
)
INDEFINITE_PRONOUNS = frozenset(
    a + b for a in ("some", "any", "no", "every") for b in ("thing", "one", "body", "where")
)
PERSON_PRONOUNS = frozenset(word for word in INDEFINITE_PRONOUNS if word.endswith(("one", "body"))) | {"those"}
WH_WORDS = frozenset("who what which whose where when why how whoever whatever whichever wherever whenever".split())
RELATIVE_PRONOUNS = frozenset("that which who whose".split())
# A second mention of "every boy" has to be a pronoun: "the boy" would be someone else.
BINDERS = frozenset("every each no any whoever who nobody".split())
# Unlike "it" and "they", these stand for people.
HUMAN_PRONOUNS = frozenset("i you he she we".split())
# These can be a subject, but no object.
NEVER_OBJECTS = frozenset("i we he she they there".split())
