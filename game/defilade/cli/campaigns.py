"""`campaign new`, `campaign auto` and `campaign show`."""

import secrets

import typer

from defilade import stopping
from defilade.campaign import fighting, honours, province, reports, stages, words
from defilade.campaign.starting import new_tour
from defilade.campaign.storage import CampaignFile
from defilade.campaign.tour import Tour
from defilade.cli.output import note, say, say_json, say_table
from defilade.content.catalogue import Content
from defilade.records.writing import check_writable
from defilade.rules.definition import Side


def new(path: str, content: Content, id_: str | None, side: Side | None, seed: int | None, as_json: bool) -> None:
    check_writable(path)
    tour = new_tour(content, id_, side, secrets.randbelow(1_000_000) if seed is None else seed)
    CampaignFile.create(path, tour)
    if as_json:
        say_json(reports.summary(tour))
    else:
        say(f"{path}: {tour.campaign.name}, as {tour.army.name}, with seed {tour.seed}.")
        say("Open it with `defilade play`, or leave it to the AI with `defilade campaign auto`.")


def auto(path: str, more: int | None, level: str, as_json: bool) -> None:
    """The file is written after each battle, and with the battle in it if a signal stops one."""
    file = opened(path)
    tour = file.tour
    last = len(tour.campaign.stages) if more is None else min(len(tour.campaign.stages), tour.stage + more)
    with stopping.deferred() as stop:
        while tour.stage < last and not stop.number:
            if not tour.under_way:
                stages.set_out(tour)
            elif pending := stages.pending(tour):
                _fight(file, pending[0], level, stop)
            else:
                stages.close(tour)
                note(_stage_line(tour, tour.stage))
            file.write()
        _report(tour, as_json)
    raise typer.Exit(stop.exit_code)


def show(path: str, as_json: bool) -> None:
    _report(opened(path).tour, as_json)


def opened(path: str) -> CampaignFile:
    file = CampaignFile.open(path)
    note(file.warning and f"warning: {file.warning}")
    return file


def _fight(file: CampaignFile, offer: int, level: str, stop: stopping.Stop) -> None:
    tour = file.tour
    if match := fighting.resume(tour, offer, level, file.battles.get(offer)):
        fighting.fight(match, lambda: stop.number)
        if match.result:
            tour.offers[offer].outcome = fighting.outcome_of(tour, offer, match)
        else:
            file.battles[offer] = match.saved(file.path)
    else:
        note(f"warning: {tour.offers[offer].name} has been called off. {tour.offers[offer].called_off}")


def _stage_line(tour: Tour, stage: int) -> str:
    fought = [f"{it.name}: {words.result(tour, it).lower()}" for it in tour.battles if it.stage == stage]
    return f"{words.stage_name(tour, stage)}. {'; '.join(fought) or 'Nobody was sent'}."


def _report(tour: Tour, as_json: bool) -> None:
    if as_json:
        say_json(reports.summary(tour))
        return
    won = sum([tour.has_won(it) for it in tour.battles])
    say(f"{tour.campaign.name}: {tour.army.name}, seed {tour.seed}")
    done = f"{tour.stage} of {len(tour.campaign.stages)} stages done"
    say(f"{done}, {won} of {len(tour.battles)} battles won, {tour.prestige} prestige.")
    if tour.finished:
        say(f"{province.ending(tour).name}. {province.ending(tour).text}")
    for steps in sorted(set(tour.control.values()), reverse=True):
        names = [tour.campaign.districts[id_].name for id_, control in tour.control.items() if control == steps]
        say(f"{words.control(steps).capitalize()}: {', '.join(names)}.")
    say("")
    titles = tour.rules.grid.titles
    say_table(
        ("Man", "Squad", "Job", "Title", "Status", "Level", "Battles", "Medals"),
        [
            (
                honours.called(tour, man), tour.squads[man.squad].name, tour.content.roles[man.role].name,
                titles[man.title].name if man.title else "", reports.status_of(tour, man), man.level,
                man.counts.get("battles", 0), len(man.medals),
            )
            for man in sorted(tour.men, key=lambda man: (not man.serving, man.squad))
        ],
        words=5,
    )  # fmt: skip
    say(f"\nHash {tour.hash()}")
