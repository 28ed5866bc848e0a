"""Lists for a language model to continue. A few examples show the relation, and the last lacks a word."""

from dataclasses import dataclass

SMALL, LARGE = "HuggingFaceTB/SmolLM2-360M", "HuggingFaceTB/SmolLM2-1.7B"
MEANINGS = "sentence-transformers/all-mpnet-base-v2"  # stands in where they lack a word
PARAPHRASES = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Prompt:
    """Given a word in one role, which word fills another? A field names the form of the given word."""

    given: str
    asked: str
    text: str
    form: str = "NN"  # of the answer
    teacher: str = SMALL
    weight: float = 1.0


_DOES = "Who or what typically does this?\ngallop: horse\nprescribe: doctor\nerupt: volcano\nshoplift: teenager\n"
_DOES += "legislate: parliament\n{VB}:"
_DOING = "Actions and who commonly does them\nbarking - dog\nvaccinating - nurse\nsmuggling - criminal\n"
_DOING += "crawling - baby\nploughing - farmer\n{VBG} -"
_DOERS = "dog - barking\nnurse - vaccinating\ncriminal - smuggling\nbaby - crawling\nfarmer - ploughing\n"
_DONE_BY = "It was ridden by the jockey. She was bitten by the dog. They were misled by the salesman. "
_DONE_BY += "It was flooded by the river. He was {VBN} by the"
_DONE = "a paroled prisoner, a sheared sheep, a weaned baby, a repealed law, a demoted officer, a {VBN}"
_OBJECTS = "Verbs and their typical objects\nknead the dough\nbabysit the child\nparole the prisoner\nrepeal the law\n"
_OBJECTS += "saddle the horse\n{VB} the"
_UNDERGOES = "Who or what is typically affected?\nkneaded: dough\nparoled: prisoner\nrepealed: law\nbabysat: child\n"
_UNDERGOES += "saddled: horse\n{VBN}:"
_WHERE = "Where do people typically do this?\nsunbathe: beach\nknead: bakery\ntestify: court\nsnore: bedroom\n"
_WHERE += "hike: forest\n{VB}:"
_FOUND = "Where is each found?\nsailor: ship\npillow: bedroom\ndentist: clinic\ncamel: desert\n{NN}:"
_WHEN = "When is each most typical?\nsnowman: winter\nburglar: night\ntoast: breakfast\nbride: wedding\n{NN}:"

PROMPTS = [
    Prompt("verb", "agent", _DOES),
    Prompt("verb", "agent", _DOING),
    Prompt("verb", "patient", _OBJECTS, weight=1.5),
    Prompt("verb", "patient", _UNDERGOES, weight=0.7),
    Prompt("verb", "patient", "They {VBD} the", weight=0.7),
    Prompt(
        "verb",
        "instrument",
        "You row with an oar. You moisten with a sponge. You calculate with a computer. You {VB} with a",
    ),
    Prompt(
        "verb",
        "instrument",
        "What is used to do this?\nwhisk: fork\nrow: oar\nmoisten: sponge\nweld: torch\ncalculate: computer\n{VB}:",
    ),
    Prompt("verb", "location", _WHERE),
    Prompt("verb", "time", "When do people typically do this?\nsnore: night\nski: winter\ntoast: wedding\n{VB}:"),
    Prompt(
        "agent",
        "verb",
        "On the whole, horses gallop, doctors prescribe, volcanoes erupt, burglars steal, parliaments legislate, {NNS}",
        "VB",
        weight=1.5,
    ),
    Prompt("agent", "verb", "Who commonly does what\n" + _DOERS + "{NN} -", "VBG"),
    Prompt(
        "patient",
        "verb",
        "What is typically done to each?\ndough: kneaded\nprisoner: released\nlaw: repealed\nchild: scolded\n"
        "horse: saddled\n{NN}:",
        "VBN",
        weight=0.5,
    ),
    Prompt(
        "instrument",
        "verb",
        "What is each used for?\noar: rowing\nsponge: wiping\ncomputer: calculating\nladle: serving\n{NN}:",
        "VBG",
    ),
    Prompt(
        "location",
        "verb",
        "What do people do there?\nbeach: sunbathe\ncourt: testify\nforest: hike\nbakery: bake\n{NN}:",
        "VB",
    ),
    Prompt("agent", "instrument", "Who uses what\nsailor: rope\ndentist: drill\nbaby: rattle\nreferee: whistle\n{NN}:"),
    Prompt(
        "instrument", "agent", "Who uses each?\nrope: sailor\ndrill: dentist\nrattle: baby\nwhistle: referee\n{NN}:"
    ),
    Prompt("agent", "location", _FOUND),
    Prompt("patient", "location", _FOUND),
    Prompt(
        "agent",
        "patient",
        "Whom or what does each deal with?\nshepherd: sheep\nflorist: bouquet\nnanny: toddler\nowl: mouse\n"
        "locksmith: door\n{NN}:",
        weight=0.4,  # it runs both ways between people, and would blur who does what to whom
    ),
    Prompt(
        "patient",
        "instrument",
        "What tool is used on it?\nsoup: ladle\nfloor: mop\nbolt: spanner\nhorse: whip\n{NN}:",
    ),
    Prompt("agent", "time", _WHEN),
    Prompt(
        "agent",
        "recipient",
        "Whom does each serve?\nnanny: toddler\nporter: traveller\ntutor: pupil\ngroom: horse\n"
        "solicitor: client\n{NN}:",
    ),
    Prompt("verb", "agent", _DONE_BY, teacher=LARGE, weight=2.0),
    Prompt("verb", "patient", _OBJECTS, teacher=LARGE, weight=2.0),
    Prompt("verb", "patient", _DONE, teacher=LARGE, weight=2.0),
    Prompt("verb", "agent", _DOING, teacher=LARGE, weight=2.0),
    Prompt("verb", "patient", "They {VBD} the", teacher=LARGE, weight=2.0),
    Prompt("verb", "location", _WHERE, teacher=LARGE, weight=2.0),
]
