"""From a network's scores to the columns of sentences: trees, tags, lemmas, predicates, senses and roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rolecast.core.roles import ROLES
from rolecast.core.sentence import PLAIN, ROOT, Predicate, Sentence, Token
from rolecast.reader import paths, tree
from rolecast.reader.graphs import Encoded, Floats, Network, Vectors
from rolecast.reader.lemmas_and_senses import Lexicon
from rolecast.reader.paths import Indices

_CORE = {"ARG0", "ARG1", "ARG2", "ARG3", "ARG4"}
_NO_PREDICATE = {"PUNCT", "SYM", "DET", "PRON", "NUM", "CCONJ", "PART"}
_CONTRACTED = {mark + letter for mark in ["'", *(chr(n) for n in PLAIN if PLAIN[n] == "'")] for letter in "sSdD"}
_FIRST_CHOICE = ROLES.index("patient")  # "verb" is no participant's role, and only ARG0 is an agent

# A word's senses that the network has learned, and their ids; or else its commonest sense, and no id.
_Choices = tuple[list[str], list[int]]


@dataclass
class Batch:
    """Some sentences, with arrays over all their words. A root is its own head."""

    sentences: list[Sentence]
    tokens: list[Token]
    lengths: Indices
    firsts: Indices
    vectors: Vectors
    heads: Indices


class Decoder:
    """`labels` has the classes of each output; `tables` the senses' weights and the thematic roles' biases."""

    def __init__(
        self, network: Network, labels: Mapping[str, list[str]], lexicon: Lexicon, tables: Mapping[str, Floats]
    ) -> None:
        self.network, self.lexicon = network, lexicon
        self._tags = [tag.split(" ") for tag in labels["tags"]]
        self._relations, self._roles = labels["relations"], labels["roles"]
        self._relation_ids, self._role_ids, self._sense_ids = (
            {name: index for index, name in enumerate(labels[kind])} for kind in ("relations", "roles", "senses")
        )
        self._sense_weight, self._sense_bias = tables["weight"].astype(np.float32), tables["bias"]
        self._choices = lru_cache(maxsize=8192)(self._senses_to_choose)
        self._thematic_of_role = tables.get("thematic_of_role")  # only if the network gives thematic roles

    def fill(self, sentences: list[Sentence], encoded: Sequence[Encoded]) -> list[list[float]]:
        """Fill the sentences' empty columns. Gives each word's log odds of opening another sentence."""
        lengths = np.array([len(sentence.tokens) for sentence in sentences], np.int64)
        firsts, tokens = np.cumsum(lengths) - lengths, [token for s in sentences for token in s.tokens]
        arcs = [_keeping_heads(s, one.arcs) for s, one in zip(sentences, encoded, strict=True)]
        vectors = np.concatenate([one.vectors for one in encoded])
        batch = Batch(sentences, tokens, lengths, firsts, vectors, tree.best_trees(arcs))
        tags, flags, relations = self.network.tag(vectors, batch.heads)
        deprels = self._fill_tokens(batch, tags, relations)
        self._fill_predicates(batch, np.flatnonzero(flags[:, 0] > 0), deprels)
        odds = flags[:, 1].tolist()
        return [odds[first : first + n] for first, n in zip(firsts.tolist(), lengths.tolist(), strict=True)]

    def _fill_tokens(self, batch: Batch, tags: Floats, relations: Floats) -> Indices:
        is_root = batch.heads == np.arange(len(batch.heads))
        relations[:, self._relation_ids["root"]] = np.where(is_root, np.inf, -np.inf)
        heads = np.where(is_root, ROOT, batch.heads - np.repeat(batch.firsts, batch.lengths)).tolist()
        deprels, lemma, contracted = relations.argmax(1).tolist(), self.lexicon.lemma, []
        for n, (token, head, best) in enumerate(zip(batch.tokens, heads, tags.argmax(1).tolist(), strict=True)):
            token.head = head
            if token.upos or token.xpos or token.feats:
                self._complete_tags(token, tags[n])
            else:
                token.upos, token.xpos, token.feats = self._tags[best]
            if not token.lemma:
                token.lemma = lemma(token.form, token.xpos, token.upos)
                if token.upos == "AUX" and token.form in _CONTRACTED:
                    contracted.append(n)
            if token.deprel:
                deprels[n] = self._relation_ids.get(token.deprel, deprels[n])
            else:
                token.deprel = self._relations[deprels[n]]
        for n in contracted:
            batch.tokens[n].lemma = _auxiliary(batch, n)
        return np.array(deprels, np.int64)

    def _complete_tags(self, token: Token, scores: Floats) -> None:
        """From the best of the tags that agree most with those that it has."""
        agreeing = [(upos == token.upos) + (xpos == token.xpos) for upos, xpos, _ in self._tags]
        upos, xpos, feats = self._tags[np.lexsort((scores, np.array(agreeing)))[-1]]
        token.upos, token.xpos, token.feats = token.upos or upos, token.xpos or xpos, token.feats or feats

    def _fill_predicates(self, batch: Batch, flagged: Indices, deprels: Indices) -> None:
        found: list[list[Predicate]] = [[] for _ in batch.sentences]
        firsts = batch.firsts.tolist()
        for word, n in zip(flagged.tolist(), (batch.firsts.searchsorted(flagged, "right") - 1).tolist(), strict=True):
            token = batch.tokens[word]
            if token.upos not in _NO_PREDICATE and not token.deprel.startswith("aux"):
                found[n].append(Predicate(word - firsts[n], ""))
        owned = []
        for n, sentence in enumerate(batch.sentences):
            if sentence.predicates is None:
                sentence.predicates = found[n]
            owned += [(n, predicate) for predicate in sentence.predicates]
        if not owned:
            return
        within, predicates = np.array([n for n, _ in owned]), [predicate for _, predicate in owned]
        places = batch.firsts[within] + [predicate.index for predicate in predicates]
        owners, candidates, path = paths.candidates(
            places, batch.firsts[within], batch.lengths[within], batch.heads, deprels, self._relations
        )
        scores, senses, *thematic = self.network.label(batch.vectors, places, owners, candidates, path)
        split_off = np.flatnonzero(deprels == self._relation_ids.get("compound:prt", -1))[::-1]
        particles = {int(batch.heads[word]): batch.tokens[word].form.lower() for word in split_off.tolist()}
        tokens = batch.tokens
        choices = [self._choices(tokens[n].lemma, tokens[n].upos, particles.get(n, "")) for n in places.tolist()]
        self._fill_senses(predicates, choices, senses)
        words = candidates - batch.firsts[within[owners]]
        roles = self._fill_roles(predicates, owners, words, scores)
        if self._thematic_of_role is not None:
            chosen = np.flatnonzero(roles)
            best = (thematic[0][chosen] + self._thematic_of_role[roles[chosen]])[:, _FIRST_CHOICE:].argmax(1)
            for owner, word, role in zip(owners[chosen].tolist(), words[chosen].tolist(), best.tolist(), strict=True):
                predicates[owner].thematic.setdefault(word, ROLES[_FIRST_CHOICE + role])

    def _fill_roles(self, predicates: list[Predicate], owners: Indices, words: Indices, scores: Floats) -> Indices:
        """Label the arguments of predicates that have none. Gives the role that each candidate ends with."""
        given = np.array([bool(predicate.labels) for predicate in predicates])[owners]
        roles = np.zeros(len(owners), np.int64)
        for row in np.flatnonzero(given).tolist():
            roles[row] = self._role_ids.get(predicates[owners[row]].labels.get(int(words[row]), ""), 0)
        best = scores.argmax(1)
        chosen = np.flatnonzero((best > 0) & ~given)
        # A numbered role goes to one word only, the surest.
        chosen = chosen[np.argsort(scores[chosen, 0] - scores[chosen, best[chosen]], kind="stable")]
        columns = (chosen, owners[chosen], words[chosen], best[chosen])
        for row, owner, word, role in zip(*(column.tolist() for column in columns), strict=True):
            labels, label = predicates[owner].labels, self._roles[role]
            if label not in _CORE or label not in labels.values():
                labels[word], roles[row] = label, role
        return roles

    def _fill_senses(self, predicates: list[Predicate], choices: list[_Choices], vectors: Floats) -> None:
        """The senses of all the predicates are scored together, end to end."""
        ids = np.array([sense for _, learned in choices for sense in learned], np.int64)
        own_vectors = vectors.repeat([len(learned) for _, learned in choices], 0)
        scores = (np.einsum("nk,nk->n", self._sense_weight[ids], own_vectors) + self._sense_bias[ids]).tolist()
        stop = 0
        for predicate, (senses, learned) in zip(predicates, choices, strict=True):
            best = 0
            if learned:
                first, stop = stop, stop + len(learned)
                best = scores.index(max(scores[first:stop]), first) - first
            predicate.sense = predicate.sense or senses[best]

    def _senses_to_choose(self, lemma: str, upos: str, particle: str) -> _Choices:
        senses = self.lexicon.senses_of(lemma, upos, particle)
        learned = [sense for sense in senses if sense in self._sense_ids]
        return (learned, [self._sense_ids[sense] for sense in learned]) if len(learned) > 1 else (senses[:1], [])


def _auxiliary(batch: Batch, word: int) -> str:
    """The lemma of 's or 'd, by the form of the next verb in its group: "'s been" has, and "what's he want" does."""
    token, head = batch.tokens[word], batch.heads[word]
    if token.form[-1] in "dD" and word < head and batch.tokens[word + 1].form.lower() == "better":
        return "have"  # "had better" takes a bare verb, as "would" and "did" do
    group = [n for n in range(word + 1, head + 1) if batch.heads[n] == head or n == head]
    following = next((batch.tokens[n] for n in group if batch.tokens[n].upos in ("AUX", "VERB")), None)
    if following is None or token.xpos == "MD" or (token.deprel != "aux" and following.upos != "AUX"):
        return token.lemma
    return {"VBN": "have", "VB": "do"}.get(following.xpos, token.lemma)


def _keeping_heads(sentence: Sentence, scores: Floats) -> Floats:
    """The arc scores, changed so that the best tree keeps any heads that the sentence has."""
    given = [(n, n if t.head == ROOT else t.head) for n, t in enumerate(sentence.tokens) if t.head is not None]
    if given:
        words, heads = np.array(given).T
        scores[words] = tree.FORBIDDEN
        scores[words, heads] = np.where(words == heads, -tree.FORBIDDEN, 0)
    return scores
