"""What the beginning or ending of a word tells of it."""

import re

# Of abstract nouns.
ABSTRACT_ENDINGS = ("ness", "ity", "tion", "sion", "ence", "ance", "ism", "ncy", "ude", "asy", "thy")
# Of verbs: to "reheat" is a way to heat, but to "unclog" is no way to clog.
MEANING_KEEPING_PREFIXES = ("re", "pre", "over", "under", "mis", "co")
# The likely Penn Treebank tag of an unknown word.
SUFFIX_TAGS = (
    ("ly", "RB"),
    *((suffix, "JJ") for suffix in ("ous", "ful", "ive", "able", "ish", "less", "ic", "al", "ed")),
)
# What follows an apostrophe that stands for lost letters, and opens no quotation.
ELISION = re.compile(r"(?:em|tis|twas|til|cause|bout|n|s|\d\ds?)\b", re.IGNORECASE)  # 'em, the '90s
