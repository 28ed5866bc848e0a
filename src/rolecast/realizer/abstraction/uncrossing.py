"""A tree whose branches don't cross. `say` keeps each phrase in one piece, so it can't follow one whose branches do."""

from dataclasses import replace

from rolecast.core.sentence import ROOT, Sentence, Token

MAX_TOKENS, MAX_LIFTS = 150, 12  # bounds on the time; a few lifts nearly always do
_KEPT = ("acl:relcl", "advcl", "parataxis", "advmod")  # relations that make sense under another head too


def uncrossed(sentence: Sentence) -> Sentence:
    """A copy in which each word that is parted from its head hangs higher up; or the sentence itself, if none is."""
    tokens = [replace(token) for token in sentence.tokens]
    for index, token in enumerate(tokens):
        token.deprel = "dep" if token.deprel in ("reparandum", "goeswith") else token.deprel  # a form drops these
        stranded = token.deprel == "case" and token.xpos != "POS" and _head(token) < index - 1
        if stranded and tokens[index - 1].xpos.startswith("VB") and tokens[index - 1].deprel == "conj":
            token.head, token.deprel = index - 1, "obl"  # "what he saw and thought about"
    for _ in range(MAX_LIFTS if len(tokens) <= MAX_TOKENS else 0):
        parted = [index for index in range(len(tokens)) if _is_parted(index, tokens)]
        if not parted:
            break
        token = tokens[min(parted, key=lambda index: abs(index - _head(tokens[index])))]
        token.head = tokens[_head(token)].head
        token.deprel = token.deprel if token.deprel in _KEPT else "dep"
    return sentence if tokens == sentence.tokens else replace(sentence, tokens=tokens)


def _head(token: Token) -> int:
    return ROOT if token.head is None else token.head


def _is_parted(index: int, tokens: list[Token]) -> bool:
    """Whether a word of some other phrase stands between a word and its head."""
    head = _head(tokens[index])
    if head == ROOT or tokens[index].deprel == "punct":
        return False
    for between in range(min(index, head) + 1, max(index, head)):
        above = between
        while above not in (head, ROOT):
            above = _head(tokens[above])
        if above == ROOT and tokens[between].deprel != "punct":
            return True
    return False
