"""Words, reference and the constructions that a form can ask for."""

# ruff: noqa: E501
import pytest

from rolecast.core.errors import InputError
from rolecast.realizer.api import say


def text(form, **options):
    (result,) = say(form, **options)
    return result.text


def cases(table):
    """Lines of "sentence | form"."""
    rows = [tuple(line.strip().split(" | ")) for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("sentence", "form"), rows, ids=[sentence for sentence, _ in rows])


@pytest.mark.parametrize(
    "pair",
    "aircraft:aircraft moose:moose Factory:Factories Child:Children Woman:Women Kennedy:Kennedys congressman:congressmen "
    "human:humans sister-in-law:sisters-in-law attorney_general:attorneys_general major_general:major_generals "
    "pair_of_tongs:pairs_of_tongs cup_of_tea:cups_of_tea passer-by:passers-by cover-up:cover-ups coefficient:coefficients "
    "jack-in-the-box:jack-in-the-boxes court_martial:courts_martial ice_cream:ice_creams".split(),
)
def test_plurals(pair):
    one, many = pair.split(":")
    form = f"(s / see :tense past :subj (w / we) :obj (x / {one} :num pl :det def))"
    assert text(form) == f"We saw the {many.replace('_', ' ')}."


@cases(r"""
    She has sublet it. | (v / sublet :aspect perfect :subj (s / she) :obj (i / it))
    It weighs 2.5 pounds. | (w / weigh :subj (i / it) :obj (p / pound :mod (n / 2.5)))
    It weighs 1 pound. | (w / weigh :subj (i / it) :obj (p / pound :mod (n / 1)))
    It weighs twenty-one pounds. | (w / weigh :subj (i / it) :obj (p / pound :mod (n / twenty-one)))
    It uses 5 kW. | (w / use :subj (i / it) :obj (p / kW :mod (n / 5)))
    It reached 20°C. | (w / reach :tense past :subj (i / it) :obj (p / °C :mod (n / 20)))
    It costs €30. | (w / cost :subj (i / it) :obj (p / € :mod (n / 30)))
    The Beatles sing. | (s / sing :subj (b / Beatles :det def))
    Three big old red wooden boxes fell. | (f / fall :tense past :subj (b / box :mod (a / wooden) :mod (c / red) :mod (d / old) :mod (e / big) :mod (g / three)))
    The first such discovery matters. | (m / matter :subj (d / discovery :det def :mod (s / such) :mod (f / first)))
    He lied. | (l / lie :tense past :inflected "lied" :subj (h / he))
""")
def test_words(sentence, form):
    assert text(form) == sentence


@cases("""
    The dog chased the cat and the cat bit the dog. | (a / and :tense past :op1 (c / chase :subj (d / dog :det def) :obj (k / cat :det def)) :op2 (b / bite :subj k :obj d))
    Mary told Sue Sue lost. | (t / tell :tense past :subj (m / Mary) :iobj (s / Sue) :comp (l / lose :tense past :subj s))
    Mary told John he lost. | (t / tell :tense past :subj (m / Mary) :iobj (s / John) :comp (l / lose :tense past :subj s))
    Sue told John she lost. | (t / tell :tense past :subj (m / Sue :pronoun she) :iobj (s / John) :comp (l / lose :tense past :subj m))
    The dog knew it saw a cat. | (k / know :tense past :subj (d / dog :det def) :comp (s / see :tense past :subj d :obj (c / cat :det indef)))
    The man gave the boy the boy's hat. | (g / give :tense past :subj (m / man :det def) :iobj (b / boy :det def) :obj (h / hat :poss b))
    The old man told a young man the young man won. | (t / tell :tense past :subj (a / man :det def :mod (o / old)) :iobj (b / man :det indef :mod (y / young)) :comp (w / win :tense past :subj b))
    The cats told the dogs the dogs won. | (t / tell :tense past :subj (a / cat :det def :num pl) :iobj (b / dog :det def :num pl) :comp (w / win :tense past :subj b))
    Every boy thinks he won. | (t / think :subj (b / boy :mod (e / every)) :comp (w / win :tense past :subj b))
""")
def test_a_pronoun_only_where_nothing_else_could_be_meant(sentence, form):
    assert text(form, that="never").replace(",", "") == sentence


def test_a_mention_that_cannot_be_made_clear_is_flagged():
    (result,) = say(
        "(t / tell :subj (a / man :det indef) :iobj (b / man :det indef) :comp (w / win :tense past :subj b))"
    )
    assert not result.faithful


@cases("""
    Wasn't it John who left? | (l / leave :tense past :mood question :subj (j / John :clefted + :polarity -))
    I think it was Mary who won. | (t / think :subj (i / I) :comp (w / win :tense past :subj (m / Mary :clefted +)))
    I am late, aren't I? | (b / be :mood tag :subj (i / I) :pred (l / late))
    The dogs never barked, did they? | (b / bark :tense past :mood tag :subj (d / dog :num pl :det def) :mod (n / never))
    There is a cat, isn't there? | (b / be :mood tag :subj (c / cat :det indef))
    Let's go, shall we? | (g / go :mood imperative :subj (w / we) :parallel (s / shall :tense present :mood question :ellipsis predicate :subj (x / we)))
    They demanded that she not be told. | (d / demand :tense past :subj (t / they) :comp (x / tell :mood subjunctive :polarity - :voice passive :obj (s / she)))
    I wish he were here. | (w / wish :subj (i / I) :comp (b / be :mood subjunctive :tense past :subj (h / he) :pred (x / here)))
    Mary can swim but John cannot. | (b / but :modal "can" :op1 (s / swim :subj (m / Mary)) :op2 (t / swim :polarity - :ellipsis predicate :subj (j / John)))
    Mary ate it and so did John. | (a / and :tense past :op1 (e / eat :subj (m / Mary) :obj (i / it)) :op2 (f / eat :ellipsis predicate :inversion auxiliary :subj (j / John) :obj i :mod (s / so)))
    She wants to. | (w / want :subj (s / she) :comp (g / go :subj s :ellipsis predicate))
    Under no circumstances will we go. | (g / go :tense future :subj (w / we) :mod (c / circumstance :num pl :prep "under" :fronted + :mod (n / no)))
    On the table lay a book. | (l / lie :tense past :inversion verb :subj (b / book :det indef) :mod (t / table :prep "on" :det def))
    Had I not known I would have come. | (c / come :modal "would" :aspect perfect :subj (i / I) :mod (k / know :conj "if" :tense past :aspect perfect :polarity - :inversion auxiliary :fronted + :subj i))
    I resent his leaving. | (r / resent :subj (i / I) :obj (l / leave :nonfinite participle :poss (h / he)))
    I remember him leaving. | (r / remember :subj (i / I) :comp (l / leave :nonfinite participle :subj (h / he)))
    We waited for him to leave. | (w / wait :tense past :subj (x / we) :comp (l / leave :subj (h / he)))
    We left the meeting having ended. | (l / leave :tense past :subj (w / we) :mod (e / end :aspect perfect :fronted - :subj (m / meeting :det def)))
    I don't think she's here. | (t / think :polarity - :contracted + :subj (i / I) :comp (b / be :tense present :subj (s / she) :pred (h / here)))
    I'm not late. | (b / be :polarity - :contracted + :subj (i / I) :pred (l / late))
    She has a car. | (h / have :contracted + :subj (s / she) :obj (c / car :det indef))
    Can he not swim? | (s / swim :mood question :modal "can" :polarity - :contracted - :subj (h / he))
    To whom did she give it? | (g / give :mood question :tense past :stranded - :subj (s / she) :obj (i / it) :iobj (w / who))
    Who did she give the book to? | (g / give :mood question :tense past :subj (s / she) :obj (i / book :det def) :iobj (w / who))
    She gave John a book. | (g / give :tense past :dative double :subj (s / she) :obj (b / book :det indef) :mod (j / John :prep "to"))
    She did not really try. | (t / try :tense past :polarity - :subj (s / she) :mod (r / really :scope inside))
    She really did not try. | (t / try :tense past :polarity - :subj (s / she) :mod (r / really :scope outside))
""")
def test_constructions(sentence, form):
    assert text(form, that="never").replace(",", "") == sentence.replace(",", "")


@pytest.mark.parametrize(
    ("form", "other"),
    [
        ("(g / give :subj (s / she) :iobj (j / John) :obj (b / book :det indef))", "She gives a book to John."),
        ('(s / speak :mood question :subj (y / you) :mod (w / who :prep "to"))', "To whom do you speak?"),
    ],
)
def test_unasked_the_ranker_weighs_both_wordings(form, other):
    assert other in [alternative.text for alternative in say(form, n=10)[0].alternatives]


def test_a_locale_decides_lists_and_leaves_years_labels_and_quotations():
    form = """(s / see :subj (w / we) :obj (a / and :op1 (x / cat :mod (n / 12000)) :op2 (r / room :appos (m / 12345))
       :op3 (q / "54321")) :mod (y / 1999 :prep "in" :fronted -))"""
    assert text(form, locale="en_US") == "We see 12,000 cats, room 12345, and 54321 in 1999."
    assert text(form, locale="en_GB") == "We see 12,000 cats, room 12345 and 54321 in 1999."


@pytest.mark.parametrize(
    ("locale", "message"), [("fr_FR", "one of English"), ("../x", "unknown locale"), ("", "unknown")]
)
def test_bad_locales(locale, message):
    with pytest.raises(InputError, match=message):
        say("(r / rain)", locale=locale)
