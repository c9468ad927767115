"""The whole platoon at a glance, a column to a squad."""

from functools import partial

from defilade.campaign import health, honours, squads, words
from defilade.campaign.tour import Man
from defilade.ui.campaign import portraits, wording
from defilade.ui.campaign.faces import draw_row
from defilade.ui.campaign.page import CampaignPage
from defilade.ui.campaign.router import CampaignRouter
from defilade.ui.draw.pen import Box, Pen
from defilade.ui.draw.theme import AMBER, DIM, FOE, SAGE, TEXT
from defilade.ui.scenes.page import caption, sheet

ACROSS, GAP = 3, 10
LEAST, MOST = 33, 62  # the height of a man's row
HEAD, ABSENT = 34, 52
NAMED = 130  # the room for an absent man's face and name
STATE = 128  # the width of a row's right end


class Platoon(CampaignPage):
    tab = "Platoon"

    def __init__(self, campaign: CampaignRouter) -> None:
        super().__init__(campaign)
        self.heading, self._first = self.tour.army.name, 0
        self.story = "Click a man for his page."
        self._lists = [self.scroll() for _ in range(ACROSS)]

    def draw_body(self, pen: Pen, box: Box) -> None:
        (x, y, width, height), tour = box, self.tour
        fit, hurt = (sum(man.status == status for man in tour.men) for status in ("ready", "wounded"))
        self.subheading = f"{words.counted(fit, 'man')} fit" + f", {hurt} wounded" * bool(hurt)
        absent = {
            name: [man for man in tour.men if man.status == it]
            for name, it in (("Missing", "missing"), ("Sent home", "home"))
        }
        if absent := {name: men for name, men in absent.items() if men}:
            height -= ABSENT + GAP - 6
            self._draw_absent(pen, absent, (x, y + height + GAP, width, ABSENT))
        room = height - HEAD - 6
        columns = self._columns(int(room / 48))
        across = (width + GAP) / (2 if len(columns) < ACROSS else ACROSS)
        if len(columns) > ACROSS:
            self.offer(pen, "The other squads", partial(setattr, self, "_first", ACROSS - self._first), main=True)
        everyone = [man for _, men in columns for man in men]
        for slot, (squad, men) in enumerate(columns[self._first : self._first + ACROSS]):
            left, top, wide, _ = sheet(pen, (x + slot * across, y, across - GAP, height), 8)
            pitch = max(LEAST, min(MOST, room / max(10, len(men))))
            wide -= 8 * (pitch * len(men) > room + 0.5)  # for the bar
            pen.whole((tour.squads[squad].name,), left + 4, top + 10, wide - STATE - 60, 15, TEXT, True)
            pen.text("LEVEL", left + wide - STATE - 26, top + 12, 10, DIM, align="centre")
            pen.text("STRAIN", left + wide - 8, top + 12, 10, DIM, align="right")
            for man, at in self._lists[slot].rows(pen, men, (left, y + HEAD, wide, room + 0.5), pitch):
                self._draw_man(pen, man, everyone, (left, at, wide, pitch - 2))

    def _columns(self, rows: int) -> list[tuple[int, list[Man]]]:
        """A squad of more than so many rows runs on into any column that is free."""
        columns, count = [], len(self.tour.squads)
        for squad in range(count):
            men = squads.members(self.tour, squad)
            parts = max(1, min(ACROSS // count, -(-len(men) // rows)))
            each = -(-len(men) // parts)
            columns += [(squad, men[part * each : (part + 1) * each]) for part in range(parts)]
        return columns

    def _draw_absent(self, pen: Pen, absent: dict[str, list[Man]], box: Box) -> None:
        x, y, width, height = sheet(pen, box, 8)
        for name, men in absent.items():
            wide = (width - 100 * len(absent)) * (len(men) + 2) / sum(len(each) + 2 for each in absent.values())
            caption(pen, name, x + 6, y + height / 2)
            named = len(men) * NAMED <= wide
            pitch = NAMED if named else 0
            for slot, group in enumerate([[man] for man in men] if named else [men]):
                left = x + 84 + slot * pitch
                if man := draw_row(pen, self.campaign, group, (left, y, height if named else wide, height)):
                    self.tip = wording.in_short(self.tour, man) + "\nA mission may free him." * (
                        man.status == "missing"
                    )
                if named:
                    called = honours.called(self.tour, group[0]), group[0].name
                    pen.whole(called, left + height + 6, y + height / 2, NAMED - height - 10, 13, TEXT)
            x += wide + 100

    def _draw_man(self, pen: Pen, man: Man, among: list[Man], box: Box) -> None:
        (x, y, width, height), tour = box, self.tour
        pen.row(f"man {man.id}", box, partial(self.campaign.man, man, among))
        self.session.portraits.draw(pen, man, x, y, height)
        apart = min(9.5, height * 0.23)
        upper, lower, right = y + height / 2 - apart, y + height / 2 + apart, x + width - 8
        left, level = x + height + 8, right - STATE - 18
        fit, state = man.status == "ready", wording.state(tour, man)
        end = pen.whole(
            (honours.called(tour, man),), left, upper, level - left - 36, 13 + (height > 36), TEXT if fit else DIM, True
        )
        portraits.draw_rank(pen, tour, man, end + 12, upper, 15)
        medals = portraits.medals_of(tour, man)
        job, title = wording.job(tour, man), tour.rules.grid.titles[man.title].name if man.title else ""
        room = right - left - min(84, 21 * len(medals)) - 6
        end = pen.whole((job,), left, lower, room - (pen.measure(title, 12) + 8) * bool(title), 12, DIM)
        pen.text(title, end + 8, lower, 12, AMBER)
        pen.text(str(man.level), level, upper, 14, TEXT, True, "centre")
        portraits.draw_ribbons(pen, medals, right, lower + 1, 84)
        if fit:
            share = man.strain / health.strain_limit(tour, man)
            pen.gauge(right - 70, upper, 72, share, AMBER if state else SAGE)
            note = (state[0], AMBER) if state else (words.counted(len(man.fears), "fear") * bool(man.fears), FOE)
            pen.text(note[0], right - 76, upper, 11, note[1], True, "right")
        elif state:
            pen.text(state[0], right, upper, 11, state[1], align="right")
