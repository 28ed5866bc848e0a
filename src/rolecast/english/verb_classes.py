"""The small classes of verbs whose syntax is a matter of grammar, not preference."""

BARE_INFINITIVE = frozenset("let make see hear watch feel notice have".split())
GERUND = frozenset(
    "enjoy avoid finish keep mind miss quit stop deny risk practice practise postpone resist dislike recall "
    "suggest recommend imagine involve admit".split()
)
OBJECT_AS_SUBJECT = BARE_INFINITIVE | frozenset(
    "want expect believe consider need like love prefer allow ask tell help get cause force order persuade find know "
    "enable permit require urge invite encourage teach advise convince remind warn".split()
)
ASKING = frozenset(
    "know wonder ask tell see remember understand explain decide learn show forget find figure discover care "
    "realize notice check recall guess determine idea sure".split()
)
LINKING = frozenset(
    "get become remain seem look feel keep leave stay appear sound sit stand lie go come be end".split()
)
WEATHER = frozenset("rain snow hail drizzle sleet thunder".split())
RAISING = frozenset("seem appear happen turn tend".split())
TO_DATIVE = frozenset(
    "explain donate describe say suggest announce report return introduce deliver mention reveal".split()
)
ADDRESSING = frozenset(
    "ask tell teach pay cost charge wish promise owe feed serve offer deny".split()
)  # prefer two objects
FOR_DATIVE = frozenset("buy make cook bake build find get fetch knit pour save order".split())
SEPARABLE = frozenset(
    "turn put switch take hand fill let bring try pass plug check pull knock run think flip tip".split()
)
# Each is a verb of its own too.
USUALLY_PAST = frozenset("saw found fell felt lay wound ground bore rose bit left".split())
# As the past of lie and fall, these take no object.
LEMMA_WITH_OBJECT = frozenset("lay fell".split())
# As common in their own right as in the past of wind and bear.
OFTEN_LEMMA = frozenset("wound bore".split())
# "Give her it" or "give it to her".
ALTERNATING = frozenset("give send hand lend offer sell show bring pass throw mail award grant toss".split())
# "Help (to) clean".
OPTIONAL_TO = frozenset("help go come dare".split())
# In "the time it took to cook", the noun belongs to the first verb.
NO_GAP_BELOW = frozenset("be spend take".split())
# "Tastes good".
DESCRIBING = frozenset("become seem appear look sound taste smell remain stay".split())
# With the same subject twice, these take an infinitive: "promised to pay".
SUBJECT_CONTROL = frozenset(
    "promise hope expect decide agree vow swear threaten claim learn forget remember pretend".split()
)
