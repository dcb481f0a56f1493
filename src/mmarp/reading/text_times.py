"""Says, row by row, the latest instant at which a text's wording could have appeared."""

import re
from functools import partial, reduce

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, first_true, matches, query, trimmed
from mmarp.reading.numbers import is_missing, is_unreadable
from mmarp.reading.sheet import Sheet
from mmarp.reading.times import ask_zone, instants_of, is_midnight, stamps_of

TIME_FIELDS = [
    ("published_at", pa.timestamp("us")),
    ("is_end_of_day", pa.bool_()),
    ("published_date", pa.date32()),
]
# A midnight is a date that a program padded with a time, so it counts from the end of that day.
# Programs write UTC where they do not know the zone. Such a date is left for the models to end.
_ENDS = """
    with ended as (
        select *, greatest(
            if(is_midnight and (utc != wall or $zone is not null), utc + interval 1 day, null),
            case when $zone is null then null
                when is_midnight then in_utc(wall + interval 1 day, $zone)
                when minute(instant) % 15 = 0 and local_time(instant, $zone)::time = '00:00'
                    then in_utc(local_time(instant, $zone) + interval 1 day, $zone)
            end) as day_end
        from cells
    )
    select if(is_midnight, null, instant) as instant, day_end,
        if(is_midnight and day_end is null, wall::date, null) as date,
        -- When the date began in the first zone to reach it.
        if(is_midnight, wall - interval 14 hour, instant) as earliest
    from ended
"""


def text_times(
    sheet: Sheet, fields: dict[str, dict[str, Column]]
) -> tuple[dict[str, Column], dict[str, Column], str]:
    """The columns of time, the checks on them, and the zone in words. The latest column counts."""
    clocks = next(iter(fields.get("time", {}).values()), None)
    zones = next(iter(fields.get("timezone", {}).values()), None)
    read = partial(_read, sheet, zones)
    firsts = [read(name, cells, clocks) for name, cells in fields["published_at"].items()]
    edits = [read(name, cells, None) for name, cells in fields.get("updated_at", {}).items()]
    exact = _latest(firsts, "instant")
    # A column of dates adds nothing to an instant of the same day.
    adds = [pc.greater_equal(one["earliest"], exact).fill_null(True) for one in firsts]
    day_end, date = (
        pc.max_element_wise(
            *(pc.if_else(mask, one[name], None) for mask, one in zip(adds, firsts, strict=True)),
            *(one[name] for one in edits),
        )
        for name in ("day_end", "date")
    )
    instant = pc.max_element_wise(_latest(firsts + edits, "instant"), day_end)
    is_undated = _latest(firsts, "earliest").is_null()
    checks = {
        "no date": reduce(pc.and_, (one["is_missing"] for one in firsts)),
        "unreadable date": reduce(pc.or_, (one["is_unreadable"] for one in edits), is_undated),
    }
    is_end = pc.equal(instant, day_end).fill_null(False)
    zone = sheet.file.options.timezone or "as written; a bare date ends in New York at the earliest"
    return {"published_at": instant, "is_end_of_day": is_end, "published_date": date}, checks, zone


def _read(
    sheet: Sheet, zones: Column | None, name: str, cells: Column, clocks: Column | None
) -> pa.Table:
    stamps = stamps_of(sheet, _with_clock(cells, clocks))
    if zones is not None:
        stated = pc.if_else(matches(trimmed(zones), "/"), trimmed(zones), stamps["zone_name"])
        stamps = stamps.set_column(2, "zone_name", stated)
    zone = sheet.file.options.timezone or ("UTC" if re.search("(?i)utc|gmt", name) else None)
    instants, midnights = instants_of(stamps, zone), is_midnight(stamps)
    is_sound = sheet.origin["problem"].is_null()
    row = first_true(pc.and_(pc.and_not(instants.is_null(), midnights), is_sound))
    if row is not None:
        raise ask_zone(sheet, _with_clock(cells, clocks), row, "has no certain time zone")
    known = {
        "wall": stamps["wall"],
        "utc": stamps["utc"],
        "instant": instants,
        "is_midnight": midnights,
    }
    ends = query(_ENDS, known, zone=sheet.file.options.timezone or None)
    is_empty = is_missing(cells, ends["earliest"])
    is_broken = is_unreadable(cells, ends["earliest"])
    if pc.any(is_broken).as_py():
        # Unlike a broken time, a name or a count in `updated_by` or `revision` does no harm.
        is_broken = pc.and_(is_broken, matches(trimmed(cells), r"\d[-/:]\d| ago"))
    return ends.append_column("is_missing", is_empty).append_column("is_unreadable", is_broken)


def _latest(readings: list[pa.Table], name: str) -> Column:
    return pc.max_element_wise(*(reading[name] for reading in readings))


def _with_clock(stamps: Column, clocks: Column | None) -> Column:
    """Joins a column of dates with a column of times of day."""
    if clocks is None or clocks is stamps:
        return stamps
    days = pc.replace_substring_regex(trimmed(stamps), r"[ T]00:00:00(\.0+)?$", "")
    clocks = trimmed(clocks)
    is_split = pc.and_not(matches(clocks, r"^\d\d?:\d\d"), matches(days, r":|\d{10}"))
    return pc.if_else(is_split, pc.binary_join_element_wise(days, clocks, " "), trimmed(stamps))
