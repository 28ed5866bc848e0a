"""Every construction, with its share of the sentences. Each function's docstring is an example."""

from collections.abc import Callable

from rolecast.training.reader.generated.constructions import (
    arguments,
    extraction,
    garden_paths,
    that_clauses,
    word_classes,
)
from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.words import Phrase

WEIGHTS: dict[Callable[[Grammar], Phrase], int] = {
    arguments.transitive: 12,
    arguments.intransitive: 3,
    arguments.passive: 6,
    arguments.particle: 3,
    arguments.double_object: 14,
    arguments.compound_object: 4,
    arguments.prepositional_dative: 8,
    arguments.dative_passive: 6,
    arguments.instrument: 8,
    arguments.place_and_time: 6,
    arguments.subject_control: 5,
    arguments.object_control: 5,
    arguments.raising: 2,
    arguments.coordinated_participants: 4,
    arguments.shared_object: 4,
    arguments.shared_subject: 3,
    extraction.subject_relative: 6,
    extraction.object_relative: 10,
    extraction.zero_relative: 6,
    extraction.oblique_relative: 4,
    extraction.whose_relative: 2,
    extraction.reduced_relative: 12,
    extraction.reduced_dative: 8,
    extraction.unreduced_relative: 3,
    extraction.main_verb: 5,
    extraction.cleft: 6,
    extraction.pseudo_cleft: 3,
    extraction.question: 6,
    extraction.embedded_question: 6,
    extraction.long_distance: 5,
    garden_paths.object_or_subject: 9,
    garden_paths.subordinate_object: 4,
    garden_paths.object_or_clause: 5,
    garden_paths.clause_verb_object: 2,
    garden_paths.complement_or_relative: 3,
    garden_paths.coordinated_clauses: 4,
    that_clauses.noun_complement: 9,
    that_clauses.clausal_subject: 5,
    word_classes.imperative: 6,
    word_classes.noun_like_verb: 4,
    word_classes.noun_like_subject: 2,
    word_classes.headline: 5,
    word_classes.contraction: 4,
}
