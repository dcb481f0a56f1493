"""sources.yml: the user's answers to what a file cannot say about itself."""

import codecs
import difflib
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import yaml

from mmarp.errors import MmarpError

OPTIONS_FILE = "sources.yml"
CHOICES = {
    "date_order": ("day_first", "month_first", "year_first"),
    "decimal": ("point", "comma"),
    "skip": ("true", "false"),
}


@dataclass(frozen=True)
class Options:
    columns: dict[str, str] = field(default_factory=dict)
    date_order: str = ""
    decimal: str = ""
    encoding: str = "utf-8"
    header: list[str] = field(default_factory=list)
    rename: dict[str, str] = field(default_factory=dict)
    sheet: str = ""
    skip: str = "false"
    symbol: str = ""
    timezone: str = ""


@dataclass(frozen=True)
class Rule:
    pattern: str
    settings: dict[str, Any]
    line: int

    def covers(self, name: str) -> bool:
        """Whether the pattern names this file or a folder above it."""
        places = [name, *map(str, PurePosixPath(name).parents)]
        return any(place == self.pattern or fnmatchcase(place, self.pattern) for place in places)


def load_rules(folder: Path) -> list[Rule]:
    names = (OPTIONS_FILE, "sources.yaml")
    paths = [path for path in sorted(folder.iterdir()) if path.name.lower() in names]
    return [rule for path in paths for rule in _read_rules(path)]


def _read_rules(path: Path) -> list[Rule]:
    try:
        # Nodes keep a file named twice, and BaseLoader keeps the tickers ON and NO as text.
        root = yaml.compose(path.read_bytes(), yaml.BaseLoader)
        if root is None:
            return []
        if not isinstance(root, yaml.MappingNode):
            raise MmarpError(f'{OPTIONS_FILE}: write each line as "file": {{setting: value}}.')
        return [_rule(key, value) for key, value in root.value]
    except yaml.YAMLError as error:
        hint = "Indent with spaces, and put quotes around a pattern that starts with *."
        raise MmarpError(f"{OPTIONS_FILE} is not valid YAML. {hint}\n{error}") from None


def options_for(name: str, rules: list[Rule]) -> Options:
    """Every matching line counts; where two disagree, the later one wins."""
    merged: dict[str, Any] = {}
    for rule in rules:
        if rule.covers(name):
            for key, value in rule.settings.items():
                merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return Options(**merged)


def is_timezone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return False
    # EST and its kin are valid, but lack the summer time that people mean by them.
    return "/" in name or name in ("UTC", "GMT")


def nearest(word: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(word, known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(known)}."


def _rule(key: yaml.Node, value: yaml.Node) -> Rule:
    line = key.start_mark.line + 1
    settings = yaml.BaseLoader("").construct_object(value, deep=True)
    if not isinstance(key.value, str) or not isinstance(settings, dict):
        raise MmarpError(f'{OPTIONS_FILE}, line {line}: write it as "file": {{setting: value}}.')
    for name, setting in settings.items():
        if fault := _fault(name, setting):
            raise MmarpError(f"{OPTIONS_FILE}, line {line}: {fault}")
    return Rule(PurePosixPath(key.value.replace("\\", "/")).as_posix(), settings, line)


def _fault(name: str, value: Any) -> str | None:
    known = [option.name for option in fields(Options)]
    if name not in known:
        return f"there is no setting {name!r}. {nearest(name, known)}"
    shape: Any = type(getattr(Options(), name))
    parts = value.values() if isinstance(value, dict) else value
    if not isinstance(value, shape) or not all(isinstance(part, str) for part in parts):
        example = {dict: "{name: name}", list: "[name, name]", str: "one value"}[shape]
        return f"write {name} as {example}."
    if {"SYMBOL", "COLUMN"} & set([value] if shape is str else parts):
        return "put your own symbol or column name in place of SYMBOL or COLUMN."
    if name in CHOICES and value not in CHOICES[name]:
        return f"{name} cannot be {value!r}. {nearest(value, CHOICES[name])}"
    if name == "timezone" and not is_timezone(value):
        return f"{value!r} is not a time zone. Use an IANA name, such as America/New_York or UTC."
    if name == "encoding":
        try:
            codecs.lookup(value)
        except LookupError:
            return f"{value!r} is not an encoding. Common ones are cp1252 and utf-16."
    return None
