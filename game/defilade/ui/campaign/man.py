"""One man's page: who he is, what he can do, where he is going, and his diary."""

from functools import partial

from defilade.campaign import grid, health, honours, learning, planning, squads, words
from defilade.campaign.tour import Man, Tour
from defilade.content.campaign_rules import Counter
from defilade.phrases import listed
from defilade.rules.check import LEVELS
from defilade.ui.campaign import portraits, wording
from defilade.ui.campaign.grid_view import draw_grid
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, FRIEND, GOOD, SAGE, TEXT
from defilade.ui.draw.words import sentence
from defilade.ui.hud.detail import ATTRIBUTES
from defilade.ui.scenes.dialogs import Option, Picker
from defilade.ui.scenes.lists import Block
from defilade.ui.scenes.page import caption, sheet

GAP = 10
GRAVE = ("killed", "died", "missing", "stain", "wounded", "fear", "home")
DEEDS: dict[Counter, str] = {"saved": "bandaged", "carried": "carried out", "downed": "brought down"}
PROUD = ("medal", "promoted", "title", "freed")


class ManPage(CampaignPage):
    def __init__(self, campaign: CampaignRouter, man: Man, among: list[Man]) -> None:
        """`among` are those that Previous and Next go through."""
        super().__init__(campaign)
        self.man, self._among = man, among
        self._record, self._diary = self.scroll(), self.scroll()

    def back(self) -> None:
        self.window.pop()

    def press(self, action: str) -> None:
        if step := {"pan-left": -1, "previous-man": -1, "pan-right": 1, "next-man": 1}.get(action):
            self._turn(step)
        else:
            super().press(action)

    def draw(self, pen: Pen) -> None:
        tour, man = self.tour, self.man
        background = tour.content.backgrounds.get(man.background)
        self.heading, self.subheading = (
            man.full_name,
            f"{honours.rank_of(tour, man).name}  ·  {tour.squads[man.squad].name}",
        )
        past = f"before the war: {background.name.lower()}" if background else ""
        joined = f"joined in {words.stage_name(tour, man.joined)}" if man.joined else "with the platoon from the start"
        self.story = " ".join(sentence(it) for it in (wording.from_home(man), past, joined) if it)
        super().draw(pen)

    def draw_body(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), tour, man = box, self.tour, self.man
        first, third = width * 0.22, width * 0.43
        self._draw_person(pen, sheet(pen, (x, y, first, height), 16))
        self._draw_record(pen, sheet(pen, (x + first + GAP, y, width - first - third - 2 * GAP, height), 16))
        x, upper = x + width - third, height * 0.58
        left, top, wide, tall = sheet(pen, (x, y, third, upper), 14)
        pen.whole((self._course(),), left, top + 6, wide, 13, TEXT)
        draw_grid(pen, self, man, (left, top + 20, wide, tall - 14))
        left, top, wide, tall = sheet(pen, (x, y + upper + GAP, third, height - upper - GAP), 14)
        caption(pen, "Diary, the latest first", left, top + 4)
        self._diary.prose(pen, _diary(tour, man), (left, top + 16, wide - 6, tall - 12))
        several = len(self._among) > 1
        self.offer(pen, "Next man", partial(self._turn, 1) if several else None, main=True)
        self.offer(pen, "Previous man", partial(self._turn, -1) if several else None)
        if man.serving and tour.squads[1:] and not (tour.under_way or tour.finished):
            self.offer(pen, "Transfer…", self._transfer)

    def _turn(self, step: int) -> None:
        index = next(index for index, man in enumerate(self._among) if man is self.man)
        self.man, self._record.first, self._diary.first = self._among[(index + step) % len(self._among)], 0, 0

    def _transfer(self) -> None:
        tour, man = self.tour, self.man
        options = [
            Option(
                squad.name, f"{len(squads.ready(tour, number))} fit, of {squads.strength(tour, number)}",
                self.choose(planning.transfer, tour, man, number), number == man.squad,
            )
            for number, squad in enumerate(tour.squads)
        ]  # fmt: skip
        self.window.push(Picker(self.window, f"Transfer {man.name} to", options))

    def _course(self) -> str:
        tour, man = self.tour, self.man
        following = grid.next_square(tour, man)
        if not (man.serving and following and learning.next_level_at(tour, man)) or tour.finished:
            return f"He reached level {man.level}. Each level gave him a square."
        step = f"His next level gives him {grid.square_at(tour, following).name}"
        if man.steer and man.steer != following:
            return f"{step}, on his way to {grid.square_at(tour, man.steer).name}."
        return f"{step}, as you told him." if man.steer else f"{step}. Click a square to steer him."

    def _draw_person(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), tour, man = box, self.tour, self.man
        self.session.portraits.draw(pen, man, x, y, width)
        bottom, y = y + height, y + width + 20
        portraits.draw_rank(pen, tour, man, x + width - 13, y, 26)
        pen.whole((honours.called(tour, man),), x, y, width - 30, 18, TEXT, True)
        pen.whole((wording.job(tour, man),), x, y + 22, width, 13, FRIEND)
        state = wording.state(tour, man) or ("Fit", GOOD)
        pen.text(state[0], x, y + 41, 13, state[1], True)
        y += 66
        needed, limit = learning.next_level_at(tour, man), health.strain_limit(tour, man)
        floor = tour.rules.experience.levels[man.level - 2] if man.level > 1 else 0
        growth = f"{needed - man.experience} experience to the next" if needed else "The highest"
        share = (man.experience - floor) / max(1, needed - floor) if needed else 1
        for label, said, part, colour in (
            (f"Level {man.level}", growth, share, FRIEND),
            ("Strain", f"{man.strain}; spent at {limit}", man.strain / limit, AMBER if man.strain >= limit else SAGE),
        ):
            pen.text(label, x, y, 13, TEXT, True)
            pen.text(said, x + width, y, 12, DIM, align="right")
            pen.gauge(x, y + 15, width + 1, part, colour)
            y += 37
        pen.phrase(x, y, (str(man.hit_points), 14, TEXT, True), ("hit points", 12, DIM, False))
        pen.phrase(x + width / 2, y, (str(man.stamina), 14, TEXT, True), ("stamina", 12, DIM, False))
        medals = portraits.medals_of(tour, man)
        tall = min(110, bottom - y - 14, 1.9 * width / max(1, len(medals)))
        for slot, medal in enumerate(medals):
            pitch = min(tall * 0.6, width / len(medals))
            portraits.draw_medal(pen, medal, x + pitch * (slot + 0.5), y + 18 + tall / 2, tall)
            if pen.hot(f"medal {slot}", (x + pitch * slot, y + 18, pitch, tall)):
                self.tip = f"{medal.name}, {medal.story}."

    def _draw_record(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), man = box, self.man
        attributes = grid.attributes_of(self.tour, man)
        for slot, name in enumerate(ATTRIBUTES.values()):
            value, own = next((value, man.attributes[key]) for key, value in attributes.items() if key == name)
            middle = x + width * (slot + 0.5) / len(ATTRIBUTES)
            pen.text(name.capitalize(), middle, y + 6, 10, DIM, align="centre")
            pen.text(str(value), middle, y + 27, 20, GOOD if value > own else TEXT, True, "centre")
        self._record.prose(pen, _record(self.tour, man), (x, y + 48, width - 4, height - 44))


def _record(tour: Tour, man: Man) -> list[Block]:
    content, counts = tour.content, man.counts
    background, by_level = content.backgrounds.get(man.background), dict[int, list[str]]()
    for skill in {**man.skills, **(background.skills if background else {})}:
        by_level.setdefault(learning.level_in(tour, man, skill), []).append(words.skill_name(content, skill))
    skills = [
        f"{LEVELS[level].capitalize()}: {', '.join(by_level[level])}." for level in sorted(by_level)[::-1] if level
    ]
    if background and background.home:
        skills.append(f"At home in {listed([content.terrain[it].name.lower() for it in background.home])}.")
    talents = [f"{kind}: {word}." for kind, word in learning.talents(tour, man).items()]
    traits = []
    for id_, trait in ({id_: content.traits[id_] for id_ in man.gifts} | honours.earned_traits(tour, man)).items():
        traits.append(Block(trait.name, FOE if id_.startswith("fear-") else TEXT, True, 13))
        traits += [Block(" ".join(words.trait_effects(content, trait)), DIM, size=12)]
    service = [
        words.counted(counts.get("battles", 0), "battle")
        + f", {counts.get('victories', 0)} won" * ("battles" in counts)
    ]
    service += [words.counted(counts["wounds"], "wound")] if counts.get("wounds") else []
    for counter, said in DEEDS.items():
        service += [f"{words.counted(counts[counter], 'man')} {said}"] if counts.get(counter) else []
    stain = [Block("He has fired on a man who had surrendered.", FOE, size=13)] * bool(counts.get("stains"))
    sections = {
        "Service": [Block(sentence("; ".join(service)), size=13), *stain],
        "Skills": [Block(line, size=13) for line in skills or ["None."]],
        "Talents": [
            Block(" ".join(talents), size=13) if talents else Block("Battle has shown none yet.", DIM, size=13)
        ],
        "Traits": traits or [Block("His first battle will give him one.", DIM, size=13)],
    }
    return [
        it
        for name, blocks in sections.items()
        for it in (Block("", size=12), Block(name.upper(), AMBER, True, 11), *blocks)
    ][1:]


def _diary(tour: Tour, man: Man) -> list[Block]:
    blocks = []
    for stage in sorted({entry.stage for entry in man.diary}, reverse=True):
        blocks.append(Block(words.stage_name(tour, stage), DIM, True, 12))
        for entry in (entry for entry in man.diary if entry.stage == stage):
            blocks.append(
                Block(entry.text, FOE if entry.news in GRAVE else GOOD if entry.news in PROUD else TEXT, size=13)
            )
        blocks.append(Block("", size=10))
    return blocks[:-1]
