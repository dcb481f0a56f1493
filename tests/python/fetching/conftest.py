"""A loopback server that answers as Yahoo Finance and as feeds. The clients are the real ones."""

import json
import threading
from datetime import datetime
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from wsgiref.simple_server import WSGIRequestHandler, make_server

import pandas as pd
import pyarrow.csv
import pytest
import requests
import yfinance
from yfinance.data import YfData

from mmarp import reading
from mmarp.fetching import fetch_latest

ALIASES = pyarrow.csv.read_csv(Path(__file__).parents[3] / "seeds" / "column_aliases.csv")


class Internet:
    def __init__(self):
        self.markets, self.news, self.pages = {}, {}, {}

    def market(
        self,
        symbol,
        closes,
        *,
        adjusted=None,
        splits=None,
        kind="EQUITY",
        name=None,
        zone="America/New_York",
        hours=("09:30", "16:00"),
    ):
        """`closes` maps each bar's start to its close. The last day is the current session."""

        def seconds(stamp):
            return int(pd.Timestamp(stamp, tz=zone).timestamp())

        start, end = (seconds(f"{max(closes)[:10]} {clock}") for clock in hours)
        session = {"start": start, "end": end, "gmtoffset": 0, "timezone": "X"}
        meta = {"instrumentType": kind, "exchangeTimezoneName": zone, "currency": "USD"}
        meta |= {
            "longName": name or f"{symbol}, Inc.",
            "currentTradingPeriod": {"regular": session},
        }
        stamps = [seconds(day if " " in day else f"{day} {hours[0]}") for day in closes]
        events = {
            day: {"date": seconds(f"{day} {hours[0]}"), "numerator": ratio, "denominator": 1}
            for day, ratio in (splits or {}).items()
        }
        bars = list(zip(stamps, closes.values(), adjusted or closes.values(), strict=True))
        self.markets[symbol] = (meta, bars, events)

    def __call__(self, environ, start_response):
        path = environ["PATH_INFO"]
        if path in self.pages:
            page = self.pages[path]
            status, body = page.pop(0) if isinstance(page, list) else page
        elif "/chart/" in path:
            status, body = self._chart(
                path.split("/")[-1], dict(parse_qsl(environ["QUERY_STRING"]))
            )
        elif environ["REQUEST_METHOD"] == "POST":
            news = self._news(environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])))
            status, body = self.pages.get("news", (200, news))
        else:
            status, body = 200, "crumb"
        start_response(f"{status} Status", [("Content-Type", "application/xml; charset=utf-8")])
        return [(body if isinstance(body, str) else json.dumps(body)).encode()]

    def _chart(self, symbol, query):
        if symbol not in self.markets:
            return 404, {"chart": {"result": None, "error": {"description": "No data found"}}}
        meta, bars, splits = self.markets[symbol]
        first = int(query.get("period1", 0))
        stamps, closes, adjusted = zip(*(bar for bar in bars if bar[0] >= first), strict=True)
        quote = dict.fromkeys(["open", "high", "low", "close", "volume"], closes)
        result = {"meta": meta, "timestamp": stamps, "events": {"splits": splits}}
        result["indicators"] = {"quote": [quote], "adjclose": [{"adjclose": adjusted}]}
        return 200, {"chart": {"result": [result], "error": None}}

    def _news(self, request):
        (symbol,) = json.loads(request)["variables"]["listInput"]["queryVariables"]["tickerSymbol"]
        stories = [
            {
                "__typename": "Story",
                "id": key,
                "title": title,
                "contentAttributes": dict(zip(["publishTime", "displayTime"], at, strict=False)),
            }
            for key, title, *at in self.news.get(symbol, [])
        ]
        edges = [{"node": {"asset": story}} for story in stories]
        return {"data": {"lightyearList": {"main": {"edges": edges}}}}


class LoopbackSession(requests.Session):
    """Sends every request to the test's server, whichever host it names."""

    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False

    def request(self, method, url, **options):
        return super().request(method, self.url + urlsplit(url).path, **options)


class QuietHandler(WSGIRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def internet(monkeypatch, tmp_path):
    application = Internet()
    server = make_server("127.0.0.1", 0, application, handler_class=QuietHandler)
    application.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    session = LoopbackSession(application.url)
    monkeypatch.setattr(yfinance, "Ticker", partial(yfinance.Ticker, session=session))
    monkeypatch.setattr("mmarp.fetching.attempts.RETRY_WAITS", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yfinance.set_tz_cache_location(str(tmp_path / "yfinance"))
    YfData.cache_get.cache_clear()
    yield application
    server.shutdown()
    server.server_close()


class Data:
    aliases = ALIASES

    def __init__(self, path):
        self.path = path

    def fetch(self, *symbols, feeds=(), now="2024-06-12T23:00Z"):
        fetch_latest(self.path, ALIASES, symbols, feeds, now=datetime.fromisoformat(now))

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text)

    def read(self, kind, *columns):
        """What the build would read, a row to a string."""
        table = reading.read_table(kind, self.path, ALIASES).select(columns)
        return [" ".join(map(str, row.values())) for row in table.to_pylist()]

    def snapshot(self):
        return {path: path.is_file() and path.read_bytes() for path in self.path.rglob("*")}


@pytest.fixture
def data(tmp_path):
    return Data(tmp_path / "my data")
