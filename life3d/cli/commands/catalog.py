"""`life3d catalog`: the named patterns and the presets, whose ids serve as a SOURCE."""

import argparse
import dataclasses
import json

from life3d.catalog import Entry, entries, presets
from life3d.cli.report import aligned
from life3d.formats.rule_files.finder import MODELS, shipped_model
from life3d.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.json:
        print(json.dumps([_record(entry) for entry in entries()]))
        return 0
    print(aligned([(entry.id, str(entry.name), entry.summary()) for entry in entries()]))
    print("", _("Rules, each with a start:"), sep="\n")
    print(aligned([(preset.id, str(preset.name), str(preset.rule)) for preset in presets()]))
    print("", _("Models:"), sep="\n")
    print(aligned([(id, shipped_model(id).abridged) for id in MODELS]))
    return 0


def _record(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.id,
        "kind": entry.kind,
        "name": dataclasses.asdict(entry.name),
        "rule": str(entry.rule),
        "population": entry.population,
    }
