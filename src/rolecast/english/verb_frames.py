"""What some verbs need around them to make a whole sentence."""

from rolecast.english.speech import NEEDING_A_LISTENER
from rolecast.english.verb_classes import FOR_DATIVE, USUALLY_PAST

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
NEEDS_A_HEARER = NEEDING_A_LISTENER | {"warn", "advise", "teach"}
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
# Whatever follows these verbs' "to" receives something, though their PropBank frames don't say so.
TO_RECIPIENT = frozenset(
    "address communicate demonstrate describe entrust explain feed give_up introduce lend offer owe pass_on pay "
    "point_out promise read recommend report sell toss".split()
)
# A noun phrase may follow these, but it can't become the subject of a passive.
NO_PASSIVE = frozenset(
    "be have get become cost weigh resemble last lack fit suit go come stand lie seem feel look".split()
)
# In a list of verbs, these are no past tenses of other verbs.
BASE_FORM_IN_A_LIST = USUALLY_PAST - {"felt", "rose", "bit", "left"}
