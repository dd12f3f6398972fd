"""Finds a rule by its name. The name is only ever compared with those in a folder's listing."""

import functools
import os
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from life3d import storage
from life3d.engine import Rule, RuleText, parse_rule, parse_rule_and_grid
from life3d.errors import LifeError
from life3d.formats.files import read_bytes
from life3d.formats.rule_files.reading import rule_of
from life3d.formats.rule_files.sections import RuleFile, take_out_rules
from life3d.formats.text.encoding import decode_text, fold_to_ascii, unify_lines
from life3d.formats.text.messages import blaming
from life3d.i18n import N_, _

if TYPE_CHECKING:
    from life3d.formats.models.rule import ModelRule

SHIPPED = Path(__file__).with_name("shipped")
MODELS = "forest-fire", "epidemic", "traffic"

_LABELS = (  # of the shipped rules' states, so that they are translated
    N_("Electron's head"),
    N_("Electron's tail"),
    N_("Wire"),
    N_("Painted"),
    N_("Ant, north"),
    N_("Ant, east"),
    N_("Ant, south"),
    N_("Ant, west"),
    N_("Ant on paint, north"),
    N_("Ant on paint, east"),
    N_("Ant on paint, south"),
    N_("Ant on paint, west"),
)


@dataclass(frozen=True)
class RuleFinder:
    embedded: Mapping[str, RuleFile] = field(default_factory=dict)  # in the pattern, or in its zip
    folder: Path | None = None  # that the pattern lies in
    known: Rule | None = None  # that the board runs

    @classmethod
    def knowing(cls, rule: Rule) -> "RuleFinder":
        """It finds `rule` too, wherever that came from."""
        return cls(known=rule)

    def parse(self, text: str) -> RuleText:
        """Read a rule's spelling or its name, with any grid."""
        return parse_rule_and_grid(text, self._find)

    def rule(self, text: str) -> Rule:
        return parse_rule(text, self._find)

    def _find(self, typed: str, must_exist: bool) -> Rule | None:
        name = typed.replace("/", "_").replace("\\", "_")
        own = [file for its_name, file in self.embedded.items() if its_name in (name, typed)]
        if own and (lines := own[0].sections().get("MODEL")):
            from life3d.formats.models.rule import model_defined_by

            return model_defined_by(name, lines[-1].text)
        if not own and self.known and name == str(self.known):
            return self.known
        if name in MODELS and not own:
            return shipped_model(name)
        near, gollys = [*filter(None, [self.folder]), users_folder()], _gollys_folders()
        ours = [*_files(name, [SHIPPED])]
        # Golly 3.3 never shows a rule's names, and has those of WireWorld the wrong way round.
        theirs = (f.without_names() if ours else f for f in _files(name, gollys))
        looks = [*_files(f"{name.rpartition('-')[0]}-shared", near + gollys), *ours]
        rule = rule_of(name, own) or rule_of(name, chain(_files(name, near), theirs, ours), looks)
        if rule is None and must_exist:
            message = _(
                "There is no {name}.rule. Paste it, or put it beside the pattern or into {folder}."
            )
            raise LifeError(message.format(name=name[:60], folder=users_folder()))
        return rule


def users_folder() -> Path:
    return storage.home() / "rules"


def shipped_rule(text: str) -> RuleText:
    """Read a rule of the catalog, which must be the same on every machine."""
    return parse_rule_and_grid(text, lambda name, _must: rule_of(name, _files(name, [SHIPPED])))


@functools.cache
def shipped_model(id: str) -> "ModelRule":
    from life3d.formats.models.rule import read_model  # pydantic is slow to import

    return read_model(SHIPPED.parents[1] / "models" / "shipped" / f"{id}.toml", id)


def read_rule_file(path: Path) -> Rule:
    """Read a .rule file, or a model."""
    if path.suffix.lower() == ".toml":
        from life3d.formats.models.rule import read_model

        return read_model(path)
    file = _file_at(path)
    name = next(iter(take_out_rules(file.text, "", 0)[1]), "_".join(path.stem.split()))
    if rule := rule_of(name, [file]):
        return rule
    with blaming(str(path)):
        raise LifeError(_("The rule has neither @TABLE nor @TREE."))


def pasted_rule(text: str) -> Rule | None:
    """The rule of a text that holds a rule file and no pattern."""
    rest, files = take_out_rules(fold_to_ascii(unify_lines(text)), _("clipboard"), 0)
    is_alone = len(files) == 1 and not rest.strip()
    return next(rule_of(name, [file]) for name, file in files.items()) if is_alone else None


def _files(name: str, folders: list[Path]) -> Iterator[RuleFile]:
    """Its own spelling comes before one in other cases."""
    wanted = f"{name}.rule"
    for folder in folders:
        try:
            names = [each for each in os.listdir(folder) if each.lower() == wanted.lower()]  # noqa: PTH208
        except OSError:
            continue
        if names and (path := folder / (wanted if wanted in names else names[0])).is_file():
            yield _file_at(path)


def _file_at(path: Path) -> RuleFile:
    data = read_bytes(path)
    with blaming(str(path)):
        return RuleFile(fold_to_ascii(decode_text(data)), str(path))


def _gollys_folders() -> list[Path]:
    """Those of the user's own Golly rules come before those that Golly supplies."""
    homes = [Path.home() / ".golly", platformdirs.user_data_path("Golly", False, roaming=True)]
    programs = filter(None, map(shutil.which, ("golly", "bgolly")))
    supplied = [Path(program).resolve().parent for program in programs]
    supplied += [Path("/usr/share/golly"), Path("/usr/local/share/golly")]
    for parent in (Path("/Applications"), Path(os.environ.get("PROGRAMFILES", "/opt"))):
        supplied += sorted(parent.glob("[Gg]olly*"), reverse=True)
    return [folder / "Rules" for folder in (*homes, *supplied)]
