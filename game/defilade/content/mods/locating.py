"""The tokens of TOML, and the line that each key is written on."""

import re
from collections.abc import Iterator

Key = tuple[str | int, ...]

STRING = r'''"""(?:[^"\\]|\\[\s\S]?|"(?!""))*+"{0,5}|\'\'\'[\s\S]*?(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?'''
TOKEN = re.compile(rf"{STRING}|#[^\n]*|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.#\"']+")


class Locator:
    """tomllib keeps no positions, so valid TOML is walked once more when a line is wanted."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Key, int] = {}
        self.table: Key = ()
        self._line = 1
        self._counts: dict[Key, int] = {}  # entries so far in each [[list of tables]]
        self._tokens = self._scan(text)
        self._token = next(self._tokens, "")
        while self._token:
            if self._token == "[":
                self._heading()
            elif self._token == "\n":
                self._advance()
            else:
                self._pair(self.table)

    def _scan(self, text: str) -> Iterator[str]:
        for token in TOKEN.findall(text):
            if not token.startswith("#"):
                yield token
            self._line += token.count("\n")

    def _advance(self) -> str:
        token, self._token = self._token, next(self._tokens, "")
        return token

    def _key(self, key: Key, end: str) -> Key:
        while self._token not in (end, ""):
            if self._token != ".":
                if key in self._counts:
                    key += (self._counts[key] - 1,)
                key += (self._token.strip("\"'"),)
                self.lines.setdefault(key, self._line)
            self._advance()
        return key

    def _heading(self) -> None:
        self._advance()
        listed = self._token == "[" and bool(self._advance())
        self.table = self._key((), "]")
        if listed:
            self._counts[self.table] = self._counts.get(self.table, 0) + 1
            self.table += (self._counts[self.table] - 1,)
        self.lines[self.table] = self._line
        while self._token == "]":
            self._advance()

    def _pair(self, table: Key) -> None:
        key = self._key(table, "=")
        self._advance()
        self._value(key)

    def _value(self, key: Key) -> None:
        self.lines.setdefault(key, self._line)
        opening, index = self._advance(), 0
        if opening not in ("[", "{"):
            while self._token not in (",", "]", "}", "\n", ""):
                self._advance()
            return
        while self._token not in ("]", "}", ""):
            if self._token in (",", "\n"):
                self._advance()
            elif opening == "{":
                self._pair(key)
            else:
                self._value((*key, index))
                index += 1
        self._advance()
