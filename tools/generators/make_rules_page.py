"""Write docs/rules.md from rules_page.md.in and the base game's data. With --check, only say whether it is current.

In the template, «this» is a Python expression over the tables of `[rules]`, the other content and the helpers here.
"""

import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from defilade.content.catalogue import Content
from defilade.content.loading import load_content
from defilade.rules.check import LEVELS
from defilade.rules.endings import FULL_WILL

TEMPLATE = Path(__file__).with_name("rules_page.md.in")
PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
_NOTICE = "<!-- Made by tools/generators/make_rules_page.py. Edit tools/generators/rules_page.md.in instead. -->"


def plain(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def signed(value: float) -> str:
    return f"{value:+g}".replace("-", "−") if value else "0"


def share(value: float) -> str:
    return f"{round(100 * value, 1):g}%"


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(plain, row))} |" for row in (heads, ["---"] * len(heads), *rows))


def steps(title: str, rows: Sequence[tuple[float, int]], show: Callable[[float], str] = plain) -> str:
    """A table whose last row holds beyond its limit."""
    limits = [f"to {show(limit)}" for limit, _ in rows[:-1]]
    return table([title, *limits, "more"], [["Modifier", *(signed(value) for _, value in rows)]])


def page(content: Content) -> str:
    rules = content.rules
    names = {name: getattr(model, name) for model in (content, rules) for name in type(model).model_fields}
    names |= {helper.__name__: helper for helper in (plain, signed, share, table, steps)}
    names |= {
        "machines": content.aircraft,
        "LEVELS": LEVELS,
        "FULL_WILL": FULL_WILL,
        "seconds": lambda ticks: ticks * rules.time.tick,
    }
    text = re.sub("«(.*?)»", lambda found: plain(eval(found[1], names)), TEMPLATE.read_text(encoding="utf-8"))
    blocks = [
        block if block.startswith("|") else textwrap.fill(block, 120, break_on_hyphens=False)
        for block in text.strip().split("\n\n")
    ]
    return "\n\n".join([_NOTICE, *blocks]) + "\n"


def main() -> int:
    text = page(load_content())
    if "--check" not in sys.argv:
        PAGE.write_text(text, encoding="utf-8", newline="\n")
    elif not PAGE.exists() or PAGE.read_text(encoding="utf-8") != text:
        print("docs/rules.md is out of date. Run: python -m tools.generators.make_rules_page")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
