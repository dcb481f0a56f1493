"""sources.yml: the user's answers to what a file cannot say about itself."""

import codecs
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import yaml
from pydantic import BaseModel, BeforeValidator, ValidationError, field_validator

from mmarp.errors import MmarpError, nearest

OPTIONS_FILE = "sources.yml"
Names = Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]


def _named(columns: Any) -> Any:
    """A signal takes its column's name, unless it is given another."""
    if isinstance(columns, dict):
        return list(columns.items())
    return [(name, name) for name in (columns if isinstance(columns, list) else [columns])]


class Options(BaseModel, extra="forbid", frozen=True):
    columns: dict[str, Names] = {}
    date_order: Literal["day_first", "month_first", "year_first"] | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: str = "utf-8"
    header: list[str] = []
    path: Names = []
    rename: dict[str, str] = {}
    sheet: str = ""
    signals: Annotated[list[tuple[str, str]], BeforeValidator(_named)] = []
    skip: bool = False
    symbol: str = ""
    table: str = ""
    timezone: str = ""
    where: dict[str, Names] = {}

    @field_validator("columns", "rename", "symbol")
    @classmethod
    def _is_filled_in(cls, value: Any) -> Any:
        if "'SYMBOL'" in repr(value) or "'COLUMN'" in repr(value):
            raise ValueError("put your own symbol or column name in place of SYMBOL or COLUMN")
        return value

    @field_validator("encoding")
    @classmethod
    def _is_encoding(cls, value: str) -> str:
        try:
            return codecs.lookup(value).name
        except LookupError:
            raise ValueError(f"{value!r} is not an encoding, such as cp1252 or utf-16") from None

    @field_validator("timezone")
    @classmethod
    def _is_zone(cls, value: str) -> str:
        if not is_timezone(value):
            raise ValueError(f"{value!r} is not a time zone, such as America/New_York or UTC")
        return value


_DEFAULTS = Options()


@dataclass(frozen=True)
class Rule:
    pattern: str
    settings: dict[str, Any]
    line: int

    def covers(self, name: str) -> bool:
        """Whether the pattern names this file or a folder above it."""
        return f"{name}/".startswith(f"{self.pattern}/") or any(
            fnmatchcase(name, self.pattern + rest) for rest in ("", "/*")
        )


def load_rules(folder: Path) -> list[Rule]:
    names = (OPTIONS_FILE, "sources.yaml")
    paths = [path for path in sorted(folder.iterdir()) if path.name.lower() in names]
    try:
        # Nodes keep a file named twice, and BaseLoader keeps the tickers ON and NO as text.
        roots = filter(None, (yaml.compose(path.read_bytes(), yaml.BaseLoader) for path in paths))
        return [_rule(entry) for root in roots for entry in root.value]
    except (yaml.YAMLError, RecursionError) as error:
        hint = "Indent with spaces, and put quotes around a pattern that starts with *."
        raise MmarpError(f"{OPTIONS_FILE} is not valid YAML. {hint}\n{error}") from None


def options_for(name: str, rules: list[Rule]) -> Options:
    """Every matching line counts; where two disagree, the later one wins."""
    merged: dict[str, Any] = {}
    for key, value in (
        item for rule in rules if rule.covers(name) for item in rule.settings.items()
    ):
        merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return _DEFAULTS.model_copy(update=merged)


def is_timezone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except ZoneInfoNotFoundError, ValueError, OSError:
        return False
    # EST and its kin are valid, but lack the summer time that people mean by them.
    return "/" in name or name in ("UTC", "GMT")


def _rule(entry: Any) -> Rule:
    match entry:
        case (yaml.ScalarNode() as key, yaml.MappingNode() as value):
            line, settings = key.start_mark.line + 1, yaml.BaseLoader("").construct_document(value)
        case _:
            raise MmarpError(f'{OPTIONS_FILE}: write each line as "file": {{setting: value}}.')
    try:
        settings = Options(**settings).model_dump(exclude_unset=True)
    except ValidationError as error:
        fault = error.errors()[0]
        name, cause = str(fault["loc"][0]), fault["msg"].removeprefix("Value error, ") + "."
        if fault["type"] == "extra_forbidden":
            cause = f"there is no such setting. {nearest(name, Options.model_fields)}"
        raise MmarpError(f"{OPTIONS_FILE}, line {line}, {name}: {cause}") from None
    return Rule(PurePosixPath(key.value.replace("\\", "/")).as_posix(), settings, line)
