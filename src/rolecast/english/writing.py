"""How English is written down: the abbreviations and run-together words that decide where words and sentences end."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Abbreviations, without their full stop. Those of the first kind lead on to something, so they never end a sentence.
LEADING_ABBREVIATIONS = _words(
    "Mr Mrs Ms Messrs Dr Drs Prof Rev Fr Hon Pres Gov Sen Rep Gen Capt Col Lt Sgt Maj Cpl Cmdr Adm Supt Insp Mme Mlle "
    "Mt Ft approx cf viz vs v e.g i.e E.g I.e"
)
OTHER_ABBREVIATIONS = _words(
    "St Ave Blvd Rd Jr Sr Inc Ltd Corp Co Bros Dept Univ Ph.D etc al esp incl Jan Feb Apr Aug Sep Sept Oct Nov Dec "
    "Calif Fla Ariz Conn Colo Minn Mich Tenn"
)
# These are abbreviations only before a number: "No. 5", but "I said no."
NUMBERING_ABBREVIATIONS = _words(
    "no nos vol vols fig figs eq eqs eqn tab ref refs p pp ch chap op art sec sect para ca c b d est ex exp apt ste rm "
    "ext tel mar jun jul"
)
LETTERED_NOUNS = _words(  # a capital letter after these is a label, as in "vitamin C", and nobody's initial
    "vitamin hepatitis plan type grade class group option appendix figure table section part list condition model "
    "version point room block gate letter size"
)
SENTENCE_OPENERS = _words(  # capitalised, these hardly ever go on a name
    "The A An He She It They We You This These Those There In When If But However Then His Her Their Our My What"
)
QUOTING_VERBS = _words("said says asked asks cried replied exclaimed demanded inquired shouted")
NEVER_LAST = _words("the a an of and or nor than my your their our its")  # a line that ends in one goes on

CLITICS = _words("s m re ve ll d")  # after an apostrophe
NEGATED_AUXILIARIES = _words("do does did is are was were has have had could would should ca wo ai")  # before "nt"
# Words that the treebanks count as two.
RUN_TOGETHER = {
    "cannot": "can",
    "gonna": "gon",
    "wanna": "wan",
    "gotta": "got",
    "outta": "out",
    "im": "i",
    "ive": "i",
    "thats": "that",
    "whats": "what",
    "theres": "there",
    "youre": "you",
    "theyre": "they",
}
UNITS = _words("am pm km cm mm kg mg ml lb lbs oz ft mph hr hrs min mins gb mb")  # parted from a number before them
