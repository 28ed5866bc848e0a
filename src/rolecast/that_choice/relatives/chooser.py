"""The chooser for relative clauses: the same logistic regression, with features and weights of its own."""

from collections.abc import Sequence

from rolecast.lm.language import Word
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.relatives import features
from rolecast.that_choice.relatives.site import RelativeSite
from rolecast.that_choice.site import Span

PART, FORMAT = "relative", 1


class RelativeChooser(Chooser):
    """Its `verbs` count nouns and their relative clauses. The paper has no chooser for them."""

    clauses, part, format, ablations = "relative clauses", PART, FORMAT, ()
    stored_weights = ("linear",)
    features_of = staticmethod(features.features)

    def p_that(self, words: Sequence[Word], *, noun: int, onset: int, stop: int, subject: Span, lemma: str) -> float:
        """The probability of *that*, against no word, before the restrictive relative clause `words[onset:stop]`.

        `words` are the sentence's forms and Penn tags without the relativizer. `noun` and `lemma` are the head noun's.
        """
        return self.quick(RelativeSite(tuple(words), noun, lemma.lower(), onset, stop, subject))
