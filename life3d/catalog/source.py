"""Opens a SOURCE: a file, standard input, a catalog id, a model, an apgcode or a soup."""

import os
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from life3d.catalog import hashed_soup
from life3d.catalog.named import entries
from life3d.catalog.placing import AnySize, Choices, Opened, place_as
from life3d.catalog.preset import presets
from life3d.catalog.soup import random_world
from life3d.engine import LIFE, Cells, Rule, usual_size
from life3d.errors import LifeError
from life3d.formats import Pattern, blaming, read_bytes, read_pattern, read_rule_file
from life3d.formats.about import About, printable
from life3d.formats.codecs import apgcode
from life3d.formats.files import read_stream
from life3d.formats.rule_files.finder import MODELS, shipped_model
from life3d.formats.text.encoding import fold_to_ascii
from life3d.i18n import _

_USUAL_DENSITY = 0.5


def load(
    source: str | os.PathLike[str],
    *,
    rule: str | Rule | None = None,
    size: AnySize | None = None,
    edge: str | None = None,
    density: float | None = None,
    seed: int | None = None,
    parameters: Mapping[str, float] | None = None,
    folder: Path | None = None,
) -> Opened:
    """Open a SOURCE. A file beats a catalog id of the same name.

    A `rule` is sought in `folder`, or else beside the source. `parameters` are a model's.
    """
    if not isinstance(source, str | os.PathLike):
        raise LifeError(_("A source is a file name, a catalog id, an apgcode or “random”."))
    name = os.fspath(source)
    choices = Choices.of(rule, size, edge, folder or Path(name).parent)
    id, is_file = fold_to_ascii(name).lower(), os.path.exists(name) and not os.path.isdir(name)
    is_soup = id == "random" and not is_file
    model = _model_at(name) if is_file else shipped_model(id) if id in MODELS else None
    if is_soup and choices.rule and choices.rule.has_chance:
        model = choices.rule
    if model:
        from life3d.catalog.models import tuned_model  # pydantic is slow to import

        return tuned_model(model, choices, parameters or {}, density, seed)
    if is_soup:
        opened = _random(choices, _USUAL_DENSITY if density is None else density, seed)
    else:
        opened = _placed(name, is_file, choices, seed)
    if parameters or (opened.world.rule.has_chance and seed is not None):
        from life3d.catalog.models import tuned_world

        return replace(opened, world=tuned_world(opened.world, parameters or {}, seed))
    return opened


def _model_at(name: str) -> Rule | None:
    return read_rule_file(Path(name)) if name.lower().endswith(".toml") else None


def _placed(name: str, is_file: bool, choices: Choices, seed: int | None) -> Opened:
    if name == "-":
        name = _("standard input")
        with blaming(name):
            data = read_stream(sys.stdin.buffer) if sys.stdin else b""
        pattern = _read(data, name, choices)
    elif is_file:  # a pipe will do
        pattern = _read(read_bytes(name), name, choices, Path(name).parent)
    else:
        pattern = _named(name, choices, seed)
    with blaming(name):
        return place_as(pattern, choices)


def _read(data: bytes | str, origin: str, choices: Choices, folder: Path | None = None) -> Pattern:
    rule, has_grid = choices.rule, choices.overrule_grid
    return read_pattern(data, origin, rule=rule, grid_is_chosen=has_grid, folder=folder)


def _random(choices: Choices, density: float, seed: int | None) -> Opened:
    rule = choices.rule or LIFE
    grid = choices.grid_for(rule, choices.edge or "torus", usual_size(rule))
    size = choices.size or grid.size_or(usual_size(rule))
    return Opened(random_world(rule, grid, size, density, seed))


def _named(name: str, choices: Choices, seed: int | None) -> Pattern:
    if name.startswith(hashed_soup.PREFIX):
        rule = choices.rule or LIFE
        states = hashed_soup.soup_states(name.removeprefix(hashed_soup.PREFIX), rule.dimensions)
        return Pattern(Cells.from_array(states), rule, about=About(printable(name)))
    id = fold_to_ascii(name).lower()
    for entry in entries():
        if entry.id == id:
            return entry.pattern()
    for preset in presets():
        if preset.id == id:
            with blaming(name):
                return preset.pattern(seed or 0, choices.size)
    if apgcode.SOURCE.fullmatch(fold_to_ascii(name)):
        return _read(name, "apgcode", choices)
    if id.startswith(("http://", "https://")):
        message = _("{name}: life3d downloads nothing. Save the file, and open that.")
        raise LifeError(message.format(name=name))
    if Path(name).suffix or Path(name).name != name or os.path.isdir(name):
        return _read(read_bytes(name), name, choices)  # which says why the file cannot be read
    raise LifeError(_not_found(name))


def _not_found(name: str) -> str:
    import difflib

    ids = [
        *(entry.id for entry in entries()),
        *(preset.id for preset in presets()),
        *MODELS,
        "random",
    ]
    if close := difflib.get_close_matches(name.lower(), ids, 1):
        message = _("{name}: There is no such file or catalog id. Did you mean {close}?")
        return message.format(name=name, close=close[0])
    message = _("{name}: There is no such file or catalog id. “life3d catalog” lists the ids.")
    return message.format(name=name)
