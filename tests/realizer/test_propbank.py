import pytest

from rolecast.core.errors import InputError
from rolecast.realizer.api import say

BOY, BOOK, GIRL = "(b / boy :det def)", "(k / book :det indef)", "(l / girl :det def)"


@pytest.mark.parametrize(
    ("form", "sentence"),
    [
        (f"(w / want-01 :ARG0 {BOY} :ARG1 (g / go-02 :ARG0 b))", "The boy wants to go."),
        (f"(g / give.01 :tense past :Arg0 {BOY} :Arg1 {BOOK} :Arg2 {GIRL})", "The boy gave the girl a book."),
        (f"(x / buy-01 :ARG0 {BOY} :ARG1 {BOOK} :ARG2 {GIRL})", "The boy buys a book from the girl."),
        (f"(x / arrive-01 :tense past :ARG1 {BOY})", "The boy arrived."),
        (f"(x / depend-01 :ARG0 {BOY} :ARG1 {GIRL})", "The boy depends on the girl."),
        (
            f'(x / put-01 :ARG0 {BOY} :ARG1 {BOOK} :ARG2 (t / bed :det def :prep "under"))',
            "The boy puts a book under the bed.",
        ),
        (f"(x / write-01 :tense past :ARG1 {BOOK})", "A book was written."),
        ("(x / open-01 :tense past :ARG1 (d / door :det def))", "The door opened."),
        (f"(x / think-01 :tense past :ARG0 {BOY} :ARG1 (w / win-01 :ARG0 {GIRL}))", "The boy thought the girl won."),
        (
            f"(x / persuade-01 :ARG0 {BOY} :ARG1 {GIRL} :ARG2 (s / sing-01 :ARG0 l))",
            "The boy persuades the girl to sing.",
        ),
        (f"(x / promise-01 :ARG0 {BOY} :ARG2 (p / pay-01 :ARG0 b))", "The boy promises to pay."),
        (f"(x / send-01 :ARG1 {BOOK} :ARG2 {GIRL})", "A book is sent to the girl."),
        (f"(x / give-up-07 :tense past :ARG0 {BOY} :ARG1 (i / it))", "The boy gave it up."),
        (
            f"(x / sleep-01 :polarity - :ARG0 {BOY} :ARGM-LOC (t / garden :det def))",
            "The boy does not sleep in the garden.",
        ),
        ("(x / sleep-01 :ARG0 (b / boy :det def :ARG0-of (s / sing-01)))", "The boy who sings sleeps."),
        (f'(x / read-01 :ARG0 {BOY} :ARG1 "Moby Dick")', "The boy reads Moby Dick."),
        ("(x / fear :subj (w / we) :obj (c / covid-19))", "We fear covid-19."),
    ],
)
def test_senses_and_roles(form, sentence):
    assert say(form, that="never")[0].text == sentence


def test_the_papers_kind_of_form():
    form = """<lf><node id="h" pred="have.03" tense="pres"><rel name="Arg0"><node id="s" pred="she"/></rel>
      <rel name="Arg1"><node id="p" pred="plan" num="sg"><rel name="Det"><node id="a" pred="a"/></rel>
        <rel name="GenRel"><node id="w" pred="want.01" tense="pres"><rel name="Arg0"><node idref="s"/></rel>
          <rel name="Arg1"><node id="m" pred="make.03"><rel name="Arg0"><node idref="s"/></rel>
            <rel name="Arg1"><node idref="p"/></rel></node></rel></node></rel></node></rel></node></lf>"""
    assert say(form)[0].text.replace("that ", "") == "She has a plan she wants to make."


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (
            f"(x / sleep-01 :ARG0 {BOY} :location (t / tent))",
            "AMR's :location is not supported; write :mod with a :prep",
        ),
        ("(x / boy :quant 3)", "AMR's :quant is not supported"),
        ("(x / see-01 :ARG0 (a / amr-unknown))", "AMR's amr-unknown is not supported"),
        (f"(x / have-org-role-91 :ARG0 {BOY})", "special frame have-org-role-91"),
        (f"(x / eat-01 :ARG0 {BOY} :ARG4 {GIRL})", "how eat-01 says its :ARG4; give that node a :prep"),
        ("(x / eat-01 :ARG0 z)", "undefined variable 'z'"),
    ],
)
def test_what_is_not_supported_is_named(form, message):
    with pytest.raises(InputError, match=message):
        say(form)
