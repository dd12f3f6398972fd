"""The catalog's data files, whose texts come in both languages."""

import tomllib
from pathlib import Path
from typing import Any

from life3d.i18n import Localized


def read_tables(file_name: str) -> dict[str, dict[str, Any]]:
    """The tables of a data file by id, each `{en, ja}` in them made a Localized."""
    with Path(__file__).with_name(file_name).open("rb") as file:
        tables = tomllib.load(file)
    return {
        id: {key: Localized(**v) if isinstance(v, dict) else v for key, v in table.items()}
        for id, table in tables.items()
    }
