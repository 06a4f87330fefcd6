"""Weighted ROVER: transcripts are aligned into slots, and each slot's tokens vote."""

from collections.abc import Sequence
from typing import NamedTuple

from teochew_frontend.corpus.measuring.transcripts import Numbers, cut, plain, standardizer
from teochew_frontend.errors import OptionError, TeochewError
from teochew_frontend.files import FilePath
from teochew_frontend.language import DEFAULT_LANGUAGE, Language, load_language
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.memo import Memo

MOST_TOKENS = 2000
"""Aligning takes the square of the length. This is some eight minutes of speech."""

_GAP = ""
_NO_BALLOT = "", ""
_PRECISION = 9

_is_han = Memo(is_han)

Slot = tuple[str, ...]
"""What each transcript so far has in one place: a token's key, or a gap."""
Ballot = tuple[str, str]
"""A token as one transcript writes it, and the punctuation after it."""


class Vote(NamedTuple):
    """The winning text."""

    text: str
    confidence: float
    """The winners' mean share of the weight."""


def check_weights(weights: Sequence[float] | None, count: int) -> list[float]:
    """The weights of `count` recognizers, which are equal unless given."""
    if weights is None:
        return [1.0] * count
    if len(weights) != count or not all(0 < weight < float("inf") for weight in weights):
        raise OptionError(f"give {count} weights above 0, one for each transcript, not {list(weights)}")
    return list(weights)


def _keys_of_tokens(language: Language) -> Memo[str, str]:
    fold, same_sound = language.part(Script).fold, language.part(Numbers).same_sound
    return Memo(lambda token: fold(plain(token)).translate(same_sound))


def vote(
    texts: Sequence[str | None],
    weights: Sequence[float] | None = None,
    *,
    language: FilePath | Language = DEFAULT_LANGUAGE,
) -> Vote:
    """Fuse transcripts of one clip. Spellings of one word vote together; a tie goes to the heavier, then the earlier.

    None is a recognizer that lacks the clip: it has no vote, and lowers the confidence.

    >>> vote(["汝爱去底块", "你欲去地块", "汝爱来底块"])
    Vote(text='汝爱去底块', confidence=0.933)
    """
    weights = check_weights(weights, len(texts))
    voters = [(text, weight / sum(weights)) for text, weight in zip(texts, weights, strict=True) if text is not None]
    voters.sort(key=lambda voter: -voter[1])
    if not voters:
        return Vote("", 0.0)
    written, shares = zip(*voters, strict=True)
    tokens, marks = zip(*map(cut, written), strict=True)
    if max(map(len, tokens)) > MOST_TOKENS:
        raise TeochewError(f"a transcript is longer than {MOST_TOKENS:,} characters: cut the clip")
    language = load_language(language)
    unified = language.part(standardizer).unified
    standard = {text: cut(unified(text))[0] for text in {*written}} if len({*written}) > 1 else {}
    key_of = language.part(_keys_of_tokens).__getitem__
    first, *others = ([*map(key_of, standard.get(text, own))] for text, own in zip(written, tokens, strict=True))
    slots: list[Slot] = [*zip(first)]
    for count, keys in enumerate(others, 1):
        slots = _aligned(slots, keys, shares[:count])
    return _tally(slots, tokens, marks, shares)


def _tally(slots: list[Slot], tokens: Sequence[list[str]], marks: Sequence[list[str]], shares: Sequence[float]) -> Vote:
    """The winners of the slots as one text."""
    columns = []
    for voter, (own, after) in enumerate(zip(tokens, marks, strict=True)):
        unread = zip(own, after[1:], strict=True)
        columns.append([_NO_BALLOT if slot[voter] == _GAP else next(unread) for slot in slots])
    parts = [_winner([own[0] for own in marks], shares)[0]]
    whole, agreement, previous = sum(shares), 0.0, ""
    for slot, ballots in zip(slots, zip(*columns, strict=True), strict=True):
        is_unanimous = ballots.count(ballots[0]) == len(ballots)
        share, (spelling, following) = (whole, ballots[0]) if is_unanimous else _poll(slot, ballots, shares)
        agreement += share
        if spelling:
            needs_space = previous and not parts[-1] and not _is_han[spelling] and not _is_han[previous]
            parts += " " if needs_space else "", spelling, following
            previous = spelling
    return Vote("".join(parts).strip(), round(agreement / len(slots) if slots else whole, 3))


def _poll(slot: Slot, ballots: Sequence[Ballot], shares: Sequence[float]) -> tuple[float, Ballot]:
    """The winner's share, and the spelling and the following punctuation that most of its voters gave it."""
    key, share = _winner(slot, shares)
    winning = [(*ballots[voter], shares[voter]) for voter, own in enumerate(slot) if own == key]
    spellings, following, weights = zip(*winning, strict=True)
    return share, (_winner(spellings, weights)[0], _winner(following, weights)[0])


def _winner(choices: Sequence[str], weights: Sequence[float]) -> tuple[str, float]:
    if choices.count(choices[0]) == len(choices):
        return choices[0], sum(weights)
    totals = _totals(choices, weights)
    # Rounded, so that 0.1 + 0.2 ties with 0.3.
    return max(totals.items(), key=lambda item: round(item[1], _PRECISION))


def _totals(choices: Sequence[str], weights: Sequence[float]) -> dict[str, float]:
    totals: dict[str, float] = {}
    for choice, weight in zip(choices, weights, strict=True):
        totals[choice] = totals.get(choice, 0.0) + weight
    return totals


def _aligned(slots: list[Slot], keys: list[str], weights: Sequence[float]) -> list[Slot]:
    """The slots with one more transcript. Where all agree at either end, there is nothing to search."""
    unanimous = [*zip(*[keys] * len(weights), strict=True)]
    agreed = [*zip(keys, *[keys] * len(weights), strict=True)]
    if slots == unanimous:
        return agreed
    shortest = min(len(slots), len(keys))
    head = next((at for at in range(shortest) if slots[at] != unanimous[at]), shortest)
    tail = next((at for at in range(shortest - head) if slots[~at] != unanimous[~at]), shortest - head)
    middle = _cheapest(slots[head : len(slots) - tail], keys[head : len(keys) - tail], weights)
    return agreed[:head] + middle + agreed[len(keys) - tail :]


def _costs(support: list[dict[str, float]], keys: list[str], total: float) -> list[list[float]]:
    """The least cost of aligning each prefix of the slots with each prefix of the keys."""
    costs = [[total * at for at in range(len(keys) + 1)]]
    for totals in support:
        above, skip = costs[-1], total - totals.get(_GAP, 0.0)
        row = [cost := above[0] + skip]
        # Comparisons, since a call of `min` is slow in so hot a loop.
        for diagonal, up, key in zip(above, above[1:], keys, strict=False):
            cost += total
            if up + skip < cost:
                cost = up + skip
            if key in totals:
                diagonal -= totals[key]
            if diagonal + total < cost:
                cost = diagonal + total
            row.append(cost)
        costs.append(row)
    return costs


def _cheapest(slots: list[Slot], keys: list[str], weights: Sequence[float]) -> list[Slot]:
    """The alignment with the least edit distance, where each edit costs the weight that disagrees with it."""
    total = sum(weights)
    support = [_totals(slot, weights) for slot in slots]
    costs = _costs(support, keys, total)
    aligned: list[Slot] = []
    at, key_at = len(slots), len(keys)
    while at or key_at:
        cost = costs[at][key_at]
        if at and key_at and cost == costs[at - 1][key_at - 1] - support[at - 1].get(keys[key_at - 1], 0.0) + total:
            at, key_at = at - 1, key_at - 1
            aligned.append((*slots[at], keys[key_at]))
        elif at and cost == costs[at - 1][key_at] + (total - support[at - 1].get(_GAP, 0.0)):
            at -= 1
            aligned.append((*slots[at], _GAP))
        else:
            key_at -= 1
            aligned.append((*[_GAP] * len(weights), keys[key_at]))
    return aligned[::-1]
