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
USUALLY_PAST = frozenset(
    "saw found fell felt lay wound ground bore rose bit left".split()
)  # though each is a lemma too
