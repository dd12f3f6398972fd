"""Reads a pattern in any format. The content decides which, since endings mislead."""

import dataclasses
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from life3d.engine import Cells, Rule
from life3d.errors import LifeError
from life3d.formats.about import printable
from life3d.formats.codecs import (
    apgcode,
    archive,
    lif,
    macrocell,
    mcell,
    plaintext,
    rle,
    rle3,
    saved_board,
)
from life3d.formats.document import STRAY_RULE_REACH, Document, without_hash_lines
from life3d.formats.files import read_bytes
from life3d.formats.limits import check_coordinates, check_file_size
from life3d.formats.locate import Kind, patterns_in
from life3d.formats.pattern import Pattern
from life3d.formats.rule_files.finder import RuleFinder
from life3d.formats.rule_files.sections import RuleFile, take_out_rules
from life3d.formats.text.encoding import decode_text, fold_to_ascii, unify_lines, unpack
from life3d.formats.text.markup import Block, blocks_of
from life3d.formats.text.messages import blaming, located
from life3d.i18n import _, ngettext

_MOST_BLOCKS = 100_000
_LONGEST_HEADER = 500
_HEADER_ALONE = re.compile(r"^(?![ \t]*+[#!])[^$!]*x *= *\d+[ ,]*y *=[^$!]*rule *=[^$!]*$", re.I)
_JOINED_COMMENTS = re.compile(
    r"^([^#\n]*+#.*?) (?=x *+= *+\d++[ ,]*+y *+=[^$!\n]{0,1000}+[$!])", re.M
)
_NEXT_COMMENT = re.compile(r" (?=#(?:[NOCcr]|CXRLE) )")
_NAME_LINE = re.compile(r"^[ \t]*+#(?:N|CXRLE)\b", re.MULTILINE)
_WORDS = re.compile(r"(?![^$!]*+\$)[^!]*?[p-w](?![A-X])")
_LIFE_106 = re.compile(r"^[ \t]*+#life[ \t]*+1\.06", re.MULTILINE | re.IGNORECASE)
_NOT_A_ROW = re.compile(r"^[ \t]*+(?!!)[.Oo* \t]*+.", re.MULTILINE)
_BARE_RUNS = re.compile(r"[0-9bo-zA-X.$\s]*+(?:!|\Z)")
_CELL_TAG = re.compile(r"[bo.A-X]")
_RUN_SYNTAX = re.compile(r"[0-9$!]")


def read_file(path: str | os.PathLike[str]) -> Pattern:
    return read_pattern(read_bytes(path), str(path), folder=Path(path).parent)


def read_pattern(
    data: bytes | str,
    origin: str = "",
    *,
    rule: Rule | None = None,
    grid_is_chosen: bool = False,
    folder: Path | None = None,
    known: Rule | None = None,
) -> Pattern:
    """Read the pattern in `data`. Messages name `origin` as the file, which lies in `folder`.

    A `rule` beats the file's own, even one that we cannot run. If `grid_is_chosen`, a grid that we
    cannot run is left out instead of refused. A `known` rule is found by its name.
    """
    about = zipped = None
    with blaming(origin):
        if isinstance(data, bytes) and saved_board.is_saved_board(data):
            data, about = saved_board.present_of(data)
        elif isinstance(data, bytes) and archive.is_archive(data):
            check_file_size(len(data))
            zipped = archive.read_archive(data)
            data, origin = zipped.data, f"{origin} ({printable(zipped.name)})".strip()
        text = _text_of(data)
    blocks, embedded = _blocks_and_rules(text, origin)
    rules = RuleFinder(embedded | (zipped.rules if zipped else {}), folder, known)
    if embedded:
        text = "".join(block.text for block in blocks)
    document = Document(text, origin, rule, grid_is_chosen, rules)
    plaintext.check_marks(document)
    pattern = _read_first(document, blocks)
    written = pattern.rule.definition.strip() if pattern.rule else ""
    if any(file.text.strip() != written for file in embedded.values()):  # such as its prose
        pattern = dataclasses.replace(pattern, unread=True)
    if zipped:
        pattern = dataclasses.replace(_with_count(pattern, zipped.others), unread=True)
    if about:  # of a saved board, whose start and look are not read here
        pattern = dataclasses.replace(pattern, about=about, unread=True)
    if isinstance(pattern.content, Cells) and len(pattern.cells):
        with blaming(origin):
            check_coordinates(int(pattern.cells.xyz.min()), int(pattern.cells.xyz.max()))
    return pattern


def _text_of(data: bytes | str) -> str:
    check_file_size(len(data))
    text = unify_lines(data) if isinstance(data, str) else decode_text(unpack(data))
    text = fold_to_ascii(text.rstrip("\0"))
    if not text or text.isspace():
        raise LifeError(_("The file is empty."))
    return text


def _blocks_and_rules(text: str, origin: str) -> tuple[list[Block], dict[str, RuleFile]]:
    """Split the text at its markup, and take out rule files, whose rows could pass for cells."""
    blocks: list[Block] = []
    rules: dict[str, RuleFile] = {}
    for block in itertools.islice(_with_headers_joined(blocks_of(text)), _MOST_BLOCKS):
        rest, found = take_out_rules(macrocell.uncommented(block.text), origin, block.lines_above)
        blocks.append(block._replace(text=rest))
        rules = found | rules
    return blocks, rules


def _read_first(whole: Document, blocks: list[Block]) -> Pattern:
    """Read the first pattern among the markup and the prose, and warn if there are more."""
    places = ((index, found) for index, b in enumerate(blocks) for found in patterns_in(b.text))
    first = next(places, None)
    if not first:
        return _read_doubtful(whole, blocks)
    index, found = first
    if found.kind == "apgcode":
        others = sum(other.kind != "apgcode" for _index, other in places)
        return _read_doubtful(whole, blocks, others)
    block = blocks[index]
    end = found.end
    second = next(places, None)
    if found.kind in ("header", "runs", "rle3") and block.text.endswith("!", 0, end):
        # What follows the `!` is free text, up to the next pattern's own comments.
        end = len(block.text)
        if second and second[0] == index:
            name = _NAME_LINE.search(block.text, found.end, second[1].at)
            end = name.start() if name else second[1].at
    prose = [b.text for b in blocks[:index]] + [block.text[: found.at]]
    if not second:
        prose += [block.text[found.end :], *(b.text for b in blocks[index + 1 :])]
    lines_above = block.lines_above + block.text.count("\n", 0, found.start)
    document = _part_of(whole, Block(block.text[found.start : end], lines_above), _prose_of(prose))
    pattern = _read_as(found.kind, document, found.at - found.start)
    others = 1 + sum(1 for _place in places) if second else 0
    return _with_count(pattern, others)


def _part_of(whole: Document, part: Block, prose: str) -> Document:
    """Narrow a document to one part, and note whether anything is left unread."""
    unread = len(part.text.strip()) < len(whole.text.strip())
    return dataclasses.replace(
        whole, text=part.text, lines_above=part.lines_above, prose=prose, unread=unread
    )


def _with_headers_joined(blocks: Iterator[Block]) -> Iterator[Block]:
    """Join a header to its data, where markup stands between them."""
    filled = (block for block in blocks if block.text and not block.text.isspace())
    for block in filled:
        text = block.text.rstrip()
        if _is_header(text[text.rfind("\n") + 1 :]) and (data := next(filled, None)):
            block = Block(f"{text}\n{data.text}", block.lines_above)
        yield block


def _is_header(line: str) -> bool:
    return len(line) < _LONGEST_HEADER and bool(_HEADER_ALONE.search(line))


def _prose_of(texts: list[str]) -> str:
    return without_hash_lines("\n".join(p[:STRAY_RULE_REACH] for p in texts)[:STRAY_RULE_REACH])


def _read_as(kind: Kind, document: Document, at: int) -> Pattern:
    text = document.text
    if kind == "macrocell":
        return macrocell.read(document)
    if kind == "mcell":
        return mcell.read(document)
    if kind == "rle3":
        return rle3.read(document)
    if kind == "life":
        return lif.read_106(document) if _LIFE_106.match(text, at) else lif.read_105(document)
    if kind == "picture":
        has_blocks = lif.BLOCK.search(text) or lif.RULE_LINE.search(text)
        is_plaintext = text.lstrip().startswith("!") or not has_blocks
        return plaintext.read(document) if is_plaintext else lif.read_105(document)
    return rle.read(document, at)


def _read_doubtful(whole: Document, blocks: list[Block], others: int = 0) -> Pattern:
    """Read an apgcode or a few marks. They may be only prose, so any other pattern comes first."""
    document = dataclasses.replace(whole, prose=_prose_of([block.text for block in blocks]))
    if codes := apgcode.codes_in(whole.text):
        return _with_count(apgcode.read(document, codes[0]), len(codes) - 1 + others)
    kinds = [_doubtful_kind(block.text, len(blocks)) for block in blocks]
    doubtful = [(block, kind) for block, kind in zip(blocks, kinds, strict=True) if kind]
    if not doubtful and (joined := _JOINED_COMMENTS.search(whole.text)):
        # Wikis and chat join a file's lines, which makes all of it one comment.
        comments = _NEXT_COMMENT.sub("\n", joined[1])
        text = f"{whole.text[: joined.start()]}{comments}\n{whole.text[joined.end() :]}"
        return _read_first(dataclasses.replace(whole, text=text), _blocks_and_rules(text, "")[0])
    if not doubtful:
        raise located(LifeError(_("This is not a pattern in any known format.")), whole.origin)
    block, kind = doubtful[0]
    document = _part_of(whole, block, document.prose)
    return _with_count(_read_as(kind, document, 0), len(doubtful) - 1)


def _doubtful_kind(text: str, blocks: int) -> Kind | None:
    bare = without_hash_lines(text)
    if blocks > 1 and not bare.strip("!. \t\n"):
        return None  # the end of a sentence
    if text.lstrip().startswith("!") or (bare.strip() and not _NOT_A_ROW.search(bare)):
        return "picture"
    runs = _BARE_RUNS.match(bare)
    is_runs = runs and _CELL_TAG.search(runs[0]) and _RUN_SYNTAX.search(runs[0])
    return "runs" if is_runs and not _WORDS.match(bare) else None


def _with_count(pattern: Pattern, others: int) -> Pattern:
    if not others:
        return pattern
    message = ngettext(
        "Only the first pattern was opened. The text has {count:,} more pattern.",
        "Only the first pattern was opened. The text has {count:,} more patterns.",
        others,
    )
    warnings = (*pattern.warnings, message.format(count=others))
    return dataclasses.replace(pattern, warnings=warnings, unread=True)
