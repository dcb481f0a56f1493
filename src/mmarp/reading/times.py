"""Turns cells into trading dates and UTC instants, whatever the machine's time zone."""

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, first_true, matches, query, trimmed, whole
from mmarp.reading.iso_times import to_iso
from mmarp.reading.sheet import Sheet

ISO = r"^[12]\d{3}-\d\d-\d\d([T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)?)?$"
# Seconds, milliseconds, microseconds or nanoseconds, from 1976 to 2033.
EPOCH = r"^(1\d{9}|[3-9]\d{8}|2[2-9]\d{7})(\d{3}){0,3}(\.\d+)?$"
# So many texts, all at midnight, are dates that a program padded with a time.
PADDED_DATES = 20

PARSE = r"""
select
    try_cast(cell as timestamp) as wall,
    case when length(cell) > 19 and regexp_matches(cell[20:], '[Z+-]')
        then make_timestamp(epoch_us(try_cast(cell as timestamptz))) end as utc,
    length(cell) > 10 as has_clock
from cells
"""
PARSE_EPOCHS = """
select make_timestamp((number * pow(1000, 2 - floor((log(number) - 8) / 3)))::bigint) as utc
from (select cell::double as number from cells)
"""


def parse_dates(sheet: Sheet, column: Column) -> Column:
    """The date as written. A time in UTC falls on a date only once a zone is named."""
    stamps = _stamps(sheet, column)
    is_instant = pc.and_(pc.equal(stamps["utc"], stamps["wall"]), pc.invert(_is_midnight(stamps)))
    dates = stamps["wall"].cast(pa.date32())
    row = first_true(is_instant)
    if row is None:
        return dates
    zone = _zone(sheet, column, row, "is a time in UTC, whose date depends on the market's zone")
    sql = "select timezone($zone, timezone('UTC', utc))::date from cells"
    local_dates = query(sql, {"utc": stamps["utc"]}, zone=zone).column(0)
    return pc.if_else(is_instant.fill_null(False), local_dates, dates)


def parse_instants(sheet: Sheet, column: Column, is_utc: bool = False) -> tuple[Column, Column]:
    """The UTC instant of each cell that has one, and the date of each that has only a date."""
    stamps = _stamps(sheet, column)
    wall, utc, has_clock = stamps["wall"], stamps["utc"], stamps["has_clock"]
    is_unzoned = utc.null_count == len(utc)
    if pc.all(_is_midnight(stamps)).as_py() and (is_unzoned or len(wall) >= PADDED_DATES):
        utc, has_clock = pa.nulls(len(wall), utc.type), pa.repeat(False, len(wall))
    is_local = pc.and_(wall.is_valid(), utc.is_null())
    zone = sheet.file.options.timezone
    row = first_true(pc.and_(is_local, has_clock))
    if row is not None:
        zone = "UTC" if is_utc and not zone else _zone(sheet, column, row, "has no time zone")
    local = pc.if_else(is_local, wall, None)
    if not zone:
        return utc, local.cast(pa.date32())
    sql = """select make_timestamp(epoch_us(
        timezone($zone, if(has_clock, wall, wall + interval 1 day)))) from cells"""
    placed = query(sql, {"wall": local, "has_clock": has_clock}, zone=zone).column(0)
    return pc.coalesce(utc, placed), pa.nulls(len(wall), pa.date32())


def _zone(sheet: Sheet, column: Column, row: int, doubt: str) -> str:
    if not sheet.file.options.timezone:
        raise sheet.question(
            row,
            f"{trimmed(column.slice(row, 1))[0]} {doubt}.",
            "timezone: America/New_York",
            "timezone: UTC",
        )
    return sheet.file.options.timezone


def _is_midnight(stamps: pa.Table) -> Column:
    return pc.equal(stamps["wall"], pc.floor_temporal(stamps["wall"], unit="day"))


def _stamps(sheet: Sheet, column: Column) -> pa.Table:
    """The time on the writer's clock, the time in UTC if known, and whether a time was given."""
    naive = pa.timestamp("us")
    if pa.types.is_timestamp(column.type):
        stamps = column.cast(pa.timestamp("us", column.type.tz), safe=False)
        utc = stamps.cast(naive) if column.type.tz else pa.nulls(len(column), naive)
        return pa.table(
            {"wall": pc.local_timestamp(stamps), "utc": utc, "has_clock": column.is_valid()}
        )
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_finite(column), column, None).cast(pa.int64(), safe=False)
    cells = trimmed(column)
    is_iso = matches(cells, ISO)
    iso = pc.if_else(is_iso, cells, None)
    if iso.null_count == cells.null_count:
        return query(PARSE, {"cell": iso})
    is_epoch = matches(cells, EPOCH)
    is_other = pc.and_not(cells.is_valid(), pc.or_(is_iso, is_epoch))
    if pc.any(is_other).as_py():
        others = to_iso(
            Sheet(sheet.file, [], [], sheet.origin.filter(is_other)), cells.filter(is_other)
        )
        iso = pc.replace_with_mask(*map(whole, (iso, is_other, others)))
    stamps = query(PARSE, {"cell": iso})
    epochs = query(PARSE_EPOCHS, {"cell": pc.if_else(is_epoch, cells, None)})["utc"]
    return pa.table(
        {
            "wall": pc.coalesce(stamps["wall"], epochs),
            "utc": pc.coalesce(stamps["utc"], epochs),
            "has_clock": pc.or_kleene(stamps["has_clock"], is_epoch),
        }
    )
