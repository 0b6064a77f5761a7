"""The arrays and objects that are written out in a script or a JSON text. One pass over its tokens, with no recursion.

Code is not understood, only stepped over: a member that is no plain value is left out, and what it holds is kept apart.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from extraction.errors import PageRefusedError

# A large city's calendar for a year is about 2 million characters.
MAX_CHARACTERS = 5_000_000
# Data nests about ten deep, and bundled code a few dozen.
MAX_NESTING = 200

# Every closing mark is optional, so that no text is scanned twice.
_TOKEN = re.compile(
    r"""\s*+(?:(?P<comment>//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))
    |(?P<string>"(?:[^"\\\n]++|\\(?s:.))*+"?|'(?:[^'\\\n]++|\\(?s:.))*+'?|`(?:[^`\\]++|\\(?s:.))*+`?)
    |(?P<word>[\w$.]++)|(?P<mark>\S)|\Z)""",
    re.VERBOSE,
)
_REST_OF_PATTERN = re.compile(r"(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\]?)*+/?")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_WHOLE_NUMBER = re.compile(r"[0-9]{1,15}")
_CONSTANTS = {"true": True, "false": False}
# A name or a key is among the last few tokens before its value.
_TOKENS_KEPT = 8

Literal = tuple[str, object]  # the name that it is given, if any, and the value


class _Code(str):
    """A word or mark, as against a string's text."""


@dataclass(slots=True)
class _Bracket:
    opening: str
    values: list[object] = field(default_factory=list)
    members: dict[str, object] = field(default_factory=dict)
    tokens: list[object] = field(default_factory=list)  # since the last comma


def read_literals(text: str) -> list[Literal]:
    if len(text) > MAX_CHARACTERS:
        raise PageRefusedError(f"the script's data is longer than the limit of {MAX_CHARACTERS:,} characters")
    with suppress(ValueError, RecursionError):
        return [("", json.loads(text, strict=False))]
    return _Scanner().scan(text)


def strings_in(script: str) -> Iterator[str]:
    return (_unquoted(token) for kind, token in _tokens(script[:MAX_CHARACTERS]) if kind == "string")


def too_deep() -> PageRefusedError:
    return PageRefusedError(f"the script's data is nested deeper than the limit of {MAX_NESTING}")


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    position, previous = 0, "("
    while (match := _TOKEN.match(text, position)) and (kind := match.lastgroup):
        token, position = match[kind], match.end()
        if token == "/" and (previous in "(,=:[!&|?{;" or previous == "return"):
            pattern = _REST_OF_PATTERN.match(text, position)
            position = pattern.end() if pattern else position
        if kind != "comment":
            previous = token
            yield kind, token


class _Scanner:
    def __init__(self) -> None:
        self._open = [_Bracket("")]
        self._found: list[Literal] = []

    def scan(self, text: str) -> list[Literal]:
        """What a bracket that is never closed holds is left out: a download cut short is not a shorter list."""
        for kind, token in _tokens(text):
            if kind == "string":
                self._add(_unquoted(token))
            elif token in ("[", "{", "("):
                if len(self._open) > MAX_NESTING:
                    raise too_deep()
                self._open.append(_Bracket(token))
            elif token in ("]", "}", ")") and len(self._open) > 1:
                self._end_member()
                self._close(self._open.pop())
            elif token in (",", ";"):
                self._end_member()
            else:
                self._add(_Code(token))
        del self._open[1:]
        self._end_member()
        return self._found

    def _add(self, token: object) -> None:
        tokens = self._open[-1].tokens
        if len(tokens) > _TOKENS_KEPT and isinstance(tokens[-1], _Code) and tokens[-1] not in ("=", ":", "Date"):
            self._set_apart(tokens[:-1])
            tokens[:-1] = [_Code("…")]
        tokens.append(token)

    def _end_member(self) -> None:
        bracket = self._open[-1]
        tokens, bracket.tokens = bracket.tokens, []
        if bracket.opening == "{" and len(tokens) == 3 and isinstance(tokens[0], str) and tokens[1] == ":":
            bracket.members[str(tokens[0])] = _value(tokens[2])
        elif bracket.opening in ("[", "(") and tokens:
            bracket.values.append(_value(tokens[0]) if len(tokens) == 1 else None)
            self._set_apart(tokens if len(tokens) > 1 else [])
        else:
            self._set_apart(tokens)

    def _close(self, bracket: _Bracket) -> None:
        before = self._open[-1].tokens
        if bracket.opening != "(":
            self._add(bracket.values if bracket.opening == "[" else bracket.members)
        elif before[-2:] == ["new", "Date"]:
            before[-2:] = [_constructed_date(bracket.values)]
        elif before[-1:] == ["JSON.parse"] and bracket.values and isinstance(bracket.values[0], str):
            with suppress(ValueError, RecursionError):
                before[-1] = json.loads(bracket.values[0], strict=False)
        else:
            name = before[-1] if before and isinstance(before[-1], _Code) else ""
            self._found += [(str(name), each) for each in bracket.values if each and isinstance(each, list | dict)]
            self._add(_Code("()"))

    def _set_apart(self, tokens: list[object]) -> None:
        name = ""
        for token in tokens:
            if isinstance(token, _Code) and token not in ("=", ":"):
                name = str(token)
            elif token and isinstance(token, list | dict):
                self._found.append((name, token))


def _value(token: object) -> object:
    if not isinstance(token, _Code):
        return token
    return int(token) if _WHOLE_NUMBER.fullmatch(token) else _CONSTANTS.get(token)


def _constructed_date(arguments: list[object]) -> object:
    match arguments:
        case [only]:
            return only
        case [int(year), int(months_before), int(day), *clock] if all(isinstance(each, int) for each in clock):
            hour, minute, *_ = *clock, 0, 0
            with suppress(ValueError, OverflowError):
                return f"{date(year, months_before + 1, day)} {hour:02}:{minute:02}"
    return None


def _unquoted(token: str) -> str:
    text = token[1:].removesuffix(token[0])
    return _ESCAPE.sub(_unescaped, text) if "\\" in text else text


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2]
    return chr(int(code, 16)) if code else " " if escape[3] in "nrt\n" else escape[3]
