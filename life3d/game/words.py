"""Texts in the TOML files that people write."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from life3d.catalog import Text
from life3d.formats.tomlfile import Table
from life3d.i18n import _

Line = Annotated[str, Field(min_length=1, max_length=300)]


class Words(Table):
    """A text in one language or both."""

    en: Line | None = None
    ja: Line | None = None

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if not (self.en or self.ja):
            raise ValueError(_("give en, ja or both"))
        return self

    @property
    def text(self) -> Text:
        return Text(en=self.en or self.ja or "", ja=self.ja or self.en or "")
