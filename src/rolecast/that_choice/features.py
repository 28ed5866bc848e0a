"""The default chooser's features. A name begins with its group, by which a prediction is explained."""

import math
from itertools import pairwise

from rolecast.english.pronouns import PRONOUN_LEMMAS
from rolecast.lm.language import LanguageModels, Word, symbols
from rolecast.that_choice.paper import onset_scores
from rolecast.that_choice.predictors import plain, predictors
from rolecast.that_choice.site import FINITE, Site
from rolecast.that_choice.verbs import Verbs

BEFORE, AFTER = 30, 30  # words that count towards style, before the verb and from the onset


def bin_of(count: int) -> int:
    """0, 1, 2, 3, 4-5, 6-8, 9-12, 13-18, ..."""
    return count if count < 4 else 1 + int(math.log(count, 1.5))


def group(name: str) -> str:
    return name.partition(":")[0]


def _near(site: Site) -> tuple[tuple[Word, ...], tuple[Word, ...]]:
    return site.words[max(site.verb - BEFORE, 0) : site.verb], site.words[site.onset : site.onset + AFTER]


def style(site: Site) -> dict[str, float]:
    """The words round a clause, which hint at the genre."""
    near = [one for part in _near(site) for one in part]
    result = dict.fromkeys([f"style:has {symbols(one)[1]}" for one in near], 2 / math.sqrt(len(near) + 3))
    result["style:word length"] = sum(min(len(form), 15) for form, _ in near) / len(near) - 4
    return result


def informality(site: Site) -> tuple[bool, bool, bool]:
    """Whether the clause is in quoted speech; has "I", "we" or "you" near it; and has a contraction near it."""
    before, after = ([tag for _, tag in part] for part in _near(site))
    quoted = before.count("``") > before.count("''") or ("''" in after and "``" not in before + after)
    forms = [symbols(one)[0] for part in _near(site) for one in part if one[1] != "POS"]
    personal = any(PRONOUN_LEMMAS.get(form) in ("I", "we", "you") for form in forms)
    return quoted, personal, any(form == "n't" or (form[0] == "'" and form[1:].isalpha()) for form in forms)


def features(site: Site, lms: LanguageModels, verbs: Verbs) -> dict[str, float]:
    """Real values are scaled to a spread of about 1."""
    found = predictors(site, lms, verbs)

    def word(index: int) -> str:
        return symbols(site.words[index])[1] if 0 <= index < len(site.words) else "|"

    def tag(index: int) -> str:
        return site.words[index][1] if 0 <= index < len(site.words) else "|"

    verb, onset, lemma = site.verb, site.onset, site.lemma
    form, subject, matrix = plain(site, verb), found["subject_form"], found["matrix_subject"]
    speaker = word(site.head(site.matrix_subject)) if site.matrix_subject else "|"
    head = site.head(site.subject) if site.subject else onset
    after = site.subject[1] if site.subject else onset
    tensed = next((index for index in range(after, site.stop) if tag(index) in FINITE), after)
    gap, length = bin_of(len(site.gap)), bin_of(site.stop - onset)
    gap_tags = " ".join(tag for _, tag in site.gap[-3:])
    inner = [tag for _, tag in site.words[onset : site.stop]]
    signs, size = informality(site), bin_of(len(site.words))
    informal, proper = sum(signs), sum(tag.startswith("NNP") for part in _near(site) for _, tag in part)
    names = [
        "bias:",
        f"verb:lemma {lemma}",
        f"verb:form {form} {tag(verb)}",
        f"verb:tag {tag(verb)} {found['passive']}",
        f"verb:construction {site.construction}",
        f"verb:lemma+informal {lemma} {informal}",
        f"verb:lemma+quoted {lemma} {tag(verb)} {signs[0]}",
        f"verb:lemma+names {lemma} {min(proper, 3)}",
        f"verb:lemma+sentence {lemma} {size}",
        f"matrix:subject {matrix}",
        f"matrix:head {speaker}",
        f"matrix:head+form {speaker} {form}",
        f"matrix:subject+lemma {matrix} {lemma}",
        f"matrix:subject+tag {matrix} {tag(verb)}",
        f"matrix:length {bin_of(site.matrix_subject[1] - site.matrix_subject[0]) if site.matrix_subject else 0}",
        f"matrix:word {word(verb - 1)}",
        f"matrix:words {word(verb - 2)} {word(verb - 1)}",
        f"matrix:word+form {word(verb - 1)} {form}",
        f"matrix:words+form {word(verb - 2)} {word(verb - 1)} {form}",
        f"matrix:tags {tag(verb - 1)} {tag(verb)}",
        f"matrix:more tags {tag(verb - 2)} {tag(verb - 1)} {tag(verb)}",
        f"matrix:negated {found['negated']} {lemma}",
        f"matrix:tags+lemma {tag(verb - 1)} {tag(verb)} {lemma}",
        f"position:verb {bin_of(verb)}",
        f"position:verb+lemma {min(bin_of(verb), 5)} {lemma}",
        f"position:before subject {word(site.matrix_subject[0] - 1) if site.matrix_subject else ''}",
        f"gap:length {gap}",
        f"gap:length+lemma {min(gap, 3)} {lemma}",
        f"gap:tags {gap_tags}",
        f"gap:last {word(onset - 1) if gap else ''}",
        f"gap:length+subject {min(gap, 3)} {subject}",
        f"gap:length+informal {min(gap, 2)} {informal}",
        f"grammar:{site.required} {site.impossible}",
        f"subject:form {subject}",
        f"subject:head {word(head)}",
        f"subject:length {bin_of(found['subject_length'])}",
        f"subject:form+lemma {subject} {lemma}",
        f"subject:form+matrix {subject} {matrix}",
        f"subject:same {found['same_subject']} {matrix}",
        f"subject:next {tag(head + 1)}",
        f"onset:word {word(onset)}",
        f"onset:words {word(onset)} {word(onset + 1)}",
        f"onset:second {word(onset + 1)}",
        f"onset:tag {tag(onset)}",
        f"onset:tags {tag(onset)} {tag(onset + 1)}",
        f"onset:more tags {tag(onset)} {tag(onset + 1)} {tag(onset + 2)}",
        f"onset:word+lemma {word(onset)} {lemma}",
        f"onset:before subject {bin_of(found['before_subject'])}",
        f"onset:tensed {word(tensed)}",
        f"onset:tenses {tag(verb)} {tag(tensed)}",
        f"onset:after tensed {tag(tensed)} {tag(tensed + 1)}",
        f"onset:word+tag {word(onset)} {tag(onset + 1)}",
        f"onset:tag+form {tag(onset)} {form}",
        f"onset:tag+informal {tag(onset)} {informal}",
        f"onset:tag+length {tag(onset)} {length}",
        f"misread:{found['ambiguous']} {round(found['as_object']) if found['ambiguous'] else ''}",
        f"length:clause {length}",
        f"length:verbs {min(sum(tag in FINITE for tag in inner), 4)}",
        f"length:rest {bin_of(len(site.words) - site.stop)} {tag(site.stop)}",
        f"length:clause+lemma {length} {lemma}",
        f"style:informal {signs}",
        f"style:informal+sentence {informal} {size}",
        f"style:first {word(0)}",
        f"style:first tags {tag(0)} {tag(1)}",
        f"style:last {word(len(site.words) - 1)}",
        f"style:lower case {site.words[0][0].islower()}",
    ]
    result = dict.fromkeys(names, 1.0)
    result |= style(site)
    result |= {f"style:tags {one[1]} {two[1]}": 0.3 for part in _near(site) for one, two in pairwise(part)}
    result["verb:frequency"] = found["verb_frequency"] - 2.5
    result["verb:information"] = found["information"] / 2 - 1.5
    result["verb:object bias"] = 5 * verbs.object_bias(lemma) - 1
    result["misread:as object"] = found["ambiguous"] * (found["as_object"] + 4.5)
    result["subject:frequency"] = found["subject_frequency"] - 3
    result["subject:log length"] = math.log1p(found["subject_length"]) - 1
    result["length:log clause"] = math.log(site.stop - onset) - 2.2
    result["length:log sentence"] = math.log(len(site.words)) - 3
    result["position:log verb"] = math.log1p(verb) - 1.7
    result["gap:log length"] = math.log1p(len(site.gap))
    for has_that in (False, True):
        for place, scores in enumerate(onset_scores(site, has_that, lms)):
            for kind, score in enumerate(scores[:3]):
                # The score of *that* itself tells of the words before it, not of the clause's density.
                name = "matrix:that" if has_that and not place else f"density:{has_that} {place}"
                result[f"{name} {kind}"] = max(score, -8.0) + (2 if kind < 2 else 1)
    return result
