"""The likely fix for a key or a value that the content models have no place for."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from defilade.content.mods.locating import Key
from defilade.content.mods.schema import Slot
from defilade.content.problems import nearest, shown, suggestion

# Words that people try first, which are spelt nothing like the key.
_OTHER_WORDS = {"range": "bands", "ammo": "ammunition", "calibre": "ammunition", "caliber": "ammunition"}
_OTHER_WORDS |= {"accuracy": "sights", "zoom": "scope", "speed": "pace", "grenades": "explosives"}
_OTHER_WORDS |= dict.fromkeys(("inherits", "parent", "copy", "from"), "extends")
_OTHER_WORDS |= {"bolt": "cycle", "rpm": "rate", "rof": "rate", "overheat": "barrel_change", "buckshot": "pellets"}
_OTHER_WORDS |= {"minimum_range": "min_range", "time_of_flight": "flight", "underbarrel": "launcher", "fuse": "fuze"}

_NO = "The game has no such thing"
_MODIFIER = "with `name`, `affects`, `value` and `when`"
_EVENT = "Use [[scenarios.ID.events]] with `when` and `do`"
_CAMPAIGN = 'Use [campaigns.ID] with stages = [{ scenario = "first" }, { scenario = "second" }].'
# What to say of a key, by the first pattern that it fits.
_KEYS = {
    "vehicles": f"{_NO}: only men on foot fight. A wreck can be [terrain].",
    "campaigns.*.scenarios": _CAMPAIGN,
    "campaigns.*.battles": _CAMPAIGN,
    "scenarios.*.next": _CAMPAIGN,
    "scenarios.*.triggers": f'{_EVENT}, such as do = [{{ kind = "say", side = "blue", text = "..." }}].',
    "scenarios.*.units.*.arrives": f'{_EVENT}: when = {{ seconds = {{ least = 180 }} }}, and kind = "arrive" in `do`.',
    "weapons.*.muzzle_velocity": f"{_NO}: a bullet arrives at once. `bands` sets how well it shoots at each range, "
    "and `flight` the time that an `indirect` round is in the air.",
    "weapons.*.bolt": 'Write `cycle` for the time to work its action, as in cycle = "1.75 s".',
    "ammunition.*.penetration": f"{_NO} as a key: a bullet goes through cover whose `resistance` is less than its "
    "`damage`.",
    "explosives.*.fire": f"{_NO}: nothing burns. For white phosphorus, give it `smoke`, `lasts`, `damage`, `lethal` "
    "and `wounding`.",
    "terrain.*.floors": f"{_NO}: a building has one floor. `height` sets how tall it is.",
    "roles.*.weapons": "Write `weapon` and `sidearm`, one id each. For a launcher on a rifle, set the rifle's "
    "`launcher`.",
    "traits.*.shot": f"Write a modifier: [traits.{{id}}.modifiers.ID], {_MODIFIER}.",
    "rules.damage.parts.*": f"{_NO} as a new part of the body.",
    "rules.conditions.weather.*": f"{_NO} as a new kind of weather: change the numbers of one that it has.",
    "rules.conditions.light.*": f"{_NO} as a new kind of light: change the numbers of one that it has.",
    "rules.bodies.*": f"{_NO} as a body with a new name: change one that it has, and name that in `rules.body`.",
    "rules.shot.*": f"For a rule of your own, write a modifier: [modifiers.ID], {_MODIFIER}.",
}
# And of a word, by its key.
_WORDS = {
    ("family", "flamethrower"): f"{_NO}: nothing burns. The nearest is a `launcher` with short `bands`.",
    ("hat", "stahlhelm"): 'Write "helmet", and set its colour with `headgear`.',
    ("roof", "slate"): 'Write "tiles", and set their colour with `accent`.',
    ("when", "objective"): f"A script cannot wait for that. {_EVENT}.",
}
_SAYING = ("message", "say", "text")


def for_unknown_key(name: str, value: object, key: Key, slot: Slot, known: Sequence[str], top: Slot) -> str:
    """`slot` is the table at `key`, which has no `name`. `top` is the whole file's."""
    if words := _for_known_guess(name, key, known):
        return words
    if not key and "rules" in known:
        loose = not isinstance(value, dict) and not nearest(name, known)
        return "Put it under a heading such as [weapons.m16]." if loose else suggestion(name, known)
    if not key and isinstance(value, dict):
        return "mod.toml holds no tables: its keys come first, and content goes in any other .toml file beside it."
    if _OTHER_WORDS.get(name) in known:
        return f'Did you mean "{_OTHER_WORDS[name]}"?'
    if not nearest(name, known, 0.8):
        for inner, below in slot.fields.items():
            if name in below.fields or (below.form == "table" and name in below.choices):
                return f"It goes inside `{inner}`: write {inner}.{name} = ..."
        for inner, below in slot.fields.items():
            if below.form == "word" and below.refers and name in top.fields[below.refers[0]].item().fields:
                return f"It is a key of its `{inner}`: set it under [{below.refers[0]}.ID]."
    if is_dotted_id(name, value, key):
        return f'An id with a dot in it needs quotes: [{key[0]}."{key[1]}.{name}"].'
    return suggestion(name, known)


def _for_known_guess(name: str, key: Key, known: Sequence[str]) -> str:
    path = ".".join(map(str, (*key, name)))
    for pattern, words in _KEYS.items():
        if not fnmatchcase(path, pattern):
            continue
        if not pattern.endswith("*"):
            return words.replace("{id}", str(key[-1]) if key else "")
        # Any name fits such a pattern, so a slip of the finger must not.
        if len(key) == pattern.count(".") and not nearest(name, known, 0.7):
            return f"{words} {suggestion('', known)}"
    return ""


def for_unknown_word(key: Key, value: object, choices: Sequence[str]) -> str:
    """Empty if there is nothing better to say than the nearest spelling."""
    if not isinstance(value, str) or not key:
        return ""
    if words := _WORDS.get((str(key[-1]), value)):
        return words
    inside = [choice for choice in choices if choice in re.split(r"[\s_-]+", value)]  # as in "bolt-action"
    return f'Did you mean "{inside[0]}"?' if len(inside) == 1 else ""


def for_unknown_order(kind: object) -> str:
    return f'A script gives only orders. {_EVENT}, and kind = "say" in `do`.' if kind in _SAYING else ""


def for_wrong_value(key: Key, value: object) -> str:
    if key[-1:] == ("bands",) and isinstance(value, list) and all(type(it) in (int, float) for it in value):
        return f"Write {shown(sorted(set(value)))}."
    return ""


def is_dotted_id(name: str, value: object, key: Key) -> bool:
    """As in [ammunition.5.56]."""
    return len(key) == 2 and isinstance(value, dict) and name[:1].isdigit()


def for_no_table(value: object, key: Key, slot: Slot, top: Slot) -> str:
    if len(key) == 2 and key[0] == "rules" and key[1] in top.fields["rules"].fields["modules"].choices:
        return f"To switch it on or off, write modules.{key[1]} = true or false."
    if len(key) == 2 and key[0] != "rules" and key[1] in (*slot.fields, "extends"):
        return f"The heading lacks an id: write [{key[0]}.ID]."
    if isinstance(value, list) and len(key) < 3:
        return "Use single brackets in its heading."
    if not slot.fields:
        return "Write { name = value, ... }."
    if set(slot.fields) == {"least", "most"}:
        return f"Write {{ least = {shown(value)} }} for that or more, or {{ most = {shown(value)} }} for that or less."
    first = next(iter(slot.fields))
    if isinstance(value, str) and slot.fields[first].refers:
        return f"Write {{ {first} = {shown(value)} }}."
    return f"Its keys are {', '.join(slot.fields)}."


def for_no_list(value: object, length: int) -> str:
    if length == 3 and isinstance(value, str) and re.fullmatch("#?[0-9a-fA-F]{6}", value):
        return f"Write red, green and blue as numbers: {list(bytes.fromhex(value[-6:]))}."
    return "Write it in [brackets], with commas between."
