"""A Tiled file, in whichever form it was saved."""

from defilade.content.files import File
from defilade.content.limits import MOST_TILED
from defilade.content.problems import refusal, shown
from defilade.content.tiled.json_form import from_json
from defilade.content.tiled.tree import Node
from defilade.content.tiled.xml_form import from_xml


def read_tree(file: File, tag: str) -> Node:
    """A `map`, `tileset` or `template`. What the file holds decides how it is read, not its name."""
    if file.read(MOST_TILED).startswith(b"PK\x03\x04"):
        fix = "A save goes to `play` or `sim`, a replay to `replay`, and a mod to --mod."
        raise refusal(file, None, f"expected a Tiled {tag}, found a save, a replay or another zip. {fix}")
    text = file.text(MOST_TILED)
    body = text.lstrip()
    if body.startswith("<"):
        root = from_xml(file, body, text.count("\n", 0, len(text) - len(body)))
    elif body.startswith("{"):
        root = from_json(file, text, tag)
    else:
        found = shown(body[:30]) if body else "an empty file"
        raise refusal(file, 1, f"expected a Tiled {tag}, in XML or JSON, found {found}. Save it from Tiled.")
    if root.tag != tag:
        raise root.refusal(f"expected a Tiled {tag}, found {shown(root.tag)}. Name the {tag}'s own file.")
    return root
