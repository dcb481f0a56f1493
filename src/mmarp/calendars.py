"""Exchange sessions with their holidays, half days and daylight saving."""

from contextlib import suppress
from datetime import date

import exchange_calendars
import pandas as pd
import pyarrow as pa
from exchange_calendars import ExchangeCalendar

from mmarp.errors import MmarpError

SCHEMA = pa.schema(
    {
        "calendar": pa.string(),
        "timezone": pa.string(),
        "session_date": pa.date32(),
        "previous_date": pa.date32(),
        "next_date": pa.date32(),
        "open_at": pa.timestamp("us"),
        "close_at": pa.timestamp("us"),
    }
)
# Longer than any exchange's regular closure, so there are sessions on both sides.
_MARGIN = pd.Timedelta(days=45)


def exchange_sessions(spans: list[tuple[str, date, date]]) -> pa.Table:
    """The sessions of each (calendar, first date, last date), and some beyond each end."""
    return pa.concat_tables([SCHEMA.empty_table(), *(_sessions(*span) for span in spans)])


def _sessions(code: str, first: date, last: date) -> pa.Table:
    names = {name.upper(): name for name in exchange_calendars.get_calendar_names()}
    if code not in names:
        raise MmarpError(
            f"assets.csv: {code} is not an exchange-calendars code, such as XNYS, XLON or XTKS. "
            "Without one, give a timezone and a close_time."
        )
    calendar = _covering(names[code], pd.Timestamp(first), pd.Timestamp(last))
    days = calendar.schedule.index.to_series().dt.date
    sessions = pd.DataFrame(
        {
            "calendar": code,
            "timezone": str(calendar.tz),
            "session_date": days,
            "previous_date": days.shift(1),
            "next_date": days.shift(-1),
            "open_at": calendar.opens.dt.tz_localize(None),
            "close_at": calendar.closes.dt.tz_localize(None),
        }
    )
    return pa.Table.from_pandas(sessions, SCHEMA, preserve_index=False).replace_schema_metadata()


def _covering(name: str, first: pd.Timestamp, last: pd.Timestamp) -> ExchangeCalendar:
    with suppress(ValueError):
        return exchange_calendars.get_calendar(name, first - _MARGIN, last + _MARGIN)
    # Some exchanges' holidays are recorded only for certain years.
    kind = type(exchange_calendars.get_calendar(name))
    start = max(first - _MARGIN, kind.bound_min() or pd.Timestamp.min)
    end = min(last + _MARGIN, kind.bound_max() or pd.Timestamp.max)
    # Prices beyond those years are set aside, so any sessions will do where none are wanted.
    return kind(start, end) if start + _MARGIN < end else kind()
