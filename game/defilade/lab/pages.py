"""Fills the lab's HTML templates."""

import base64
from importlib.resources import files

import jinja2

from defilade.ai.levels import default_level
from defilade.content.catalogue import Setup
from defilade.lab import comparing
from defilade.lab.reproducing import Request
from defilade.records.archive import release
from defilade.rules.definition import SIDES


def page(template: str, request: Request, setup: Setup, **values: object) -> str:
    pages = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: files(__package__).joinpath(name).read_text("utf-8")),
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True,
    )  # fmt: skip
    commanders = {side: request.ai.get(side) or default_level(setup, side) for side in SIDES}
    return pages.get_template(template).render(
        request=request, setup=setup, release=release(), commanders=commanders, comparing=comparing, **values
    )


def embedded(picture: bytes, form: str) -> str:
    return f"data:image/{form};base64,{base64.b64encode(picture).decode()}"
