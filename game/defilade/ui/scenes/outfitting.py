"""Change each man's role, weapon and grenades, within the force's points."""

from dataclasses import replace
from functools import partial

from defilade.content.catalogue import Setup
from defilade.content.outfit import MOST_OF_A_KIND, Kit, Outfit, Team
from defilade.paint import figures
from defilade.ui.draw import words
from defilade.ui.draw.pen import Action, Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, GOOD, TEXT
from defilade.ui.scenes.dialogs import Option, Picker
from defilade.ui.scenes.page import Page, caption, sheet, stepper
from defilade.ui.scenes.router import Router

COLUMN = 470
GROUND = (112, 112, 84)  # behind his figure, so that his weapon shows


class Outfitting(Page):
    heading = "Outfit"

    def __init__(self, router: Router, outfit: Outfit, setup: Setup, start: Action) -> None:
        super().__init__(router)
        self.outfit, self._content, self._start = outfit, setup.content, start
        self.subheading = setup.scenario.name
        self._list, self._kinds = self.scroll(), self.scroll()
        self._chosen = (0, 0)  # a team, and a man of it

    def draw_body(self, pen: Pen, box: Box) -> None:
        outfit, (left, top, whole, tall) = self.outfit, box
        teams, left_over = outfit.teams, outfit.points - outfit.spent
        balance = f"{left_over} to spend" if left_over >= 0 else f"{-left_over} too many"
        end = pen.text(
            balance, left + whole, 48, 20, FOE if left_over < 0 else GOOD if left_over else TEXT, True, "right"
        )
        pen.text(f"{outfit.points - left_over} of {outfit.points} points", end - 14, 50, 14, DIM, align="right")
        self.offer(pen, "Start", self._start if left_over >= 0 else None, main=True)
        self.offer(pen, "As issued", outfit.reset if outfit.changed else None)
        self.footnote(pen, box, "Cheaper roles and fewer grenades free points. Weight slows a man, and tires him.")
        x, _, width, _ = inside = sheet(pen, (left, top, whole - COLUMN - 12, tall))
        rows = [(number, man) for number, team in enumerate(teams) for man in range(-1, len(team.men))]
        for (number, man), y in self._list.rows(pen, rows, inside, 34):
            if man < 0:
                pen.text(f"{number + 1}  {teams[number].name.upper()}", x, y + 18, 12, FRIEND, True, width=width)
            else:
                self._draw_row(pen, teams[number].men[man], (number, man), (x, y, width, 31))
        inside = sheet(pen, (left + whole - COLUMN, top, COLUMN, tall))
        if teams:
            self._draw_man(pen, teams[self._chosen[0]], self._chosen[1], inside)

    def _draw_row(self, pen: Pen, kit: Kit, place: tuple[int, int], box: Box) -> None:
        content, (x, y, width, height) = self._content, box
        pen.row(f"man {place[0]}.{place[1]}", box, partial(setattr, self, "_chosen", place), place == self._chosen)
        y, issued = y + height / 2, Kit.issued(content, kit.role)
        pen.text(content.roles[kit.role].name, x + 12, y, 14, TEXT, True, width=140)
        pen.text(
            content.weapons[kit.weapon].name, x + 160, y, 13, TEXT if kit.weapon == issued.weapon else AMBER, width=130
        )
        carried = ", ".join(f"{content.explosives[name].name} ×{n}" for name, n in sorted(kit.explosives))
        pen.text(carried, x + 298, y, 12, DIM if kit.explosives == issued.explosives else AMBER, width=width - 344)
        pen.text(str(self.outfit.cost(kit)), x + width - 12, y, 14, TEXT, True, "right")

    def _draw_man(self, pen: Pen, team: Team, index: int, box: Box) -> None:
        content, kit, (x, y, width, height) = self._content, team.men[index], box
        role, weapon = content.roles[kit.role], content.weapons[kit.weapon]
        pen.box((x, y, 128, 128), GROUND)
        uniform, size = content.uniforms[role.uniform], round(56 * pen.scale)
        make = partial(figures.soldier, uniform, weapon, "standing", 0, 28, size)
        if figure := self.window.image_cache.get(("portrait", repr(uniform), repr(weapon), size), make):
            pen.stamp(figure, x + 54, y + 76)
        pen.text(role.name, x + 144, y + 12, 20, TEXT, True, width=width - 144)
        skills = [f"{level} in {name.rpartition('.')[2]}" for name, level in role.skills.items() if level != "skilled"]
        gifts = [*skills, *(content.traits[name].name for name in role.traits), *["radio"] * role.radio]
        gifts += [content.armour[name].name for name in role.armour]
        about = words.sentence(", ".join(gifts).lower()) or "No special training."
        pen.excerpt(f"{'Leads the team. ' * (index == 0)}{about}", (x + 144, y + 42, width - 144, 96), 13, DIM)
        for row, (label, name, pick) in enumerate(
            (("Role", role.name, self._pick_role), ("Weapon", weapon.name, self._pick_weapon))
        ):
            pen.text(label, x, y + 161 + 40 * row, 14, DIM)
            pen.button(
                f"{name}…", (x + 144, y + 144 + 40 * row, width - 144, 34), partial(pick, team, index), name=label
            )
        pen.text(self._about(kit.weapon), x + width, y + 232, 12, DIM, align="right", width=width)
        caption(pen, "Grenades and traps", x, y + 264)
        for name, top in self._kinds.rows(pen, self.outfit.explosives, (x, y + 280, width, height - 280), 36):
            number = kit.carried(name)
            less, more = (partial(self.outfit.change, team, index, kit.carrying(name, number + n)) for n in (-1, 1))
            pen.text(content.explosives[name].name, x, top + 16, 14, TEXT if number else DIM, width=width - 140)
            at = (x + width - 124, top, 124, 32)
            stepper(pen, name, at, str(number), less if number else None, more if number < MOST_OF_A_KIND else None)

    def _about(self, id_: str) -> str:
        weapon = self._content.weapons[id_]
        scope = f", {weapon.scope:g}× scope" if weapon.scope > 1 else ""
        rounds = f"{weapon.magazine} round{'s' * (weapon.magazine > 1)}"
        about = f"{words.plain(weapon.family).capitalize()}, {rounds}, to {weapon.bands[-1]:g} m{scope}"
        return ", ".join([about, *words.mechanisms(self._content, weapon)[:1]])

    def _pick_role(self, team: Team, index: int) -> None:
        content, options = self._content, {}
        for id_ in sorted(self.outfit.roles, key=lambda id_: (content.roles[id_].cost, id_ == team.men[index].role)):
            role, change = content.roles[id_], partial(self.outfit.change, team, index, Kit.issued(content, id_))
            detail = f"{content.weapons[role.weapon].name}  ·  {role.cost} points"
            if (role.name, detail) not in options or id_ == team.men[index].role:  # some differ only in a drill
                options[role.name, detail] = Option(role.name, detail, change, id_ == team.men[index].role)
        self.window.push(Picker(self.window, "His role", list(options.values())))

    def _pick_weapon(self, team: Team, index: int) -> None:
        outfit, kit, options = self.outfit, team.men[index], []
        for id_ in outfit.weapons:
            armed = replace(kit, weapon=id_)
            extra = outfit.cost(armed) - outfit.cost(kit)
            detail = self._about(id_) + (f"  ·  {extra:+} points" if extra else "")
            change = partial(outfit.change, team, index, armed)
            options.append(Option(self._content.weapons[id_].name, detail, change, id_ == kit.weapon))
        self.window.push(Picker(self.window, "His weapon", options))
