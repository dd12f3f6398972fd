"""Reads patterns from bytes and writes worlds to files, in every format that life3d knows."""

from life3d.formats.about import UNTITLED, About
from life3d.formats.files import read_bytes
from life3d.formats.pattern import Pattern
from life3d.formats.reading import read_file, read_pattern
from life3d.formats.rule_files.finder import RuleFinder, read_rule_file
from life3d.formats.text.counts import brief, parse_count
from life3d.formats.text.encoding import decode_text
from life3d.formats.text.messages import blaming
from life3d.formats.writing import compact_text, pattern_text, write_pattern
