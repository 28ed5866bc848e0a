import pytest

from rolecast.ccg.drawing import term
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.parser import parse
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.formats import hlds, xslt

HLDS = '<transform file="convert-to-hlds.xsl"/>'
STYLESHEET = """<xsl:transform version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:exsl="http://exslt.org/common"
extension-element-prefixes="exsl">{}
<xsl:template match="@*|node()"><xsl:copy><xsl:apply-templates select="@*|node()"/></xsl:copy></xsl:template>
</xsl:transform>"""
RENAME = """<xsl:template match="@pred[. = 'K']"><xsl:attribute name="pred">Kim</xsl:attribute></xsl:template>"""


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("lexicon.xml", "</family>", "</famly>", r"lexicon.xml, line \d+: malformed XML"),
        ("grammar.xml", "morph.xml", "gone.xml", "gone.xml: No such file"),
        ("grammar.xml", "morph.xml", "rules.xml", "expected <morph>, not <rules>"),
        ("grammar.xml", '<rules file="rules.xml"/>', "", "exactly one <rules>"),
        ("grammar.xml", "<lexicon ", '<lexicon openlex="true" ', "openlex is not supported"),
        ("grammar.xml", "<tokenizer ", '<tokenizer classname="my.Splitter" ', "my.Splitter is not supported"),
        ("grammar.xml", "add-chunks", "mine", "mine.xsl is neither a file"),
        ("morph.xml", "@sg @one", "@sg @dual", "morph.xml, line 3: the word 'cook' uses the undefined macro @dual"),
        ("morph.xml", 'word="cook"', 'word="cook" excluded="Mass"', "undefined family or entry Mass"),
        ("morph.xml", "<morph", '<!DOCTYPE morph [<!ENTITY a "b">]><morph', "entities are not expanded"),
        ("rules.xml", "<application", "<wrapping/><application", "<wrapping> is not supported in <rules>"),
        ("rules.xml", 'dir="forward"', 'dir="up"', "one of forward backward, not 'up'"),
        ("types.xml", 'parents="clause"', 'parents="claws"', "undefined parent claws"),
        ("types.xml", '<type name="clause"', '<type name="clause" parents="fin"', "their own ancestors"),
        ("lexicon.xml", 'mode="^"', 'mode="%"', "mode of <slash>"),
        ("lexicon.xml", '<slash dir="/" mode="^"/>', "", "<atomcat> is out of place"),
        ("lexicon.xml", 'id="1"', 'id="one"', "id must be a whole number"),
    ],
)
def test_a_bad_grammar_is_refused_by_name(edited, file, old, new, message):
    with pytest.raises(InputError, match=message):
        Grammar(edited(file, old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('closed="true"', 'close="true"', "<family> has no attribute close,"),
        ('inheritsFrom="1"', 'inheritsFrom="9"', "undefined id 9"),
        ('<atomcat type="n"><fs id="2"/>', '<atomcat type="n"><fs id="2"/><lf/>', "not at the end"),
    ],
)
def test_what_has_no_effect_is_reported(edited, old, new, message):
    with pytest.warns(RolecastWarning, match=message):
        Grammar(edited("lexicon.xml", old, new))


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("morph.xml", 'word="served"', 'word="served" excluded="Dative.to"'),
        ("morph.xml", 'word="served"', 'word="served" excluded="to"'),
        ("lexicon.xml", '<entry name="to"', '<entry name="to" active="false"'),
        ("lexicon.xml", '<entry name="to"', '<entry name="to" stem="hand"'),
    ],
)
def test_an_entry_can_be_withheld(edited, file, old, new):
    grammar = Grammar(edited(file, old, new))
    assert parse(grammar, "Kim served her pears .") and not parse(grammar, "Kim served pears to her .")


def test_a_member_gives_its_predicate(edited, sentences):
    grammar = Grammar(edited("lexicon.xml", 'stem="smile"', 'stem="smile" pred="grin"'))
    form = parse(grammar, "Kim smiled")[0].form
    assert (form[0].pred, sentences(grammar, form)) == ("grin", {"Kim smiled"})
    form[0].pred = "smile"
    with pytest.raises(InputError, match="predicate 'smile'"):
        sentences(grammar, form)


def test_standard_transforms_undo_each_other(make):
    into = "derive-features treeify-lists convert-to-hlds add-chunks"
    lists = {"LF-from-XML": into, "LF-to-XML": "raise-nodes convert-to-graph simplify-lists drop-features"}
    files = {
        tag: "".join(f'<transform file="../{name}.xsl"/>' for name in names.split()) for tag, names in lists.items()
    }
    grammar = make("p a", main="".join(f"<{tag}>{inner}</{tag}>" for tag, inner in files.items()))
    items = '<node id="b" pred="b" info="th"/><node id="c" pred="c" kon="+"/>'
    (form,) = hlds.loads(f'<node id="a" pred="and" mood="dcl"><rel name="List">{items}</rel></node>')
    inner = grammar.read_form(form)
    assert term(inner) == (
        "@a(and ^ <mood>dcl ^ <info>rh ^ <owner>s ^ <kon>- ^ <First>(b_el:struct ^ elem"
        " ^ <Item>(b ^ b ^ <info>th ^ <owner>h ^ <kon>-) ^ <Next>(c_el:struct ^ elem"
        " ^ <Item>(c ^ c ^ <kon>+ ^ <info>rh ^ <owner>s) ^ <EqL>c_el_EqL:struct)) ^ <Last>c_el_EqL:struct)"
    )
    assert [node.id for node in hlds.walk(inner) if node.chunk] == ["b_el", "c_el"]
    assert grammar.write_form(inner) == (form, True)


@pytest.mark.parametrize("name", ["mine.xsl", "raise-nodes.xsl"])
def test_a_grammars_own_transform_runs(edited, sentences, name):
    folder = edited("grammar.xml", HLDS, f'<transform file="{name}"/>{HLDS}')
    (folder / name).write_text(STYLESHEET.format(RENAME))
    assert sentences(Grammar(folder), '<node id="k" pred="K"/>') == {"Kim"}


@pytest.mark.parametrize(
    "body",
    [
        '<xsl:include href="{file}"/>',
        """<xsl:template match="node"><xsl:copy-of select="document('{file}')"/></xsl:template>""",
        '<xsl:template match="node"><exsl:document href="{file}"><a/></exsl:document></xsl:template>',
        '<xsl:template match="node"><xsl:apply-templates select="."/></xsl:template>',
    ],
)
def test_a_transform_has_no_files_and_cannot_loop(edited, sentences, body):
    folder = edited("grammar.xml", HLDS, '<transform file="mine.xsl"/>')
    (other := folder / "other.xsl").write_text(STYLESHEET.format(RENAME))
    (folder / "mine.xsl").write_text(STYLESHEET.format(body.format(file=other.as_uri())))
    with pytest.raises(InputError, match=r"mine\.xsl: the transform can't run"):
        sentences(Grammar(folder), '<node id="k" pred="K"/>')
    assert other.read_text() == STYLESHEET.format(RENAME)


def test_a_transform_that_would_run_for_years_is_stopped(edited, sentences, monkeypatch):
    monkeypatch.setattr(xslt, "TIME_LIMIT", 0.2)
    folder = edited("grammar.xml", HLDS, '<transform file="mine.xsl"/>')
    search = "//*[count(" * 40 + "*" + ")]" * 40
    body = f'<xsl:template match="node"><xsl:value-of select="count({search})"/></xsl:template>'
    (folder / "mine.xsl").write_text(STYLESHEET.format(body))
    with pytest.raises(InputError, match=r"mine\.xsl: .* past the limit of 0.2 s"):
        sentences(Grammar(folder), '<node id="k" pred="K"/>')
