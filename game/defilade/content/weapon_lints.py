"""Keys of a weapon that do nothing, because of what it fires."""

from collections.abc import Iterator

from defilade.content.catalogue import Content
from defilade.content.mods.locating import Key
from defilade.rules.gear import Weapon


def mechanisms_that_do_nothing(content: Content) -> Iterator[tuple[Key, str]]:
    def bursts(weapon: Weapon) -> bool:
        return content.ammunition[weapon.ammunition].explosive is not None

    for name, weapon in content.weapons.items():
        faults = {}
        if weapon.indirect and not bursts(weapon):
            faults["indirect"] = f"its round does not burst. Give ammunition.{weapon.ammunition} an `explosive`."
        if weapon.family == "mortar" and not weapon.indirect:
            faults["family"] = "it looks like a mortar, but needs a line of sight. Add indirect = true."
        if weapon.flight != Weapon.model_fields["flight"].default and not weapon.indirect:
            faults["flight"] = "only an `indirect` weapon has a time of flight. Add indirect = true, or take it out."
        if weapon.pellets > 1 and bursts(weapon):
            faults["pellets"] = "a round that bursts has no pellets. Give it ammunition with no `explosive`."
        if weapon.launcher and not bursts(content.weapons[weapon.launcher]):
            faults["launcher"] = f"{weapon.launcher} fires nothing that bursts. Give its ammunition an `explosive`."
        yield from ((("weapons", name, key), words) for key, words in faults.items())
