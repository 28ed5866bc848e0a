"""The reader takes sentences literally, however they are built or typed."""

from pathlib import Path

import pytest

import rolecast
from rolecast.evaluation import constructions
from rolecast.reader.reader import Reader


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("The tailor who the mayor thanked locked the shop.", "thank agent=mayor patient=tailor; lock agent=tailor"),
        ("The pupil handed the prize lost it.", "hand recipient=pupil patient=prize; lose agent=pupil"),
        ("The witness questioned by the judge told a lie.", "question agent=judge patient=witness; tell agent=witness"),
        ("While the band practised the song annoyed the cook.", "practise !any=song; annoy ARG0=song"),
        ("The aunt sent the letter the nephew.", "send recipient=letter patient=nephew"),
        ("The coach gave the runner to the medal.", "give patient=runner recipient=medal"),
        ("The tenant promised the owner to leave.", "leave any=tenant !any=owner"),
        ("The plate broke the cook.", "break agent=plate patient=cook"),
        ("She packed socks, maps and gravel.", "pack patient=sock patient=map patient=gravel"),
        ("The porter greeted the singer in the hall.", "greet location=hall"),
        ("The boy rinsed, dried and stacked the plates.", "rinse patient=plate; dry patient=plate; stack agent=boy"),
        ("Which cat do you think scratched the girl?", "scratch agent=cat patient=girl"),
        ("It was the clerk that the lawyer blamed.", "blame agent=lawyer patient=clerk"),
        ("The fact that she resigned annoys us.", "resign agent=she !any=fact; annoy ARG0=fact"),
        ("The fact that the witness mentioned was new.", "mention agent=witness patient=fact"),
        ("The rumour that he denied worries them.", "deny agent=he patient=rumour"),
        ("The fact that she mentioned annoys us.", "mention agent=she patient=fact"),
        ("The vegetables farmers grow in winter taste sweeter.", "grow agent=farmer patient=vegetable"),
        ("The soldiers warned about the mines advanced slowly.", "warn recipient=soldier; advance agent=soldier"),
        ("The clerk accused the manager of stealing the stamps.", "steal agent=manager patient=stamp"),
        ("The violin is easy for beginners to damage.", "damage agent=beginner patient=violin"),
        ("While the band played the bride and the groom cut the cake.", "cut agent=bride agent=groom"),
        ("The poor farm the hills.", "farm agent=poor patient=hill"),
        ("The chef sliced the onions and the apprentice the peppers.", "slice patient=onion !any=apprentice"),
        ("A man arrived who nobody recognized.", "recognize agent=nobody patient=man"),
        ("The smith hammered the metal flat.", "hammer patient=metal"),
        ("The good news is the train leaves at six.", "leave any=train; be ARG2=leave"),
        pytest.param(
            "By whom was the letter written?",
            "write agent=whom patient=letter",
            marks=pytest.mark.xfail(reason="read like 'to whom'; the card says so"),
        ),
        ("I realized with sadness that he had left.", "realize manner=sadness patient=leave; leave !any=sadness"),
        ("The panel argued in its report the policy had failed.", "argue location=report patient=fail"),
        ("It shocked the vicar that the organist gambled.", "shock ARG0=gamble patient=vicar; gamble !any=vicar"),
        ("The longer we waited, the colder the soup got.", "get patient=soup ARG2=cold ARGM-ADV=wait"),
        ("Anyone know a good dentist?", "know agent=anyone patient=dentist"),
        ("Chased by a goose, the postman dropped the parcel.", "chase agent=goose patient=postman"),
        ("The soup is hard to stir.", "stir patient=soup"),
        ("The members elected him treasurer.", "elect patient=he ARG2=treasurer"),
        ("The baker kneaded and the boy shaped the dough.", "knead patient=dough; shape agent=boy patient=dough"),
        ("The dean sent the student who the tutor praised a medal.", "send recipient=student; praise patient=student"),
        ("The referee frowned at the striker handed a card.", "hand recipient=striker patient=card"),
        ("The guide told the tourists where to eat.", "eat agent=tourist location=where"),
        ("Up the stairs crept a burglar.", "creep agent=burglar"),
        ("Governor to sign tax bill", "sign agent=governor patient=bill"),
        ("That he failed the test upset his aunt.", "fail any=he any=test; upset ARG0=fail patient=aunt"),
        ("Water the roses.", "water patient=rose"),
        ("Airline Cuts Fares", "cut agent=airline patient=fare"),
        ("DON'T FEED THE DUCKS.", "feed ARGM-NEG=not patient=duck"),
        ("She didn´t sign the form.", "sign agent=she ARGM-NEG=not"),
        ("The gar\xaddener wa-\ntered the ﬂowers.[3]", "water agent=gardener patient=flower"),
    ],
)
def test_each_verb_gets_its_participants(text, right):
    assert constructions.is_right(right, [event for sentence in rolecast.read(text) for event in sentence.events])


def test_most_of_the_dev_constructions_are_right():
    table = Path(__file__).parents[2] / "data" / "reader" / "constructions-dev.tsv"
    assert constructions.evaluate(Reader.load(), table).scores["right"].iloc[-1] >= 90


@pytest.mark.parametrize(
    ("text", "form", "lemma"),
    [
        ("The geese crossed the road.", "geese", "goose"),
        ("She swept up the leaves.", "leaves", "leaf"),
        ("The dog lay on the rug all night.", "lay", "lie"),
        ("She's sold her bike.", "'s", "have"),
        ("She's selling her bike.", "'s", "be"),
        ("He'd gone home.", "'d", "have"),
        ("He'd go home.", "'d", "would"),
        ("I'd better go.", "'d", "have"),
        ("We'd better hurry.", "'d", "have"),
        ("Where'd she park it?", "'d", "do"),
        ("What's she want?", "'s", "do"),
        ("They blogged about it.", "blogged", "blog"),
    ],
)
def test_lemmas(text, form, lemma):
    assert [token.lemma for token in rolecast.read(text)[0].tokens if token.form == form] == [lemma]


def test_each_conjunct_has_its_own_phrase():
    (event,) = rolecast.read("The farmer and his son sold old apples and pears.")[0].events
    assert [p.text for p in event.participants] == ["The farmer", "his son", "old apples", "pears"]


def test_only_common_words_have_a_fit():
    (sentence,) = rolecast.read("However, Maria could not say in 1990 that the cook was a thief.")
    assert [p.text for event in sentence.events for p in event.participants if p.fit is not None] == [
        "the cook",
        "a thief",
    ]


def test_a_typing_error_is_not_known():
    (event,) = rolecast.read("The baker sliced the brxad.")[0].events
    assert [p.known for p in event.participants] == [True, False]


def test_lines_makes_each_line_one_sentence():
    lines = ["It rained. We left", "and then", "Nobody came."]
    assert [s.text for s in rolecast.read("\n".join(lines), lines=True)] == lines
