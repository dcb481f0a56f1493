"""Rewrites dates and times of other forms as ISO 8601."""

import pyarrow as pa
import pyarrow.compute as pc

from mmarp.reading.arrays import Column, first_true, query
from mmarp.reading.sheet import Sheet

CLOCK = (
    r"(?:T|\bAT )?(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([AP])\.?M\b\.?)?"
    r" ?(?:(?:GMT|UTC)?([+-]\d\d?):?(\d\d)?\b|\(?([A-Z]{1,4})\b\)?)?(?: \(.*\))?"
)
NOISE = r"\b(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*\b|\bOF\b|[\s\p{Z},./'-]"
ORDERS = {"day_first": "%d %m %Y", "month_first": "%m %d %Y", "year_first": "%Y %m %d"}

SPLIT = r"""
with spelled_out as (
    select case
        when regexp_full_match(cell, '(19|20)\d{6}(\.0)?')
            then regexp_replace(cell, '(....)(..)(..).*', '\1-\2-\3')
        when regexp_full_match(cell, '(19|20)\d{6}[T ]?\d{4}(\d\d)?(Z|[+-][\d:]+)?')
            then regexp_replace(regexp_replace(
                cell, '^(....)(..)(..)[T ]?(..)(..)', '\1-\2-\3 \4:\5'), '(:..)(\d\d)', '\1:\2')
        -- Days since 1900, as a spreadsheet shows a date that lost its format.
        when regexp_full_match(cell, '[2-6]\d{4}(\.\d+)?')
            then replace((timestamp '1899-12-30'
                + to_seconds(round(cell::double * 86400)))::varchar, ' 00:00:00', '')
        else regexp_replace(upper(cell), '[\s\p{Z}]+', ' ', 'g')
    end as cell
    from cells
),
halves as (
    select
        regexp_extract(cell, $clock, ['h', 'm', 's', 'half', 'zone_h', 'zone_m', 'zone']) as clock,
        trim(regexp_replace(replace(regexp_replace(
            regexp_replace(cell, $clock, ' '), '(\d)(ST|ND|RD|TH)\b', '\1'), 'SEPT ', 'SEP '),
            '(' || $noise || ')+', ' ', 'g')) as day
    from spelled_out
)
select
    day,
    case when clock.h = '' then '' else printf(' %02d:%s:%s%s',
        case when clock.half = '' or try_cast(clock.h as int) > 12 then try_cast(clock.h as int)
            else try_cast(clock.h as int) % 12 + if(clock.half = 'P', 12, 0) end,
        clock.m,
        coalesce(nullif(replace(clock.s, ',', '.'), ''), '00'),
        case when clock.zone_h != ''
            then clock.zone_h[1] || lpad(clock.zone_h[2:], 2, '0')
                || ':' || lpad(clock.zone_m, 2, '0')
            when clock.zone in ('Z', 'UT', 'UTC', 'GMT') then 'Z' else '' end)
    end as clock,
    clock.zone
from halves
"""

DATES = r"""
select case
    when regexp_matches(day, '^\d{4} ') then try_strptime(day, ['%Y %m %d', '%Y %b %d'])
    when regexp_full_match(day, '\d\d? \d\d? \d{4}') then try_strptime(day, $order)
    when regexp_full_match(day, '\d\d? \d\d? \d\d?') then try_strptime(day, $short_order)
    when regexp_matches(day, ' \d{4}$')
        then try_strptime(day, ['%b %d %Y', '%d %b %Y', '%B %d %Y', '%d %B %Y'])
    else try_strptime(day, ['%b %d %y', '%d %b %y', '%B %d %y', '%d %B %y'])
end::date::varchar as day
from cells
"""


def to_iso(sheet: Sheet, cells: Column) -> tuple[Column, Column]:
    """Null where a cell is no date. Also the name of each cell's zone, such as EST."""
    halves = query(SPLIT, {"cell": cells}, clock=CLOCK, noise=NOISE)
    days = pc.unique(halves["day"])
    positions = pc.index_in(halves["day"], days)
    orders = [sheet.file.options.date_order] if sheet.file.options.date_order else ORDERS
    readings = {order: _dates(days, ORDERS[order]).take(positions) for order in orders}
    iso = pc.binary_join_element_wise(_only_reading(sheet, cells, readings), halves["clock"], "")
    return iso, halves["zone"]


def _dates(days: Column, order: str) -> Column:
    dates = query(DATES, {"day": days}, order=order, short_order=order.replace("Y", "y"))
    return dates["day"].cast(pa.string())


def _only_reading(sheet: Sheet, cells: Column, readings: dict[str, Column]) -> Column:
    """The reading under the one order of day, month and year that fits every date of a file."""
    is_date = pc.coalesce(*readings.values()).is_valid()
    fitting = {
        order: pc.if_else(sheet.in_same_file(pc.and_(is_date, days.is_null())), None, days)
        for order, days in readings.items()
    }
    first, last = pc.coalesce(*fitting.values()), pc.max_element_wise(*fitting.values())
    is_settled = pc.equal(pc.min_element_wise(*fitting.values()), last).fill_null(False)
    if (row := first_true(pc.and_not(is_date, is_settled))) is not None:
        orders = [order for order, days in fitting.items() if days[row].is_valid]
        cause = "can be read in more than one order" if orders else "and others differ in order"
        answers = [f"date_order: {order}" for order in orders or list(ORDERS)[:2]]
        raise sheet.question(row, f"the date {cells[row]} {cause}.", *answers)
    return first
