"""Documents laid over one another, then resolved: `extends`, types, ranges and references."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from pydantic import ValidationError

from defilade.content.catalogue import Content
from defilade.content.limits import MOST_DEPTH
from defilade.content.mods import campaign_mistakes, rule_mistakes
from defilade.content.mods.documents import Document
from defilade.content.mods.explaining import explain
from defilade.content.mods.locating import Key
from defilade.content.mods.measures import Measures
from defilade.content.mods.outgrown import outgrown, without
from defilade.content.mods.schema import Slot, record
from defilade.content.mods.strength import strength_faults
from defilade.content.mods.tidying import EXTENDS, Origin, Tidied, dotted
from defilade.content.problems import ContentError, Problem, nearest, note, shown, suggestion

Table = dict[str, Any]

# Or a variant would take its parent's place in the menus, or on generated maps.
_NOT_INHERITED = {
    ("scenarios", "menu_order"),
    ("scenarios", "hidden"),
    ("factions", "hidden"),
    ("campaigns", "hidden"),
    ("terrain", "replaces"),
}


class Stack:
    """Content in the making. It remembers where each value was written, so that a mistake is blamed on its line."""

    def __init__(self, resolved: Content | None = None) -> None:
        self.schema = record(Content)
        self.tables: Table = resolved.model_dump(by_alias=True) if resolved else {k: {} for k in self.schema.fields}
        self._resolved = resolved
        self.problems: list[Problem] = []
        self.conflicts: list[Problem] = []
        self.scenarios_of: defaultdict[str, dict[str, None]] = defaultdict(dict)  # that each mod adds or changes
        self._origins: dict[Key, Origin] = {(): Origin(Document("content", {}), ())}
        self._excused: set[Key] = set()
        self._parents: dict[Key, Key] = {}
        self._mods: dict[Document, str] = {}

    def add(self, document: Document, mod: str | None = None, builds_on: Collection[str] = ()) -> Table:
        """Lay a document on top, and return what it holds. To change a mod that it builds on is no conflict."""
        tidied = Tidied(document, self.schema)
        self.problems += tidied.problems
        self._excused |= tidied.excused
        if mod is not None:
            self._mods[document] = mod
            self.scenarios_of[mod] |= dict.fromkeys(tidied.tables.get("scenarios", ()))
            self.conflicts += self._clashes(self.tables, tidied.tables, (), tidied, builds_on)
        self._drop_outgrown(tidied.tables.get("scenarios", {}), mod)
        self.tables = merged(self.tables, tidied.tables)
        # An entry is blamed on the file that added it, and a value on the last file that set it.
        self._origins |= {key: at for key, at in tidied.origins.items() if len(key) != 2 or key[0] == "rules"}
        self._origins |= {key: at for key, at in tidied.origins.items() if key not in self._origins}
        return tidied.tables

    def _drop_outgrown(self, patches: Table, mod: str | None) -> None:
        """What the same mod wrote stays, whichever of its files came first."""
        for name in patches.keys() & self.tables["scenarios"].keys():
            for part in outgrown(self.tables["scenarios"][name], patches[name]):
                key = ("scenarios", name, *part)
                if key not in self._origins or self._mods.get(self._origins[key].document) != mod:
                    self.tables = without(self.tables, key)
                    self._origins = {it: at for it, at in self._origins.items() if it[: len(key)] != key}

    def resolve(self) -> Content:
        """Raises ContentError with every mistake. Either way, `tables` is left with `extends` worked out."""
        tables = self.tables = {
            kind: self._inherited(kind, table) if self.schema.fields[kind].form == "table" else table
            for kind, table in self.tables.items()
        }
        measures = Measures(tables, self.schema)
        tables = self.tables = measures.tables
        for key, message in measures.faults.items():
            self._blame(key, message)
            self._excused.add(key)
        self._check_references(tables, self.schema, (), tables)
        for key, message in strength_faults(tables):
            if not any(self._is_excused((*key, part)) for part in ("men", "units")):
                self._blame(key, message)
        try:
            content = Content.model_validate(tables)
        except ValidationError as error:
            self._explain(error, measures)
            raise ContentError(self.problems) from None
        for key, message in (
            () if self.problems else (*rule_mistakes.mistakes(content), *campaign_mistakes.mistakes(content))
        ):
            self._blame(key, message)
        if self.problems:
            raise ContentError(self.problems)
        self._locate_events(content)
        return content

    def _locate_events(self, content: Content) -> None:
        """Some of their mistakes show only once the map is read."""
        for name, scenario in content.scenarios.items():
            before = self._resolved.scenarios.get(name) if self._resolved else None
            for index, event in enumerate(scenario.events):
                key = ("scenarios", name, "events", index)
                if before and before.events == scenario.events:
                    event.source.places = before.events[index].source.places
                    continue
                for part in (("when",), ("unless",), *(("do", number) for number in range(len(event.do)))):
                    found = self.problem((*key, *part), "")
                    event.source.places[part] = found.file, found.line, dotted((*key, *part))

    def problem(self, key: Key, message: str) -> Problem:
        """A message about a key, placed on the line that wrote it."""
        origin = self._origin(key)
        if len(origin.key) >= len(key) - isinstance(key[-1], int):
            return origin.problem(message)
        return Problem(origin.document.name, origin.document.line(origin.key), f"{dotted(key)}: {message}")

    def mod_of(self, key: Key) -> str | None:
        return self._mods.get(self._origin(key).document)

    def written(self, but: str) -> dict[Key, Document]:
        """The key of each value in force, with the document that set it, but for one mod's. A list is one value."""
        keys = {key: at.document for key, at in self._origins.items() if self._mods.get(at.document) != but}
        keys = {key: document for key, document in keys.items() if key and all(isinstance(it, str) for it in key)}
        tables = {key[:length] for key in keys for length in range(len(key))}
        return {key: document for key, document in keys.items() if key not in tables}

    def reaches(self, key: Key, name: str) -> bool:
        """The value written at a key of one entry is in force in the entry of that name, itself or an heir."""
        return next((alias for alias in self._aliases((key[0], name, *key[2:])) if alias in self._origins), None) == key

    def _origin(self, key: Key) -> Origin:
        """Where the value at a key was written, following `extends`, or else the nearest table round it."""
        for length in range(len(key), 0, -1):
            for alias in self._aliases(key[:length]):
                if alias in self._origins:
                    return self._origins[alias]
        return self._origins[()]

    def _aliases(self, key: Key) -> Iterator[Key]:
        yield key
        while key[:2] in self._parents:
            key = self._parents[key[:2]] + key[2:]
            yield key

    def _is_excused(self, key: Key) -> bool:
        return any(alias[:length] in self._excused for alias in self._aliases(key) for length in range(len(key) + 1))

    def _blame(self, key: Key, message: str) -> None:
        note(self.problems, self.problem(key, message))

    def _clashes(self, old: Table, new: Table, key: Key, top: Tidied, allowed: Collection[str]) -> Iterator[Problem]:
        for name in [name for name in new if name in old]:
            here = (*key, name)
            if isinstance(old[name], dict) and isinstance(new[name], dict):
                yield from self._clashes(old[name], new[name], here, top, allowed)
            elif old[name] != new[name] and here in self._origins:
                earlier = self._origins[here]
                other = self._mods.get(earlier.document)
                if other is not None and other not in allowed and not any(k[: len(here)] == here for k in top.excused):
                    yield top.origins[here].problem(
                        f"conflict: {shown(new[name])} replaces {shown(old[name])}, which the mod {shown(other)} set "
                        f"at {earlier.document.name}:{earlier.document.line(earlier.key)}. The later one wins."
                    )

    def _inherited(self, kind: str, entries: Table) -> Table:
        done: Table = {}
        depths: dict[str, int] = {}
        for first in entries:
            chain = {} if first in done else {first: None}  # an ordered set, from child to ancestor
            parent = None
            while chain and (parent := self._parent(kind, entries, chain)) is not None and parent not in done:
                chain[parent] = None
            for name in reversed(chain):
                depths[name] = depths[parent] + 1 if parent else 0
                if depths[name] == MOST_DEPTH + 1:
                    self._blame(
                        (kind, name, EXTENDS), f"the chain passes the limit of {MOST_DEPTH} levels. Shorten it."
                    )
                if depths[name] > MOST_DEPTH:
                    self._excused.add((kind, name))
                    parent = None
                elif parent:
                    self._parents[kind, name] = (kind, parent)
                own = {key: value for key, value in entries[name].items() if key != EXTENDS}
                if parent:
                    passed_on = {k: v for k, v in done[parent].items() if (kind, k) not in _NOT_INHERITED}
                    for part in outgrown(done[parent], own) if kind == "scenarios" else ():
                        passed_on = without(passed_on, part)
                    own = merged(passed_on, own)
                done[name], parent = own, name
        return {name: done[name] for name in entries}

    def _parent(self, kind: str, entries: Table, chain: dict[str, None]) -> str | None:
        name = next(reversed(chain))
        parent = entries[name].get(EXTENDS)
        if parent is None:
            if (kind, name, EXTENDS) in self._excused:
                self._excused.add((kind, name))
            return None
        if not isinstance(parent, str) or parent not in entries:
            if not self._is_excused((kind, str(parent))):
                fix = suggestion(parent, (other for other in entries if other != name))
                self._blame((kind, name, EXTENDS), f"expected an id from [{kind}], found {shown(parent)}. {fix}")
        elif parent in chain:
            circle = [*list(chain)[list(chain).index(parent) :][:8], parent]
            self._blame((kind, name, EXTENDS), f"it extends itself ({' > '.join(circle)}). Remove one `extends`.")
        else:
            return parent
        self._excused.add((kind, name))
        return None

    def _check_references(self, value: Any, slot: Slot, key: Key, tables: Table) -> None:
        if isinstance(value, dict) and slot.form in ("record", "table"):
            for name, item in value.items():
                if slot.refers:
                    self._check_reference(name, slot, (*key, name), tables)
                if isinstance(item, dict | list | tuple | str):
                    inner = slot.fields[name] if slot.form == "record" else slot.item()
                    self._check_references(item, inner, (*key, name), tables)
        elif isinstance(value, list | tuple) and slot.form == "list":
            for index, item in enumerate(value):
                self._check_references(item, slot.item(index), (*key, index), tables)
        elif isinstance(value, str) and slot.refers:
            self._check_reference(value, slot, key, tables)

    def _check_reference(self, name: str, slot: Slot, key: Key, tables: Table) -> None:
        if not any(name in tables[kind] or self._is_excused((kind, name)) for kind in slot.refers):
            fix = suggestion(name, (known for kind in slot.refers for known in tables[kind]))
            if (other := self._kind_of(name, tables)) and not fix.startswith("Did"):
                fix = f"That is an id from [{other}]. {fix}"
            kinds = " or ".join(f"[{kind}]" for kind in slot.refers)
            self._blame(key, f"expected an id from {kinds}, found {shown(name)}. {fix}")

    def _kind_of(self, name: str, tables: Table) -> str | None:
        return next((kind for kind, table in tables.items() if kind != "rules" and name in table), None)

    def _explain(self, failure: ValidationError, measures: Measures) -> None:
        errors = failure.errors(include_url=False)
        flawed = {error["loc"][:length] for error in errors for length in range(len(error["loc"]))}
        missing: defaultdict[Key, list[str]] = defaultdict(list)
        for error in errors:
            key, lacking = error["loc"], error["type"] == "missing"
            if (lacking or error["input"] is None) and self._is_excused(key):
                continue
            if lacking and isinstance(key[-1], str):
                missing[key[:-1]].append(key[-1])
            elif error["type"] != "too_short" or key not in flawed:  # a list is not short because an item is wrong
                self._blame(key[:-1] if lacking else key, explain(error, measures))
        inherited = {key for key in missing if any(alias in missing for alias in list(self._aliases(key))[1:])}
        for key in [key for key in missing if key not in inherited]:
            them = "them" if len(missing[key]) > 1 else "it"
            fix = f"Add {them}."
            if len(key) == 2 and key[0] != "rules":
                fix = f"Add {them}, or copy another entry with `extends`."
                if meant := nearest(str(key[1]), (name for name in self.tables[str(key[0])] if name != key[1])):
                    fix += f" This id is new: did you mean to change {dotted((key[0], meant))}?"
            self._blame(key, f"expected {', '.join(missing[key])}, found no such key{'s' * (them != 'it')}. {fix}")


def merged(under: Table, over: Table) -> Table:
    """Tables merge key by key; anything else, lists too, is replaced whole. Neither argument is changed."""
    result = dict(under)
    for name, value in over.items():
        below = result.get(name)
        result[name] = merged(below, value) if isinstance(below, dict) and isinstance(value, dict) else value
    return result
