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


@pytest.mark.parametrize("first", [-20, 400])
def test_no_session_is_made_up_beyond_a_calendars_record(first):
    spans = [("XSHG", LAST_RECORDED + timedelta(first), LAST_RECORDED + timedelta(405))]
    assert max(exchange_sessions(spans)["session_date"].to_pylist()) <= LAST_RECORDED


def test_an_unknown_calendar_is_named():
    with pytest.raises(MmarpError, match="MOON is not an exchange-calendars code"):
        exchange_sessions([("MOON", date(2024, 1, 2), date(2024, 2, 1))])
