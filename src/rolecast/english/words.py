"""Closed classes of English, and the small verb classes whose syntax is a matter of grammar, not preference."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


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
MALE = _words(
    "man boy father dad son brother uncle nephew husband boyfriend king prince lord gentleman guy grandfather "
    "grandson monk waiter groom mr mr. sir"
)
FEMALE = _words(
    "woman girl mother mom mum daughter sister aunt niece wife girlfriend queen princess lady grandmother "
    "granddaughter nun waitress actress bride widow mrs mrs. ms ms. miss"
)
INDEFINITE_PRONOUNS = frozenset(
    a + b for a in ("some", "any", "no", "every") for b in ("thing", "one", "body", "where")
)

PERSON_PRONOUNS = frozenset(word for word in INDEFINITE_PRONOUNS if word.endswith(("one", "body"))) | {"those"}
WH_WORDS = _words("who what which whose where when why how whoever whatever whichever wherever whenever")
DETERMINERS = _words("this that these those some any no every each another either neither which what whose whatever")
PREDETERMINERS = _words("all both half such quite")
PLURAL_WORDS = _words("we they you these those both many few several people police cattle others")
PLURAL_MODIFIERS = _words("these those both many few several numerous various")
NUMBERS = _words(
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety dozen hundred thousand million billion"
)
UNCOUNTED = NUMBERS | _words("percent trillion am pm a.m. p.m. o'clock km kg cm mm ml mg mph ms")
PARTITIVES = _words(
    "lot all some most none any half plenty rest majority percent % more couple bunch number third quarter variety"
)

COORDINATORS = _words("and or but nor yet plus & /") | {"as well as", "rather than"}
FOCUSING = _words("even just only especially particularly right not simply mainly partly also shortly long soon")
FLAT_ADVERBS = _words(
    "hard late near high short direct close deep free pretty just even most first last wide fair right wrong low "
    "sure well early daily likely only clean open straight loud tight"
)
INTENSIFIERS = _words("very too so quite rather extremely fairly pretty more most less")
POSTVERBAL = _words("outside inside home late early fast hard abroad upstairs downstairs outdoors indoors alone")
POSTPOSED = _words("available possible present involved enough alone today tomorrow yesterday tonight online overall")
PARTICLES = _words("up down out off away back over on in around along through apart aside together")
PREPOSITIONS = _words(
    "aboard about above across after against along alongside among around as at before behind below beneath beside "
    "between beyond by despite down during for from in inside into like near of off on onto out outside over past "
    "since through throughout to toward towards under underneath until up upon using via with within without"
)
SETTINGS = _words("with in at on during")
SUBORDINATORS = _words("while whilst when whenever if unless though although once whether because")
BEFORE_INFINITIVE = frozenset({"in order", "so as", "as", "than"})

MODALS = _words("can could may might must shall should will would ought")
PAST_MODALS = {"can": "could", "may": "might", "shall": "should", "will": "would"}
CLIPPED = {"can": "ca", "will": "wo", "am": "are"}  # before n't
NEVER_CONTRACTED = _words("may might shall ought")

BARE_INFINITIVE = _words("let make see hear watch feel notice have")
GERUND = _words(
    "enjoy avoid finish keep mind miss quit stop deny risk practice practise postpone resist dislike recall "
    "suggest recommend imagine involve admit"
)
OBJECT_AS_SUBJECT = BARE_INFINITIVE | _words(
    "want expect believe consider need like love prefer allow ask tell help get cause force order persuade find know "
    "enable permit require urge invite encourage teach advise convince remind warn"
)
ASKING = _words(
    "know wonder ask tell see remember understand explain decide learn show forget find figure discover care "
    "realize notice check recall guess determine idea sure"
)
LINKING = _words("get become remain seem look feel keep leave stay appear sound sit stand lie go come be end")
WEATHER = _words("rain snow hail drizzle sleet thunder")
RAISING = _words("seem appear happen turn tend")
TO_DATIVE = _words("explain donate describe say suggest announce report return introduce deliver mention reveal")
ADDRESSING = _words("ask tell teach pay cost charge wish promise owe feed serve offer deny")  # prefer two objects
SEPARABLE = _words("turn put switch take hand fill let bring try pass plug check pull knock run think flip tip")
USUALLY_PAST = _words("saw found fell felt lay wound ground bore rose bit left")  # though each is a lemma too
APPROXIMATORS = _words("about approximately around nearly almost roughly over") | {"at least", "up to", "more than"}
FOR_DATIVE = _words("buy make cook bake build find get fetch knit pour save order")

DAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = _words("january february march april may june july august september october november december")
TIME_NOUNS = _words("time day night week month year moment minute hour morning afternoon evening weekend")
DATE_WORDS = DAYS | MONTHS | TIME_NOUNS
SENTENCE_ADVERBS = _words(
    "also still always never often already now then probably actually just usually sometimes certainly definitely "
    "however therefore currently perhaps indeed not here there when where why once ever simply generally apparently"
)
HYPHENATED_PREFIXES = _words(  # the treebanks keep these on their word
    "e non re anti co pre pro mid cross post semi over under sub pan multi ex counter mini socio psycho neo inter "
    "intra micro macro un vice super ultra bi tri de uh"
)
