"""The files under news/ and tweets/, as one row per text and symbol."""

import html
import re
from collections.abc import Iterable
from html.entities import html5
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import NO_TEXT, Column, constant, first_problem, matches, stack, whole
from mmarp.reading.assets import asset_names
from mmarp.reading.folder import Dataset
from mmarp.reading.formats import read_sheets
from mmarp.reading.sheet import ORIGIN_FIELDS, READING_FIELD, Sheet, read_as
from mmarp.reading.signal_columns import BY_NAME, news_signals
from mmarp.reading.tables import Tables
from mmarp.reading.text_symbols import Tagger
from mmarp.reading.text_times import TIME_FIELDS, text_times
from mmarp.reading.vocabulary import Vocabulary

SCHEMA = pa.schema(
    [
        ("kind", pa.string()),
        ("symbol", pa.string()),
        *TIME_FIELDS,
        ("text", pa.string()),
        ("summary", pa.string()),
        ("source", pa.string()),
        ("signals", BY_NAME),
        ("problem", pa.string()),
        *ORIGIN_FIELDS,
        READING_FIELD,
    ]
)
FOLDERS = {"news": ("news",), "tweet": ("tweets", "tweet")}
MAX_TEXT_CHARACTERS = 100_000
TOO_LONG = f"text longer than {MAX_TEXT_CHARACTERS:,} characters"
# Enough to leave the few hundred that a prompt shows, once the markup is gone.
KEPT_CHARACTERS = 5_000
MOST_TAGS = 2_000
# The semicolon is required, or a link's `&copy=1` would turn into a sign.
ENTITY = re.compile(r"&(?:#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|([A-Za-z][A-Za-z0-9]{1,31};))")


def read_texts(place: Path | None, aliases: pa.Table, tables: Tables) -> pa.Table:
    dataset = Dataset(place, tables)
    vocabulary = Vocabulary(aliases, "texts", asset_names(place, aliases, tables))
    parts = []
    for kind, folder_names in FOLDERS.items():
        tagger = Tagger(kind, dataset.files(*folder_names), vocabulary)
        with read_sheets(tagger.files, vocabulary) as sheets:
            parts += [_texts(sheet, tagger) for sheet in sheets]
    return stack(parts, SCHEMA)


def _texts(sheet: Sheet, tagger: Tagger) -> pa.Table:
    fields = sheet.fields(tagger.vocabulary)
    lead, rest = _wording(sheet, fields)
    sheet.require({"published_at": "published_at" in fields, "text": lead})
    if not len(sheet):
        return SCHEMA.empty_table()
    times, time_checks, zone = text_times(sheet, fields)
    first, second = (_first_filled(part.values(), len(sheet)) for part in (lead, rest))
    text = pc.coalesce(first, second)
    checks = time_checks | {
        "no text": text.is_null(),
        TOO_LONG: pc.greater(pc.utf8_length(text), MAX_TEXT_CHARACTERS),
    }
    symbols, symbol_source = tagger.tags(sheet, fields.get("symbol", {}))
    if pc.max(pc.list_value_length(symbols)).as_py() > MOST_TAGS:
        raise sheet.file.past_limit(f"a text has more than {MOST_TAGS:,} symbols")
    stamps = [*fields["published_at"], *fields.get("updated_at", ())]
    used = {"published_at": stamps, "text": [" or ".join(part) for part in (lead, rest) if part]}
    used["signals"] = [column for _, column in sheet.file.options.signals]
    columns = {
        "kind": constant(tagger.kind, len(sheet)),
        **times,
        "text": _decoded(text),
        "summary": _decoded(pc.if_else(first.is_null(), NO_TEXT, second)),
        "source": _first_filled(fields.get("source", {}).values(), len(sheet)),
        "signals": news_signals(sheet),
        "problem": first_problem(sheet.origin["problem"], checks),
        **{name: sheet.origin[name] for name, _ in ORIGIN_FIELDS},
        "read_as": read_as(len(sheet), used, zone, symbol_source),
    }
    rows, tags = pa.table(columns), symbols.flatten()
    if len(tags) > len(rows):
        rows = rows.take(pc.list_parent_indices(symbols))
    return rows.append_column("symbol", tags)


def _wording(sheet: Sheet, fields: dict[str, dict[str, Column]]) -> tuple[dict, dict]:
    """The columns of a text's lead, and those of the summary that follows a headline."""
    headline, summary, text = (fields.get(name, {}) for name in ("headline", "summary", "text"))
    if "text" in sheet.file.options.columns and "headline" not in sheet.file.options.columns:
        return dict(list(text.items())[:1]), dict(list(text.items())[1:])
    # Beside a post's text, a description is its author's.
    return (headline, summary | text) if headline else (text or summary, {})


def _first_filled(columns: Iterable[Column], length: int) -> Column:
    texts = (column.cast(pa.string()) for column in columns)
    filled = (pc.if_else(matches(text, r"[^\s\p{Z}]"), text, NO_TEXT) for text in texts)
    return pc.coalesce(*filled, constant(None, length))


def _decoded(texts: Column) -> Column:
    if (pc.max(pc.binary_length(texts)).as_py() or 0) > KEPT_CHARACTERS:
        texts = pc.utf8_slice_codeunits(texts, 0, KEPT_CHARACTERS)
    texts = whole(texts)
    has_entity = matches(texts, ENTITY.pattern)
    decoded = [
        ENTITY.sub(lambda it: html5.get(it[1], it[0]) if it[1] else html.unescape(it[0]), text)
        for text in texts.filter(has_entity).to_pylist()
    ]
    return pc.replace_with_mask(texts, has_entity, pa.array(decoded, pa.string()))
