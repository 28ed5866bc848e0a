"""Why the chooser expects *that*, or no *that*, in words for a writer."""

from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.predictors import predictors
from rolecast.that_choice.site import Site


def _words(site: Site, first: int, stop: int) -> str:
    forms = [form for form, _ in site.words[first:stop]]
    return f"“{' '.join(forms if len(forms) <= 5 else [*forms[:4], '…'])}”"


def reasons(site: Site, for_that: bool, chooser: Chooser) -> list[str]:
    """The strongest, at most three."""
    found = predictors(site, chooser.lms, chooser.verbs)
    verb, matrix = _words(site, site.verb, site.verb + 1), _words(site, max(site.verb - 2, 0), site.verb + 1)
    subject = _words(site, *(site.subject or (site.onset, site.onset + 1)))
    opening = _words(site, site.onset, min(site.onset + 2, site.stop))
    side, gap = "with" if for_that else "without", len(site.gap)
    wording = {
        "verb": f"{verb} is usual {side} “that”",
        "matrix": f"{matrix} is usual {side} “that”",
        "onset": f"the clause begins {opening}",
        "density": f"{opening} is {'hard' if for_that else 'easy'} to predict here",
        "length": f"the clause has {site.stop - site.onset} tokens",
        "position": f"{verb} is token {site.verb + 1} of the sentence",
        "style": "the style of the sentence",
    }
    # These three are reasons only in the direction that a reader can follow.
    if bool(gap) == for_that:
        wording["gap"] = f"the clause {'is separated from' if gap else 'comes straight after'} {verb}"
    if (found["subject_form"] in ("noun", "name")) == for_that:
        wording["subject"] = f"the clause's subject is {'the noun phrase' if for_that else 'just'} {subject}"
    if found["ambiguous"] == for_that:
        wording["misread"] = f"{subject} {'could' if for_that else 'would not'} be misread as the object of {verb}"
    shares = {name: share if for_that else -share for name, share in chooser.reasons(site).items() if name in wording}
    strongest = sorted(shares, key=shares.__getitem__, reverse=True)[:3]
    return [wording[name] for name in strongest if shares[name] > shares[strongest[0]] / 4]
