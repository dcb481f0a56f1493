"""Turns cells into trading dates and UTC instants, whatever the machine's time zone."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mmarp.errors import MmarpError
from mmarp.reading.arrays import Column, constant, first_true, matches, query, trimmed, whole
from mmarp.reading.data_file import DataFile
from mmarp.reading.iso_times import to_iso
from mmarp.reading.options import Options, is_timezone
from mmarp.reading.sheet import Sheet, origin_of

ISO = r"^[12]\d{3}-\d\d-\d\d([T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)?)?$"
# Seconds, milliseconds, microseconds or nanoseconds, from 1976 to 2033.
EPOCH = r"^(1\d{9}|[3-9]\d{8}|2[2-9]\d{7})(\d{3}){0,3}(\.\d+)?$"
# People write EST in July and EDT in January. Each name has the later of its two meanings.
US_ZONES = {"EST": "Etc/GMT+5", "CST": "Etc/GMT+6", "MST": "Etc/GMT+7", "PST": "Etc/GMT+8"} | {
    letter + ending: f"America/{city}"
    for letter, city in zip("ECMP", ["New_York", "Chicago", "Denver", "Los_Angeles"], strict=True)
    for ending in ("DT", "T")
}

PARSE = r"""
with parsed as (
    select *, make_timestamp(
        (number * pow(1000, 2 - floor((log(number) - 8) / 3)))::bigint) as epoch
    from (select iso, zone_name, epoch::double as number from cells)
)
select
    coalesce(epoch, try_cast(iso as timestamp)) as wall,
    case when length(iso) > 19 and regexp_matches(iso[20:], '[Z+-]')
        then make_timestamp(epoch_us(try_cast(iso as timestamptz))) else epoch end as utc,
    zone_name
from parsed
"""


def parse_dates(sheet: Sheet, column: Column) -> Column:
    return local_times(sheet, column).cast(pa.date32())


def local_times(sheet: Sheet, column: Column) -> Column:
    """The time as written. A time in UTC falls on a date only once a zone is named."""
    stamps, zone = stamps_of(sheet, column), sheet.file.options.timezone
    is_instant = pc.and_not(pc.equal(stamps["utc"], stamps["wall"]), is_midnight(stamps))
    if (row := first_true(is_instant)) is None:
        return stamps["wall"]
    if not zone:
        raise ask_zone(
            sheet, column, row, "is a time in UTC, whose date depends on the market's zone"
        )
    local = query("select local_time(utc, $zone) from cells", {"utc": stamps["utc"]}, zone=zone)
    return pc.if_else(is_instant.fill_null(False), local.column(0), stamps["wall"])


def instants_of(stamps: pa.Table, zone: str | None) -> Column:
    """Null where the zone is unknown. A name such as CST yields to a zone that goes by it, and
    otherwise the later reading counts. Alone, CST may be Chicago or China."""
    if stamps["utc"].null_count == stamps["wall"].null_count:
        return stamps["utc"]
    yielding = (
        {datetime(2020, month, 1, tzinfo=ZoneInfo(zone)).tzname() for month in (1, 7)}
        if zone
        else {"CST"}
    )
    named = {name: region for name, region in US_ZONES.items() if name not in yielding}
    named |= {
        name: name for name in stamps["zone_name"].unique().to_pylist() if is_timezone(name or "")
    }
    region = "$regions[list_position($names, zone_name)]"
    sql = f"select coalesce(utc, greatest(in_utc(wall, $zone), in_utc(wall, {region}))) from cells"
    cells = dict(zip(stamps.column_names, stamps.columns, strict=True))
    return query(sql, cells, zone=zone, names=list(named), regions=list(named.values())).column(0)


def latest_instant(cells: list[str]) -> datetime | None:
    """For stamps from outside any file. None unless each one names an instant for certain."""
    file = DataFile(Path(), "", Options())
    with suppress(MmarpError):
        sheet = Sheet(file, [], [], origin_of(file, np.arange(len(cells)) + 1))
        instants = instants_of(stamps_of(sheet, pa.array(cells, pa.string())), None).to_pylist()
        if instants and all(instants):
            return max(instants).replace(tzinfo=UTC)
    return None


def ask_zone(sheet: Sheet, column: Column, row: int, doubt: str) -> MmarpError:
    cell = trimmed(column.slice(row, 1))[0].as_py()
    zones = ["America/Chicago", "Asia/Shanghai"] if "CST" in cell else ["America/New_York", "UTC"]
    return sheet.question(row, f"{cell} {doubt}.", *(f"timezone: {zone}" for zone in zones))


def is_midnight(stamps: pa.Table) -> Column:
    return pc.equal(stamps["wall"], pc.floor_temporal(stamps["wall"], unit="day"))


def stamps_of(sheet: Sheet, column: Column) -> pa.Table:
    """The time on the writer's clock, the time in UTC if an offset is given, and a zone's name."""
    naive, names = pa.timestamp("us"), constant(None, len(column))
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        zone = getattr(column.type, "tz", None)
        stamps = column.cast(pa.timestamp("us", zone), safe=False)
        utc = stamps.cast(naive) if zone else pa.nulls(len(column), naive)
        return pa.table({"wall": pc.local_timestamp(stamps), "utc": utc, "zone_name": names})
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_finite(column), column, None).cast(pa.int64(), safe=False)
    cells = whole(trimmed(column))
    iso, epochs = pc.if_else(matches(cells, ISO), cells, None), names
    if iso.null_count > cells.null_count:
        epochs = pc.if_else(matches(cells, EPOCH), cells, None)
        is_other = pc.and_(cells.is_valid(), pc.coalesce(iso, epochs).is_null())
        if is_other.true_count:
            others = to_iso(
                Sheet(sheet.file, [], [], sheet.origin.filter(is_other)), cells.filter(is_other)
            )
            iso, names = (
                pc.replace_with_mask(old, is_other, whole(new))
                for old, new in zip((iso, names), others, strict=True)
            )
    return query(PARSE, {"iso": iso, "epoch": epochs, "zone_name": names})
