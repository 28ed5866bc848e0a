"""British spellings, and the American spelling of each: *colour* and *color*, *tyre* and *tire*."""

import re

# What stands before a British -our or -re.
_OUR = (
    "arm behavi cand clam col demean endeav fav ferv flav harb hon hum lab neighb od parl ranc rig rum sav savi splend "
    "succ tum val vap vig"
)
_RE = "calib cent fib lit lust meag met mit nit och sab scept sepulch somb spect theat"
# Other parts of words, as British/American. They may stand anywhere in a word: "snowplough".
_PARTS = dict(
    pair.split("/")
    for pair in (
        "aeroplane/airplane aluminium/aluminum anaem/anem anaesth/anesth cheque/check chequer/checker defence/defense "
        "diarrhoea/diarrhea encyclopaed/encycloped faec/fec foet/fet fulfil/fulfill enrol/enroll gaol/jail "
        "gynaec/gynec haem/hem instalment/installment jewellery/jewelry judgement/judgment kerb/curb leukaem/leukem "
        "licence/license manoeuvre/maneuver mediaeval/medieval mould/mold moult/molt moustache/mustache oedema/edema "
        "oesoph/esoph oestrog/estrog offence/offense orthopaed/orthoped paediatr/pediatr plough/plow "
        "practise/practice pretence/pretense programme/program pyjama/pajama sceptic/skeptic skilful/skillful "
        "smoulder/smolder speciality/specialty sulph/sulf tyre/tire wilful/willful woollen/woolen yoghurt/yogurt "
        "grey/gray cosy/cozy chilli/chili waggon/wagon carburettor/carburetor artefact/artifact ageing/aging "
    ).split()
)
_ONLY_WHOLE = {"fulfil", "enrol", "tyre", "programme", "cosy", "chilli", "cheque", "practise"}  # not in "martyred"
_RULES = [
    (re.compile(rf"({'|'.join(_OUR.split())})our"), r"\1or"),
    (re.compile(rf"({'|'.join(_RE.split())})re$"), r"\1er"),
    (re.compile(r"(?<=\w{3})is(e|er|ation|ational)$"), r"iz\1"),
    (re.compile(r"(?<=\w{3})(?<=[lr])ys(e|er)$"), r"yz\1"),
    (re.compile(r"(?<=\w{3})(?<=[vwns]e)ll(er|or|ous)$(?<!seller)(?<!dweller)"), r"l\1"),  # "traveller", "counsellor"
]
_PART = re.compile("|".join(f"^{part}$" if part in _ONLY_WHOLE else part for part in sorted(_PARTS, reverse=True)))
_SIGN = re.compile("|".join(["our", "re$", "[iy]s[ea]", "ell", *_PARTS]))  # most words have none, and are done at once


def american(lemma: str) -> str:
    """How Americans would spell a lemma, if it were a British spelling. The result may be no word: "promize".

    >>> [american(word) for word in ("colour", "centre", "organise", "tyre", "hour")]
    ['color', 'center', 'organize', 'tire', 'hour']
    """
    head, space, particle = lemma.partition(" ")
    if not _SIGN.search(head):
        return lemma
    head = _PART.sub(lambda match: _PARTS[match[0]], head)
    for pattern, replacement in _RULES:
        head = pattern.sub(replacement, head)
    return head + space + particle
