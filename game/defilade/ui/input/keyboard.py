"""The keyboard's layout: which key each name in a binding stands for, and what is engraved on it.

Bindings use the names of a US keyboard. A name goes to the key that bears it. If none does, it goes to the key in its
US place, or else to a free one nearby. So every name has a key on every layout, and every key has a name.
"""

import string
from collections.abc import Mapping

import pygame

# By scancode, which is a key's place.
US = {
    **dict(enumerate(string.ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
}
EXTRA = pygame.KSCAN_NONUSBACKSLASH  # beside the left Shift, on some keyboards only
UNUSED = "\\;'/"  # by the default bindings, so these take whatever keys are left
_SCANCODES = 512
_SIGNS = range(0x21, 0x3000)


class Layout:
    def __init__(self, signs: Mapping[int, str]) -> None:
        """`signs` has what each key types, by scancode. A dead key has none."""
        # Where the digits need Shift, they are engraved on the top row all the same.
        digits = {place: name for place, name in US.items() if name.isdigit() and name not in signs.values()}
        self._signs = {**signs, **digits}
        self.names = _names(self._signs)
        self._places = {name: place for place, name in self.names.items()}

    def engraving(self, name: str) -> str:
        if name not in self._places:
            return name.title()
        sign = self._signs.get(self._places[name])
        if sign is None:
            return "Accent"
        return sign.upper() if len(sign.upper()) == 1 and sign != "µ" else sign  # ß would become SS

    def name_for(self, stored: str) -> str:
        """Settings may name a key by a sign that a US keyboard has no key for, such as `#`."""
        if stored in self._places:
            return stored
        return next((self.names[place] for place, sign in self._signs.items() if sign == stored), stored)


def _names(signs: Mapping[int, str]) -> dict[int, str]:
    bearers = {sign: place for place, sign in signs.items() if place != EXTRA or sign in UNUSED}
    if "+" in bearers:
        bearers.setdefault("=", bearers["+"])
    names = {bearers[name]: name for name in US.values() if name in bearers}
    for unused in (False, True):
        missing = {place: name for place, name in US.items() if name not in bearers and (name in UNUSED) == unused}
        names |= {place: name for place, name in missing.items() if place not in names and place in signs}
        for home, name in missing.items():
            if name not in names.values():
                # A dead key comes last, since SDL cannot say what is engraved on it.
                _, _, place = min((free not in signs, abs(free - home), free) for free in US if free not in names)
                names[place] = name
    return {place: names.get(place, f"key {place}") for place in (*US, EXTRA)}


def read_layout() -> Layout:
    """The one that is in use now. The display must be open."""
    # This looks up a sign's scancode, for which pygame has no function.
    place_of = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    places = ((int(place_of[code]), chr(code)) for code in _SIGNS)
    return Layout({place: sign for place, sign in places if place in US or place == EXTRA})
