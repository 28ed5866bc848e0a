"""The wordings that `form` notes, because without them a sentence would be said with another meaning or force."""

from dataclasses import dataclass

from rolecast.core.sentence import Token
from rolecast.english.auxiliaries import AUXILIARIES, MODALS, SUPPOSING
from rolecast.english.determiners import EITHER_NUMBER, NUMBERS, PARTITIVES, PLURAL_WORDS
from rolecast.english.modifiers import FOCUSING, INVERTING, NEGATIVES
from rolecast.english.pronouns import PRONOUNS, WH_WORDS
from rolecast.english.usual import SECOND_FORMS
from rolecast.english.verb_classes import ASKING, BARE_INFINITIVE, GERUND, OPTIONAL_TO
from rolecast.realizer.abstraction.lexemes import Lexeme
from rolecast.realizer.graph import Vertex

_FINITE = {"tense", "modal", "mood"}
_MAY_COME_FIRST = ("advmod", "obl", "xcomp", "advcl", "cc", "dep")
_THIRD_PERSON = ("he", "she", "it", "they")


@dataclass
class Group:
    """A clause's verb with its auxiliaries, and what is said as its subject: a dummy *it* or *there*, if any."""

    verb: Lexeme
    auxiliaries: list[Lexeme]
    subject: Lexeme | None
    infinitive: bool

    @property
    def first(self) -> Lexeme:
        return (self.auxiliaries or [self.verb])[0]

    @property
    def is_inverted(self) -> bool:
        return self.subject is not None and self.first.index < self.subject.index


def second_form(word: Lexeme, vertex: Vertex) -> None:
    """*Lied*, not *lay*; *travelled*; *have got*."""
    form = word.token.form.lower()
    doubled = form.endswith("elled") and word.lemma.endswith("el")
    unchanged = word.tag == "NNS" and form == word.lemma and not form.endswith("s") and form not in PLURAL_WORDS
    if unchanged or (
        word.tag in ("VBD", "VBN", "NNS")
        and (form in SECOND_FORMS or doubled or (form == "got" and "perfect" in vertex.features))
    ):
        vertex.wording["inflected"] = form


def quoted_word(word: Lexeme, vertex: Vertex) -> None:
    """Quotation marks around a word but not its modifiers, as in *his brief "reign"*."""
    if any(
        name == "quote" and first == word.start - 1 and last <= word.stop + 1 for name, _, first, last in word.enclosed
    ):
        vertex.wording["quote"] = "word"


def nonfinite(vertex: Vertex, group: Group, role: str, matrix: str) -> None:
    """Only where the choice is open: "remember to lock" and "remember locking" differ."""
    if _FINITE & vertex.features.keys() - {"tense"} or vertex.features.get("tense", "none") != "none":
        return
    usual = matrix in GERUND or (matrix in BARE_INFINITIVE and matrix != "have")
    if group.infinitive and (
        group.auxiliaries or usual or matrix in OPTIONAL_TO or "conj" in vertex.features or role in ("", "parallel")
    ):
        vertex.wording["nonfinite"] = "infinitive"
    elif group.infinitive or (usual and group.first.tag != "VBN") or "prep" in vertex.features:
        return
    elif group.first.tag in ("VBG", "VBN") and (role not in ("mod", "subj") or group.subject is not None):
        vertex.wording["nonfinite"] = "participle"
    elif group.first.tag == "VB":
        vertex.wording["nonfinite"] = "bare"


def _number(subject: Vertex) -> str:
    """The number that `say` is sure to give a subject's verb, or "" if that depends on its lexicon."""
    word = subject.members()[-1].word if subject.word == "name" and subject.members() else subject.word
    if subject.kind == "coordination":
        return "pl" if word == "and" and subject.first().kind != "clause" else ""
    if subject.features.get("num") == "pl" or word in PLURAL_WORDS:
        return "pl"
    doubtful = word.endswith("s") and word != "this" and (subject.word != "name" or "det" in subject.features)
    return "" if doubtful or word in PARTITIVES | NUMBERS | EITHER_NUMBER or not word[0].isalpha() else "sg"


def number_shown(verb: str, tag: str) -> str:
    """`sg`, `pl`, or "" for a verb that doesn't tell the two apart."""
    if verb.lower() in ("am", "'m", "’m"):
        return ""
    return {"was": "sg", "were": "pl"}.get(verb.lower()) or {"VBZ": "sg", "VBP": "pl"}.get(tag, "")


def agreement(vertex: Vertex, group: Group, bare: bool) -> None:
    """The subjunctive; and a verb's number where its subject doesn't show it, as in "the couple flee"."""
    subject, form = vertex.subject(), group.first.token.form.lower()
    if not subject and group.first.tag == "VBZ":  # "Sounds good"
        vertex.wording["agreement"] = "sg"
    if not subject or subject.word == "there" or not _FINITE & vertex.features.keys():
        return
    number = _number(subject)
    unreal = form == "were" and number == "sg" and (subject.word in PRONOUNS or "conj" in vertex.features)
    if unreal or (bare and (number != "pl" or group.first.lemma == "be" or "polarity" in vertex.features)):
        if "mood" not in vertex.features and (subject.word != "I" or unreal or group.first.lemma == "be"):
            vertex.wording["mood"] = "subjunctive"
    elif subject.word not in PRONOUNS or subject.word == "who":
        shown = number_shown(form, group.first.tag)
        if shown and shown != number:
            vertex.wording["agreement"] = shown


def inversion(vertex: Vertex, group: Group, role: str, tokens: list[Token], follows_statement: bool) -> Lexeme | None:
    """A verb before its subject marks a question, a condition or a fronted phrase. Gives that phrase, if any."""
    verb, first, subject = group.verb, group.first, group.subject
    if not subject or not group.is_inverted or not _FINITE & vertex.features.keys():
        return None
    before = [child for child in verb.children if child.index < first.index]
    after = [child for child in verb.find("obj", "xcomp", "ccomp") if child.index > subject.index]
    movable = bool(group.auxiliaries) or verb.lemma in AUXILIARIES - {"get"}
    asks = any(word.tag.startswith("W") and word.lemma != "that" for child in before for word in _leading(child))
    marked = any(token.form.startswith("?") for token in tokens[verb.index :])
    phrase = next(
        (c for c in reversed(before) if c.relation.startswith(_MAY_COME_FIRST) and c.lemma not in ("and", "but", "or")),
        None,
    )
    if movable and role in ("", "parallel", "comp") and marked and not (phrase and phrase.lemma in INVERTING):
        vertex.features |= {"mood": "question"} | ({"quote": "+"} if role == "comp" and not follows_statement else {})
    elif movable and role in ("", "parallel") and (asks or not (phrase or follows_statement or first.lemma == "may")):
        vertex.features["mood"] = "question"
    elif not movable and (not phrase or verb.relation == "parataxis" or any(c.relation == "ccomp" for c in before)):
        return None  # "…," said the baker
    else:
        whole_group = verb.index < subject.index and not after and subject.tag != "PRP"
        vertex.wording["inversion"] = "verb" if (whole_group and phrase) or not movable else "auxiliary"
        supposes = first.token.form.lower() in SUPPOSING and role == "mod"
        if supposes and not phrase and not asks and "conj" not in vertex.features:
            vertex.features["conj"] = "if"
        return None if asks else phrase
    return None


def _leading(phrase: Lexeme) -> list[Lexeme]:
    """A phrase's head, and the words before it, where a question word would be."""
    return [] if phrase.relation == "advcl" else [word for word in phrase.descendants() if word.index <= phrase.index]


def scope(adverb: Lexeme, negation: Lexeme | None, group: Group, anchor: Lexeme) -> dict[str, str]:
    """*Not really*, or *really not*."""
    start = group.subject.index if group.subject else -1
    if not negation or adverb.relation != "advmod" or adverb.children or not start < adverb.index < anchor.index:
        return {}
    return {"scope": "inside" if adverb.index > negation.index else "outside"}


def before_marker(modifier: Lexeme, markers: list[Lexeme]) -> dict[str, str]:
    """*Six months* in "six months after his death"."""
    first = bool(markers) and all(modifier.index < marker.index for marker in markers)
    adjunct = modifier.relation.startswith(("obl", "nmod", "adv", "det", "compound", "dep", "discourse"))
    return {"scope": "phrase"} if adjunct and first and not modifier.tag.startswith("W") else {}


def beside_article(modifier: Lexeme, article: Lexeme | None, noun: Lexeme) -> dict[str, str]:
    """*Only the child*, or *the only child*."""
    adverbial = modifier.relation in ("advmod", "advcl", "cc") or modifier.lemma in FOCUSING or modifier.find("case")
    if not article or not adverbial or modifier.relation == "nmod:poss" or modifier.index > noun.index:
        return {}
    return {"scope": "outside" if modifier.index < article.index else "inside"}


def is_put_last(subject: Lexeme) -> bool:
    """Whether a clause after a dummy *it* is of a kind that `say` would otherwise put first: "It is unclear why …"."""
    return subject.tag == "VBG" or any(word.tag.startswith("W") for word in subject.descendants())


def is_set_off(phrase: Lexeme, tokens: list[Token]) -> bool:
    """Whether a comma or the like comes before it."""
    start = min(word.start for word in phrase.descendants())
    start -= start > 0 and tokens[start - 1].xpos == "``"
    return start > 0 and tokens[start - 1].form in (",", "(", ":", "—", "--", "–", "-")


def is_placed_by_meaning(phrase: Lexeme, vertex: Vertex, among_verbs: bool) -> bool:
    """At the front, a participle describes the subject; and a phrase holds for all the verbs of a coordination."""
    first = vertex.first()
    participial = phrase.relation == "advcl" and "conj" not in vertex.features | first.features
    participial &= first.features.get("tense", "none") == "none" and not first.subject()
    return (participial and first.wording.get("nonfinite") != "infinitive") or (
        among_verbs and phrase.relation.startswith("obl")
    )


def reference(clause: Vertex, adverbial: Vertex, comes_first: bool) -> None:
    """In "When Ann came, she sang" the singer may be Ann; in "She sang when Ann came" she can't be."""
    subject, inner = clause.subject(), adverbial.first().subject()
    if subject and inner and subject.word in _THIRD_PERSON and inner.word not in PRONOUNS:
        adverbial.wording.setdefault("fronted", "+" if comes_first else "-")


def is_asked(phrase: Vertex) -> bool:
    """*Who*, *which book*; but not *what he said*."""
    first = phrase.first()
    words = [first, *first.children("mod", "poss")] if first.kind == "word" else []
    return any(word.word in WH_WORDS and not word.child("rel") for word in words)


def wh_phrases(starts: dict[Vertex, int]) -> None:
    """One may stay after its verb, as in "explain why"; or open only its own clause: "Did you hear what he said?"."""
    for clause in (vertex for vertex in starts if vertex.kind == "clause"):
        for _, phrase in clause.edges:
            if is_asked(phrase) and starts[phrase] > starts[clause] and phrase is not clause.subject():
                phrase.wording["fronted"] = "-"
        for inner in clause.children("comp") if clause.word not in ASKING else ():
            asking = (phrase for _, phrase in inner.edges if is_asked(phrase))
            opens = any(starts[clause] < starts[phrase] < starts[inner] for phrase in asking)
            if opens and inner.kind == "clause" and "quote" not in inner.features:
                inner.features.setdefault("mood", "question")


def tag_question(clause: Vertex) -> None:
    """A tag that only repeats the clause, with the opposite polarity, becomes its mood."""
    subject, features = clause.subject(), clause.features
    for tag in clause.children("parallel"):
        repeated = tag.subject()
        if not subject or not repeated or tag.features.get("mood") != "question" or len(tag.edges) > 1:
            continue
        operator = features.get("modal") or (
            "will" if features.get("tense") == "future" else "have" * ("perfect" in features)
        )
        operator = operator or ("be" if clause.word == "be" or features.keys() & {"progressive", "voice"} else "do")
        same_tense = operator in MODALS or tag.features.get("tense") == features.get("tense")
        opposite = ("polarity" in features) != ("polarity" in tag.features)
        plain = "mood" not in features | clause.wording and NEGATIVES.isdisjoint(t.word for _, t in clause.edges)
        if (tag.word, repeated.word) == (operator, subject.word) and same_tense and opposite and plain:
            clause.edges.remove(("parallel", tag))
            clause.wording["mood"] = "tag"


def cleft(be: Vertex) -> Vertex:
    """The clause of "It was John who left", with John clefted; or `be` itself, if it has more to say than that."""
    focus = be.child("pred")
    clauses = focus.children("rel") if focus else []
    if (
        not focus
        or len(clauses) != 1
        or len(be.edges) != 2
        or be.wording
        or be.features.keys() - {"tense", "polarity", "mood"}
    ):
        return be
    clause = clauses[0]
    roles = [role for role, target in clause.edges if target is focus]
    same_tense = (clause.features.get("tense") == "past") == (be.features.get("tense") == "past")
    if (
        clause.kind != "clause"
        or len(roles) != 1
        or not same_tense
        or "restrictive" in clause.features
        or be.features.get("tense") == "future"
    ):
        return be
    if "prep" in focus.features and roles != ["subj"]:
        clause.edges[clause.edges.index((roles[0], focus))] = ("mod", focus)
    focus.edges.remove(("rel", clause))
    focus.wording["clefted"] = "+"
    focus.features |= {name: be.features[name] for name in be.features.keys() & {"polarity"}}
    clause.features |= {name: be.features[name] for name in be.features.keys() & {"mood"}}
    clause.wording.pop("restrictive", None)
    return clause
