"""Words and signs, each under the one name that `assets/vocabulary.toml` gives its meaning."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import takewhile
from typing import NamedTuple

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth"
_NUMBER_WORDS = {
    **{word: n for n, word in enumerate(_UNITS.split())},
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
    "hundred": 100,
}
_ORDINAL_WORDS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}

_NUMBER = r"\d+(?:_\d{3})*(?:\.\d+)?(?:e\d+)?(?:(?:st|nd|rd|th)\b)?|(?<![\w.)])\.\d+"
_WORD = r"\\?[^\W\d_]+(?:_\{?\w+\}?)?"
_INNER_HYPHEN = re.compile(r"(?<=[a-z]{2})[-‑](?=[a-z]{2})|(?<=\b[pn])[-‑](?=pos)", re.IGNORECASE)
_RULED_LINE = re.compile(r"^[-+|=_: ─┼\t]*[-=_─]{3}[-+|=_: ─┼\t]*$", re.MULTILINE)
_BULLET = re.compile(r"^\s*(?:[-–*]\s+|\(?(?:i+|iv)\)\s*)", re.MULTILINE)

NOUNS = frozenset({"noun", "counted", "numbered", "fault", "topic", "step", "nimsum", "unknown"})
WORDS = NOUNS | {"filler", "article", "courtesy", "sound", "unsure", "doubt"}
STARTS_A_VALUE = frozenset({"number", "letters", "(", "none", "…", "multiple"})
ENDS_A_VALUE = frozenset({"number", "letters", ")", "none", "…"})


class Token(NamedTuple):
    """`text` is a number's digits, or else what was typed. A `tight` one has no space before it."""

    kind: str
    text: str = ""
    tight: bool = False

    def as_a(self, kind: str) -> "Token":
        return self._replace(kind=kind)


NOTHING = Token("")
IsMoves = Callable[[str, bool], bool]


@cache
def _vocabulary() -> dict[tuple[str, ...], list[str]]:
    table = tomllib.loads(files(__package__).joinpath("assets/vocabulary.toml").read_text("utf-8"))
    return {
        tuple(phrase.split("_") if phrase != "_" else phrase): kinds.split()
        for kinds, phrases in table.items()
        for phrase in phrases.split()
    }


@cache
def _pieces() -> re.Pattern[str]:
    signs = {word for phrase in _vocabulary() for word in phrase if not word[-1].isalnum()}
    longest_first = "|".join(map(re.escape, sorted(signs, key=len, reverse=True)))
    return re.compile(rf"([^\S\n]*)({_NUMBER}|{_WORD}|{longest_first}|\n|\S)", re.IGNORECASE)


def tokens_of(text: str, is_moves: IsMoves = lambda *_: False) -> list[Token]:
    """`is_moves` says if a word, known or not, is letters run together, as the strategy `be` is."""
    text = re.sub("['’‘]", "", _BULLET.sub("", _RULED_LINE.sub("", _INNER_HYPHEN.sub(" ", text))))
    pieces = [Token("", piece, not space) for space, piece in _pieces().findall(text)]
    words = [piece.text.lower() for piece in pieces]
    found: list[Token] = []
    at = 0
    while at < len(pieces):
        length, kinds = _longest_phrase(words, at)
        typed = " ".join(piece.text for piece in pieces[at : at + length])
        if length == 1 and len(typed) > 1 and is_moves(words[at], kinds != ["unknown"]):
            kinds = ["letters"]
        for kind in kinds:
            found.append(pieces[at]._replace(kind=kind, text=typed))
            if kind[0].isdigit() or (kind[0] == "." and kind[1:2].isdigit()):
                found[-1] = found[-1]._replace(kind="number", text=kind)
        at += length
    return [_in_context(*each) for each in with_neighbours(found)]


def _longest_phrase(words: Sequence[str], at: int) -> tuple[int, list[str]]:
    for length in range(min(5, len(words) - at), 0, -1):
        if kinds := _vocabulary().get(tuple(words[at : at + length])):
            return length, kinds
    word = words[at]
    if word == "one" and "hundred" not in words[at + 1 : at + 2]:
        return 1, ["one"]
    if word in _NUMBER_WORDS:
        return _spelt_number(words[at : at + 5])
    if word in _ORDINAL_WORDS:
        return 1, ["ordinal", str(_ORDINAL_WORDS[word])]
    if re.fullmatch(_NUMBER, word, re.ASCII):
        digits = re.sub(r"^\.", "0.", word.rstrip("stndrh").replace("_", ""))
        return 1, ["ordinal"] * word[-1].isalpha() + [digits]
    if word == "\n":
        return 1, [";"]
    if "_" in word:  # a name with a subscript, such as S_Ann
        return 1, ["noun"]
    return 1, ["letters" if len(word) == 1 and word.isalpha() else "unknown"]


def _spelt_number(words: Sequence[str]) -> tuple[int, list[str]]:
    """`thirty six` is one number, and `three six` two."""
    total, room, length = 0, 1000, 0
    for at, word in enumerate(takewhile(lambda w: w in _NUMBER_WORDS or w == "and", words)):
        value = _NUMBER_WORDS.get(word, 0)
        if value == 100 and total < 10:
            total, room = max(total, 1) * 100, 100
        elif word == "and" and room == 100:
            continue
        elif value < room and (value or not at) and word != "and":
            total, room = total + value, 10 if value >= 20 else 0
        else:
            break
        length = at + 1
    return length, [str(total)]


def _in_context(before: Token, token: Token, after: Token) -> Token:
    """`a` may be an article, and `one` a pronoun."""
    nouns = NOUNS | {"multiple", "remainder", "period", "integers", "naturals", "positives", "leaf"}
    if token.text.lower() in ("a", "an") and after.kind in nouns:
        return token.as_a("article")
    if token.text.lower() in ("about", "around") and after.kind == "number":
        return token.as_a("doubt")
    adjectives = ("last", "fault", "sound", "topic", "unknown", "unsure", "number")
    if token.kind == "one" and (before.kind in adjectives or after.kind in ("with", "noun")):
        return token.as_a("filler")
    return token._replace(kind="number", text="1") if token.kind == "one" else token


def with_neighbours(tokens: Sequence[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([NOTHING, *tokens], tokens, [*tokens[1:], NOTHING], strict=False)


def kinds_in(tokens: Iterable[Token]) -> set[str]:
    return {token.kind for token in tokens}


def rewritten(tokens: Sequence[Token], *rules: str) -> list[Token]:
    """Applies rules such as `mod number letters => $3 mod $2`, one after another.

    On the left are kinds: `a/b` is either, and `!a/b` any other, or an end of the answer. On the
    right are new kinds, and `$1` for the first token matched.
    """
    done = list(tokens)
    for rule in rules:
        pattern, _, replacement = rule.partition(" =>")
        done = _replaced(done, list(map(_test, pattern.split())), replacement.split())
    return done


def _test(word: str) -> tuple[bool, set[str]]:
    negated = word.startswith("!") and word != "!"
    return negated, set(re.split(r"(?<=.)/(?=.)", word[negated:]))


def _replaced(
    tokens: list[Token], tests: Sequence[tuple[bool, set[str]]], replacement: Sequence[str]
) -> list[Token]:
    rest, done = [NOTHING, *tokens, NOTHING], []
    at = 0
    while at < len(rest):
        run = rest[at : at + len(tests)]
        if len(run) < len(tests) or any(
            (token.kind in kinds) == negated
            for token, (negated, kinds) in zip(run, tests, strict=True)
        ):
            done.append(rest[at])
            at += 1
            continue
        done += [
            run[int(word[1:]) - 1] if word[0] == "$" else Token(word, run[0].text)
            for word in replacement
        ]
        at += len(run)
        # What was matched only as context may begin the next match.
        if len(run) > 1 and list(replacement[-1:]) == [f"${len(run)}"]:
            done.pop()
            at -= 1
    return [token for token in done if token.kind]


def without_words(tokens: Iterable[Token], *others: str) -> list[Token]:
    return [token for token in tokens if token.kind not in WORDS and token.kind not in others]
