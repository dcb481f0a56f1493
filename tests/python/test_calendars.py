from datetime import date, timedelta

import pytest
from exchange_calendars.exchange_calendar_xshg import XSHGExchangeCalendar

from mmarp.calendars import exchange_sessions
from mmarp.errors import MmarpError

LAST_RECORDED = XSHGExchangeCalendar.bound_max().date()


def test_prices_may_run_to_near_the_end_of_a_calendars_record():
    last = LAST_RECORDED - timedelta(10)
    sessions = exchange_sessions([("XSHG", last - timedelta(30), last)])
    assert max(sessions["session_date"].to_pylist()) > last


def test_prices_beyond_a_calendars_record_are_refused():
    with pytest.raises(MmarpError, match="does not cover"):
        exchange_sessions([("XSHG", LAST_RECORDED, LAST_RECORDED + timedelta(5))])


def test_an_unknown_calendar_is_named():
    with pytest.raises(MmarpError, match="MOON is not an exchange-calendars code"):
        exchange_sessions([("MOON", date(2024, 1, 2), date(2024, 2, 1))])
