"""The likely fix for a key or a value that the content models have no place for."""

import re
from collections.abc import Sequence

from defilade.content.mods.locating import Key
from defilade.content.mods.schema import Slot
from defilade.content.problems import nearest, shown, suggestion

# Words that people try first, which are spelt nothing like the key.
_OTHER_WORDS = {"range": "bands", "ammo": "ammunition", "calibre": "ammunition", "caliber": "ammunition"}
_OTHER_WORDS |= {"accuracy": "sights", "zoom": "scope", "speed": "pace", "grenades": "explosives"}
_OTHER_WORDS |= dict.fromkeys(("inherits", "parent", "copy", "from"), "extends")


def for_unknown_key(name: str, value: object, key: Key, slot: Slot, known: Sequence[str], top: Slot) -> str:
    """`slot` is the table at `key`, which has no `name`. `top` is the whole file's."""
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
    first = next(iter(slot.fields))
    if isinstance(value, str) and slot.fields[first].refers:
        return f"Write {{ {first} = {shown(value)} }}."
    return f"Its keys are {', '.join(slot.fields)}."


def for_no_list(value: object, length: int) -> str:
    if length == 3 and isinstance(value, str) and re.fullmatch("#?[0-9a-fA-F]{6}", value):
        return f"Write red, green and blue as numbers: {list(bytes.fromhex(value[-6:]))}."
    return "Write it in [brackets], with commas between."
