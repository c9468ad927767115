"""A campaign's file. A copy of it is kept beside it, for when it is damaged."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from defilade import folders
from defilade.campaign.tour import Tour
from defilade.errors import DefiladeError
from defilade.records.archive import Archive, Damaged, Members, pack, pack_archive
from defilade.records.setups import pack_content, pack_map, read_content, read_map
from defilade.records.writing import exclusively, write_file

SUFFIX = ".campaign"


class Overtaken(DefiladeError):
    """Another copy of the game has written the file since this one read it."""


@dataclass(eq=False)
class CampaignFile:
    path: Path
    tour: Tour
    _saves: dict[int, dict[int, bytes]] = field(default_factory=dict)  # by stage, so that none outlasts its own
    warning: str = ""  # for the player, from opening it
    _seen: bytes | None = None  # a digest of the file as this copy last read or wrote it; None for no file
    _damaged: bool = False
    _fixed: Members | None = None  # what never changes, packed

    @property
    def battles(self) -> dict[int, bytes]:
        """The save of each that is in progress, by its offer."""
        return self._saves.setdefault(self.tour.stage, {})

    @classmethod
    def create(cls, path: str | Path, tour: Tour) -> "CampaignFile":
        file = cls(Path(folders.expanded(path)), tour)
        try:
            file.write()
        except Overtaken:
            raise DefiladeError(f"{path}: there is a file of that name already. Choose another name.") from None
        return file

    @classmethod
    def open(cls, path: str | Path) -> "CampaignFile":
        """It writes nothing. A damaged file is put right by the next `write`."""
        path = Path(folders.expanded(path))
        try:
            return cls._read(path, path)
        except Damaged as damage:
            try:
                file = cls._read(path, backup_of(path))
            except DefiladeError:
                raise damage from None
        done = f"with {file.tour.stage} of its {len(file.tour.campaign.stages)} stages done"
        file.warning = f"{path} is damaged. Its last good state, {done}, has been read from {backup_of(path).name}."
        file._seen, file._damaged = _digest_of(path), True
        return file

    def write(self) -> None:
        """If this raises, the file is as it was."""
        data = self._packed()
        with exclusively():
            if _digest_of(self.path) not in (self._seen, None):
                raise Overtaken(
                    f"{self.path}: another copy of the game has gone on with this campaign, and its state has been "
                    "kept. Close that copy, and open the file again."
                )
            if self._damaged:  # it may have been some other file of the player's
                with suppress(OSError):
                    write_file(self.path.with_name(f"{self.path.name}.damaged"), self.path.read_bytes())
            write_file(self.path, data)
            self._seen, self._damaged = hashlib.sha256(data).digest(), False
            with suppress(DefiladeError):  # with no room for it, the older copy stays
                write_file(backup_of(self.path), data)

    def write_or_fork(self) -> bool:
        """If another copy of the game has the file, this one goes on under a new name. Returns whether it did."""
        try:
            self.write()
        except Overtaken:
            self.path, self._seen, self._damaged = unused_name(self.path), None, False
            self.write_or_fork()
            return True
        return False

    def _packed(self) -> bytes:
        tour = self.tour
        if self._fixed is None:
            self._fixed = {"content.json": pack_content(tour.content)}
            for number, battle_map in enumerate(tour.maps.values()):
                self._fixed |= pack_map(battle_map, f"maps/{number}")
        self._saves = {tour.stage: {n: save for n, save in self.battles.items() if not tour.offers[n].outcome}}
        header = {
            "campaign": tour.campaign.name, "army": tour.army.name, "side": tour.side, "seed": tour.seed,
            "stage": tour.stage, "stages": len(tour.campaign.stages), "soldiers": sum([it.serving for it in tour.men]),
            "maps": list(tour.maps), "battles": list(self.battles),
        }  # fmt: skip
        saves = {f"battles/{offer}.save": pack(save) for offer, save in self.battles.items()}
        members = {"tour.json": pack(tour.model_dump_json().encode()), **self._fixed, **saves}
        return pack_archive(self.path, "campaign", header, members)

    @classmethod
    def _read(cls, path: Path, source: Path) -> "CampaignFile":
        archive = Archive(source, "campaign")
        with archive.reading():
            content = read_content(archive.unpack("content.json"))
            maps = {id_: read_map(archive, content, f"maps/{n}") for n, id_ in enumerate(archive.header["maps"])}
            tour = Tour.model_validate(archive.json("tour.json") | {"content": content, "maps": maps})
            battles = {int(offer): archive.unpack(f"battles/{offer}.save") for offer in archive.header["battles"]}
            if tour.campaign.rules not in content.campaign_rules:
                raise ValueError("it has no rules")
        return cls(path, tour, {tour.stage: battles}, "", hashlib.sha256(archive.data).digest())


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} ({copy})") if copy > 1 else path for copy in count(1))
    return next(name for name in names if not os.path.lexists(name))


def is_campaign(path: str | Path) -> bool:
    """By its header, or if that is damaged, by its name or its backup."""
    path = Path(folders.expanded(path))
    for source in (path, backup_of(path)) if path.name else ():
        try:
            return bool(Archive(source, "campaign")) and os.path.lexists(path)
        except Damaged:
            continue
        except DefiladeError:
            break
    return path.suffix.lower() == SUFFIX


def _digest_of(path: Path) -> bytes | None:
    try:
        return hashlib.sha256(path.read_bytes()).digest()
    except OSError:
        return None  # writing will say what is wrong, if anything is
