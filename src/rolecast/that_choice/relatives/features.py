"""The relative chooser's features. A name begins with its group."""

import math

from rolecast.lm.language import LanguageModels, symbols
from rolecast.that_choice.features import bin_of, style
from rolecast.that_choice.predictors import clause_predictors
from rolecast.that_choice.relatives.predictors import phrase_start, predictors
from rolecast.that_choice.site import FINITE, Site
from rolecast.that_choice.verbs import Verbs


def features(site: Site, lms: LanguageModels, verbs: Verbs) -> dict[str, float]:
    """Real values are scaled to a spread of about 1. `verbs` holds the counts of nouns."""
    head, clause = predictors(site, verbs), clause_predictors(site, lms)

    def word(index: int) -> str:
        return symbols(site.words[index])[1] if 0 <= index < len(site.words) else "|"

    def tag(index: int) -> str:
        return site.words[index][1] if 0 <= index < len(site.words) else "|"

    noun, onset, stop, lemma, first = site.verb, site.onset, site.stop, site.lemma, phrase_start(site)
    subject, determiner, gap = clause["subject_form"], head["determiner"], bin_of(len(site.gap))
    subject_head = site.head(site.subject) if site.subject else onset
    after = site.subject[1] if site.subject else onset
    tensed = next((index for index in range(after, stop) if tag(index) in FINITE), after)
    verb = tensed  # the last of "would not have wanted"
    for index in range(tensed + 1, stop):
        if not tag(index).startswith(("VB", "RB")):
            break
        verb = index if tag(index).startswith("VB") else verb
    names = [
        "bias:",
        f"noun:lemma {lemma}",
        f"noun:form {word(noun)}",
        f"noun:tag {tag(noun)} {determiner}",
        f"noun:lemma+determiner {lemma} {word(first) if first < noun else ''}",
        f"noun:lemma+subject {lemma} {subject}",
        f"noun:words {word(noun - 1)} {word(noun)}",
        f"phrase:determiner {determiner} {head['unique']}",
        f"phrase:first {word(first)}",
        f"phrase:modifier {word(noun - 1)}",
        f"phrase:tags {tag(noun - 2)} {tag(noun - 1)} {tag(noun)}",
        f"phrase:length {bin_of(noun - first)}",
        f"phrase:determiner+subject {determiner} {subject}",
        f"matrix:word {word(first - 1)}",
        f"matrix:words {word(first - 2)} {word(first - 1)}",
        f"matrix:tag {tag(first - 1)} {determiner}",
        f"matrix:tags {tag(first - 2)} {tag(first - 1)}",
        f"matrix:word+lemma {word(first - 1)} {lemma}",
        f"position:noun {bin_of(noun)}",
        f"gap:length {gap}",
        f"gap:tags {' '.join(tag for _, tag in site.gap[-3:])}",
        f"gap:first {word(noun + 1) if gap else ''}",
        f"gap:length+subject {min(gap, 2)} {subject}",
        f"subject:form {subject}",
        f"subject:head {word(subject_head)}",
        f"subject:length {bin_of(clause['subject_length'])}",
        f"onset:word {word(onset)}",
        f"onset:words {word(onset)} {word(onset + 1)}",
        f"onset:tags {tag(onset)} {tag(onset + 1)}",
        f"onset:before subject {bin_of(clause['before_subject'])}",
        f"misread:tags {tag(onset - 1)} {tag(onset)}",
        f"verb:tensed {word(tensed)}",
        f"verb:main {word(verb)}",
        f"verb:main+lemma {word(verb)} {lemma}",
        f"verb:tags {tag(tensed)} {tag(verb)} {bin_of(verb - tensed)}",
        f"verb:before {tag(tensed - 1)} {tag(tensed + 1)}",
        f"verb:next {word(verb + 1) if verb + 1 < stop else '|'}",
        f"verb:next tag {tag(verb + 1) if verb + 1 < stop else '|'}",
        f"length:clause {bin_of(stop - onset)}",
        f"length:last {tag(stop - 1)}",
        f"length:verbs {min(sum(tag in FINITE for _, tag in site.words[onset:stop]), 3)}",
        f"length:rest {bin_of(len(site.words) - stop)} {tag(stop)}",
        f"style:last {word(len(site.words) - 1)}",
    ]
    return {
        **dict.fromkeys(names, 1.0),
        **style(site),
        "noun:frequency": head["noun_frequency"] - 2,
        "noun:information": head["information"] / 2 - 2.5,
        "subject:frequency": clause["subject_frequency"] - 3,
        "subject:log length": math.log1p(clause["subject_length"]) - 1,
        "length:log clause": math.log(stop - onset) - 1.5,
        "length:log sentence": math.log(len(site.words)) - 3,
        "gap:log length": math.log1p(len(site.gap)),
    }
