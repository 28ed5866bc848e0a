"""Words of conversation that are no part of a sentence, and the contexts in which they are."""

FILLERS = frozenset("uh uhh uhm um umm ummm er erm eh ah hm hmm mm mmm".split())
DISCOURSE_MARKERS = (("you", "know"), ("i", "mean"))
# After these, "you know" and "I mean" are a subject and its verb: "as you know", "what I mean".
BEFORE_LITERAL_MARKER = frozenset(
    "as if what how who that which whom all do did does don't didn't let lets letting think thought guess hope sure "
    "know suppose bet believe assume glad now than people anyone someone anything everything".split()
)
DOUBLED_IN_GRAMMAR = frozenset("had do very really so no bye".split())  # "she had had it", "I do do it"
# After these, a doubled pronoun is an object and then a subject: "I told you you were late".
TELLING = frozenset(
    "tell tells told telling assure assures assured promise promises promised bet warn warns warned remind reminds "
    "reminded show shows showed shown guarantee convince convinced inform informed give gave given to".split()
)
# No demonstrative stands before these, so "that that" before one is a repetition: "I know that that he left".
NEVER_AFTER_DEMONSTRATIVE = frozenset(
    "i you he she it we they there this that these those the a an my your his her its our their if when some "
    "somebody someone everybody everyone nobody people".split()
)
# Where something is said: in "argued in its report the plan had failed", the phrase is the verb's.
OCCASIONS_OF_SAYING = frozenset(
    "report statement letter interview speech email memo note review essay article paper filing ruling testimony "
    "announcement briefing conference".split()
)
NEEDING_A_LISTENER = frozenset("tell assure reassure convince persuade inform notify remind".split())
# These stand before a colon as a speaker's name does, and name none.
HEADINGS = frozenset(
    "note notes nb example warning caution tip hint step figure table title author date subject from to re ps todo "
    "abstract keywords background aim aims methods results conclusion conclusions summary source chapter".split()
)
