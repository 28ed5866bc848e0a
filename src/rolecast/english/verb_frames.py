"""What some verbs need around them to make a whole sentence."""

from rolecast.english.verb_classes import FOR_DATIVE

# "gave the child the toy" or "gave the toy to the child": the verbs that allow both, with the preposition of the second
DATIVE_ALTERNATION = dict.fromkeys(
    "give hand pass send mail email fax post ship forward lend loan rent lease sell pay repay offer promise owe award "
    "grant assign allot issue serve feed show teach tell read write quote sing throw toss kick roll slide slip fling "
    "flip pitch bring take wire text leave deal bequeath".split(),
    "to",
) | dict.fromkeys(
    [*FOR_DATIVE, *"book brew carve draw fix fry grill mix paint pick prepare reserve roast sew weave win".split()],
    "for",
)
NEEDS_A_PLACE = frozenset("put place lay set insert position stow stash deposit stick tuck".split())  # "put it there"

# With a clause
NEEDS_A_HEARER = frozenset("tell remind inform notify assure reassure convince persuade warn advise teach".split())
NEEDS_THAT = frozenset("ask order urge require command beg direct instruct prefer intend".split())
CLAUSE_MODALS = dict.fromkeys(  # these speak of what is still to happen
    "promise predict expect hope vow pledge forecast foresee guarantee anticipate warn wish pray bet".split(), "would"
) | dict.fromkeys("decide demand recommend request propose advise".split(), "should")

# With an instrument: one fries in a pan and types on a laptop, but hits with either
DONE_IN_A_VESSEL = frozenset(
    "bake blend boil brew carry chill collect cook cool deliver dissolve dry freeze fry gather heat hide keep melt mix "
    "pack poach reheat rinse roast saute serve simmer soak steam stew store thaw toast transport warm wash".split()
)
DONE_ON_A_MACHINE = frozenset(
    "accompany bake boil broadcast call compose cook design draft edit fry grill heat perform play practice print read "
    "rehearse roast simmer toast type warm watch write".split()
)
