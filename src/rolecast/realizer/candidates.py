"""A form's candidates: the search's best orders, each with and without every optional *that*."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from rolecast.core.form import LogicalForm
from rolecast.formats.files import StrPath
from rolecast.lm.language import Word
from rolecast.ranking.linear import Candidate
from rolecast.ranking.perceptron import Features
from rolecast.realizer import contractions, features, orthography
from rolecast.realizer.chart import Chart, Settings
from rolecast.realizer.grammar import Grammar
from rolecast.realizer.graph import Vertex, walk
from rolecast.realizer.layout import Layout
from rolecast.realizer.syntax import phrases, tree
from rolecast.realizer.syntax.relative import RELATIVE_THAT
from rolecast.realizer.word_facts import Lexicon
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.paper import THAT

THAT_MODES = ("auto", "always", "never")
MAX_WORDINGS = 2
LESS_USUAL = {"dative": -3.0, "stranded": -3.0}  # natural logarithms of the odds; the ranker can overcome them
MAX_SITES = 3  # weighed by the ranker in all their combinations; the chooser settles any others


@dataclass
class Realized(Candidate):
    that: dict[str, bool] = field(default_factory=dict)  # by the variable of each complement or relative clause
    fallback: bool = False
    layout: Layout = field(default_factory=Layout)


def candidates(
    form: LogicalForm,
    grammar: Grammar,
    chooser: Chooser,
    that: str = "auto",
    settings: Settings | None = None,
    order: Sequence[str] = (),
) -> list[Realized]:
    """Never empty, and no two alike. `order` is as for `tree.build`."""
    found: dict[tuple[str, ...], Realized] = {}
    wordings = [(form, 0.0)]
    for worded, log_prior in wordings:
        root = tree.build(worded, grammar.lexicon, order)
        phrase = phrases.build(root, grammar.lexicon)
        chart = Chart(grammar.network, chooser.lms, grammar.lexicon, settings or Settings())
        layouts = [Layout.of(phrase, item) for item in chart.search(phrase)]
        for layout in layouts:
            layout.log_probability += log_prior
            for words, counts, said in _with_that(layout, grammar.lexicon, chooser, that):
                realized = Realized(words, counts, said, chart.crowded or "fallback" in root.flags, layout)
                found.setdefault(realized.forms, realized)
        if worded is form and not order:
            wordings += _other_wordings(form, root)
    return list(found.values())


def _other_wordings(form: LogicalForm, root: Vertex) -> list[tuple[LogicalForm, float]]:
    """The form with the less usual dative or place of a preposition, one at a time, for the ranker to weigh."""
    choices = [(v.variable, choice) for v in walk(root) for choice in v.open_choices if v.variable in form.nodes]
    others = []
    for variable, choice in choices[:MAX_WORDINGS]:
        node = replace(form.nodes[variable], features=(*form.nodes[variable].features, choice))
        others.append((replace(form, nodes={**form.nodes, variable: node}), LESS_USUAL[choice[0]]))
    return others


def _with_that(
    layout: Layout, lexicon: Lexicon, chooser: Chooser, that: str
) -> Iterator[tuple[list[Word], Features, dict[str, bool]]]:
    """The words, the features and the choices, for each way of saying or dropping the optional *that*s."""
    sites = dict(layout.sites())
    settled = {clause: site.required for clause, site in sites.items() if not site.optional}
    settled |= {clause: False for clause, site in sites.items() if site.words[site.onset - 1][1] == "WRB"}  # "how that"
    chances = {clause: chooser.quick(site) for clause, site in sites.items() if clause not in settled}
    chances |= _relative_chances(layout, chooser.model)
    syntactic = features.syntactic(layout)
    for choices in _choices(chances, that) if chances else [{}]:
        counts = Counter(syntactic) if chances else syntactic
        for clause, has_that in choices.items():
            counts.update(features.of_choice(has_that, chances[clause]))
            counts.update(features.of_site(sites[clause], has_that, chooser.lms) if clause in sites else {})
        choices |= settled
        said = {clause.variable: has_that for clause, has_that in choices.items()}
        yield _words(layout, choices, lexicon), counts, said


def _relative_chances(layout: Layout, model: StrPath | None) -> Iterator[tuple[Vertex, float]]:
    for clause, noun, subject in layout.relative_sites():
        from rolecast.that_choice.relatives.chooser import RelativeChooser  # most sentences do without it

        (onset, _, stop), head = layout.spans[clause], layout.spans[noun].head
        p_that = RelativeChooser.load(model).p_that
        yield clause, p_that(layout.words, noun=head, onset=onset, stop=stop, subject=subject, lemma=noun.word)


def _choices(chances: dict[Vertex, float], that: str) -> Iterator[dict[Vertex, bool]]:
    unsure = sorted(chances, key=lambda clause: abs(chances[clause] - 0.5))[:MAX_SITES]
    options = [
        [that == "always"] if that != "auto" else [False, True] if clause in unsure else [p_that > 0.5]
        for clause, p_that in chances.items()
    ]
    return (dict(zip(chances, choices, strict=True)) for choices in product(*options))


def _words(layout: Layout, choices: dict[Vertex, bool], lexicon: Lexicon) -> list[tuple[str, str]]:
    words = list(layout.words)
    contractions.contract(words, layout)
    for vertex, span in layout.spans.items():
        if "quote" in vertex.features and "finite" in vertex.first().flags and "conj" not in vertex.features:
            first = next(index for index in range(span.start, span.stop) if words[index][1] not in ("``", "-LRB-"))
            words[first] = orthography.capital(words[first])
    for clause in sorted(filter(choices.get, choices), key=lambda clause: -layout.spans[clause].start):
        words.insert(layout.spans[clause].start, RELATIVE_THAT if "relative site" in clause.flags else THAT)
    return orthography.polish(words, lexicon)
