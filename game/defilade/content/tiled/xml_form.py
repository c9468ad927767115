"""A TMX, TSX or TX file, read into a tree."""

from array import array
from xml.parsers import expat

from defilade.content.files import File
from defilade.content.problems import refusal
from defilade.content.tiled.tree import AGAIN, Node, check_bulk, check_size


def from_xml(file: File, text: str, skipped: int) -> Node:
    """`skipped` lines came before the text."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    top = Node("", {}, file, 1)
    nodes, texts, count = [top], [list[str]()], 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        parent, node = nodes[-1], Node(tag, attributes, file, parser.CurrentLineNumber + skipped)
        if tag == "tile" and parent.tag in ("data", "chunk"):  # a million of these must not each stay a node
            parent.gids = parent.gids or array("q")
            parent.gids.append(node.whole("gid", 0))
            if len(parent.gids) % 4096 == 0 and len(parent.gids) > _declared(parent, nodes[-2], top.children[0]):
                raise parent.refusal(f"this layer lists more tiles than its size allows. {AGAIN}")
        elif tag == "map" and parent is top and not node.flag("infinite", False):
            check_size(node, node.whole("width"), node.whole("height"))  # before the time is spent on its tiles
            parent.children.append(node)
        else:
            parent.children.append(node)
            count += 1
        check_bulk(file, node.line, len(nodes), count)
        nodes.append(node)
        texts.append([])

    def end(_: str) -> None:
        nodes.pop().text = "".join(texts.pop())

    def entity(*_: object) -> None:
        raise refusal(file, parser.CurrentLineNumber, f"it declares XML entities, which Tiled never does. {AGAIN}")

    parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = start, end, entity
    parser.CharacterDataHandler = lambda data: texts[-1].append(data)
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        raise refusal(file, error.lineno + skipped, f"its XML is damaged ({reason}). {AGAIN}") from None
    finally:  # these refer to the parser, and the cycle would keep the map's text until a full collection
        parser.StartElementHandler = parser.EntityDeclHandler = None
    return top.children[0]


def _declared(*nodes: Node) -> int:
    """The tiles in the first of these that has a size."""
    node = next((node for node in nodes if "width" in node.attributes), nodes[-1])
    check_size(node, node.whole("width"), node.whole("height"))
    return node.whole("width") * node.whole("height")
