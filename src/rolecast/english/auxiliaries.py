"""Modals and the other auxiliary verbs, with their short forms."""

MODALS = frozenset("can could may might must shall should will would ought".split())
HAD_BETTER = "had better"
MARGINAL_MODALS = frozenset({HAD_BETTER, "need", "dare"})  # "you need not go"; the words have other uses too
PAST_MODALS = {"can": "could", "may": "might", "shall": "should", "will": "would"}
CLIPPED = {"can": "ca", "will": "wo", "am": "are"}  # before n't
NEVER_CONTRACTED = frozenset("may might shall ought".split())
AUXILIARIES = MODALS | {"be", "have", "do", "get"}
FINITE_BE = {"past": {"1": "was", "sg": "was", "pl": "were"}, "present": {"1": "am", "sg": "is", "pl": "are"}}
# Each form of be, have and do: its lemma, and the tense that it shows, if any.
AUXILIARY_FORMS = {
    form: (lemma, tense)
    for lemma, tense, forms in (
        ("be", "present", "am is are"),
        ("be", "past", "was were"),
        ("be", "", "be been being"),
        ("have", "present", "has have"),
        ("have", "past", "had"),
        ("do", "present", "do does"),
        ("do", "past", "did"),
    )
    for form in forms.split()
}
SHORT_FORMS = {
    "am": "'m",
    "is": "'s",
    "are": "'re",
    "has": "'s",
    "have": "'ve",
    "had": "'d",
    "will": "'ll",
    "would": "'d",
}
SUPPOSING = frozenset("had were should".split())  # before the subject, these can stand for if: "had I known"
