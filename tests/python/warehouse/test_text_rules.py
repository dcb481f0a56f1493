"""When a text counts, whom it concerns, and how it is cleaned, in one build."""

import pytest
from warehouse_builds import WITHOUT_DBT_TESTS, build, query, write_files

ASSETS = [
    ("KO", "The Cola-Kola Company", "stock", "XNYS", ""),
    ("JPX", "JPMerlin Chase & Co.", "stock", "XNYS", ""),
    ("NES", "Ne\u0301sle S.A.", "stock", "XSWX", "CHF"),
    ("7203", "トヨダ", "stock", "XTKS", "JPY"),
    ("BRDG", "Bridge", "stock", "XLON", "GBp"),
    ("ALL", "", "stock", "XLON", ""),
    ("FRD", "FJORD MOTOR CO /DE/", "stock", "XNYS", ""),
    ("JJ", "Jay & Jay Inc. Class A Voting Shares", "stock", "XNYS", ""),
    ("DOW", "Dow Inc.", "stock", "XNYS", ""),
    ("TIN", "Tin futures", "commodity", "XNYS", "USX"),
]
# The asset that each untagged text names, and the text once that name is masked.
NAMED = {
    "Cola-Kola's sales fizz": ("KO", "XYZ's sales fizz"),
    "JPMerlin lifts its dividend": ("JPX", "XYZ lifts its dividend"),
    "Nesle and NÉSLE are one firm": ("NES", "XYZ and XYZ are one firm"),
    "今日トヨダが増益": ("7203", "今日XYZが増益"),
    "Bridge wins a contract": ("BRDG", "XYZ wins a contract"),
    "Traders buy ALL": ("ALL", "Traders buy XYZ"),
    "Fjord recalls a van": ("FRD", "XYZ recalls a van"),
    "Jay and Jay settles": ("JJ", "XYZ settles"),
    "BRDG slips": ("BRDG", "XYZ slips"),
    "A bank (NYSE:JPX) gains": ("JPX", "A bank (NYSE:XYZ) gains"),
    "$ko is cheap": ("KO", "XYZ is cheap"),
}
GENERAL = ["All eyes on a bridge after floods", "The price of tin slides", "Dow sheds $US5 billion"]
CLEANED = {
    "利好https://example.com/a，利润大增": "利好 ，利润大增",
    "EPS ⬇ 20% 🚀🚀": "EPS ⬇ 20%",
    "@desk Buy @150 now": "Buy @150 now",
    '<p>Kola, <a href="https://example.com">the maker</a>, cuts</p>': "Kola, the maker, cuts",
    "#Kola #earnings #miss hits shares #a #b #c": "#Kola #earnings #miss hits shares",
    "**Kola** [beats](https://example.com/a) https://example.com,sales up": "Kola beats ,sales up",
    "Cafe\u0301 sales rise": "Café sales rise",
    "Margin < 5% and growth > 2%": "Margin < 5% and growth > 2%",
    "Kola cuts its outlook - CEO Resigns": "Kola cuts its outlook - CEO Resigns",
}
STORY = "Kola wins a navy order"
COPIES = [
    f"{STORY} - Harbour Times",
    f"{STORY} | Market Owl",
    f"UPDATE 1-{STORY}",
    f"{STORY} By Wirewatch",
]
KNOWN_AT = [
    ("KO", "2024-07-15", "2024-07-16 04:00"),
    ("KO", "2024-07-15 00:00:00 UTC", "2024-07-16 04:00"),
    ("KO", "1721016000", "2024-07-16 04:00"),
    ("KO", "Mon, 15 Jul 2024 07:00:00 GMT", "2024-07-16 07:00"),
    ("KO", "2024-07-15T05:00:00Z", "2024-07-16 05:00"),
    ("KO", "2024-07-14T20:00:00-04:00", "2024-07-16 00:00"),
    ("KO", "2024-07-15T07:00:01Z", "2024-07-15 07:00"),
    ("KO", "2024-07-15T15:00:00Z", "2024-07-15 15:00"),
    ("7203", "2024-07-15T15:00:00Z", "2024-07-16 15:00"),
    ("7203", "2024-07-15", "2024-07-16 04:00"),
]


@pytest.fixture(scope="module")
def home(tmp_path_factory, tiny_model):
    folder = tmp_path_factory.mktemp("texts")
    days = [f"2024-07-{day:02}" for day in (8, 9, 10, 11, 12, 15, 16, 17, 18)]
    files = {
        "assets.csv": [("symbol", "name", "asset_class", "calendar", "currency"), *ASSETS],
        "prices/all.csv": [("symbol", "date", "close")]
        + [(asset[0], day, 612.2) for asset in ASSETS for day in days],
        "news/general.csv": [("published_at", "text")]
        + [("2024-07-09T01:10Z", text) for text in [*NAMED, *GENERAL, "$ZINC soars"]],
        "news/own.csv": [("symbol", "published_at", "title", "summary")]
        + [("KO", "2024-07-10T14:10Z", text, "") for text in CLEANED]
        + [("KO", f"2024-07-11T14:1{n}Z", text, "") for n, text in enumerate(COPIES)]
        + [("KO", "2024-07-11T15:10Z", "[Removed]", "[Removed]")]
        + [
            ("JPX", "2024-07-11T15:10Z", "Profit falls", text)
            for text in ("Loans sour", "[deleted]", "Profit falls Ledger", "nan")
        ]
        + [(symbol, stamp, f"time {n}", "") for n, (symbol, stamp, _) in enumerate(KNOWN_AT)],
    }
    settings = {"data_dir": write_files(folder / "data", files), "model": tiny_model}
    experiments = ["nowcast_one_context", "nowcast_masked"]
    build(folder, *WITHOUT_DBT_TESTS, experiments=experiments, **settings)
    return folder


def documents(home, columns, condition, *parameters):
    sql = f"""select {columns} from context_documents
        where experiment = 'nowcast_one_context' and {condition}"""
    return sorted(query(home, sql, *parameters))


@pytest.mark.parametrize("number", range(len(KNOWN_AT)))
def test_a_date_padded_in_any_likely_zone_counts_from_its_end(home, number):
    found = documents(home, "strftime(known_at, '%Y-%m-%d %H:%M')", "text = ?", f"time {number}")
    assert found == [(KNOWN_AT[number][2],)]


@pytest.mark.parametrize("text", NAMED)
def test_news_that_names_a_company_is_its_alone_and_can_be_masked(home, text):
    symbol, masked = NAMED[text]
    assert documents(home, "symbol, relevance", "text = ?", text) == [(symbol, "mention")]
    sql = """select symbol from contexts
        where experiment = 'nowcast_masked' and contains(context_text, ?)"""
    assert query(home, sql, f"- {masked}") == [(symbol,)]


def test_a_word_is_no_name_and_news_of_a_market_concerns_everyone(home):
    assert documents(home, "relevance", "text = ?", GENERAL[0]) == [("general",)] * len(ASSETS)
    for text in GENERAL[1:]:
        found = documents(home, "relevance", "text = ?", text)
        assert found == [("general",)] * (len(ASSETS) - 1) + [("mention",)]


def test_masking_hides_part_of_a_name_in_the_assets_own_texts(home):
    sql = """select context_text from contexts
        where experiment = 'nowcast_masked' and symbol = 'KO' and trading_date = '2024-07-11'"""
    assert query(home, sql) == [("News:\n- XYZ wins a navy order",)]


def test_cleaning_keeps_what_carries_meaning(home):
    found = documents(home, "text", "trading_date = '2024-07-10'")
    assert found == sorted((text,) for text in CLEANED.values())


def test_copies_count_once_and_a_summary_follows_its_headline(home):
    assert documents(home, "text, copies", "trading_date = '2024-07-11'") == [
        (STORY, 4),
        ("Profit falls", 3),
        ("Profit falls. Loans sour", 1),
    ]


def test_every_other_text_is_counted(home):
    assert query(home, "select reason from rejected_rows where kind = 'news' order by 1") == [
        ("about an asset that is not in this build",),
        ("placeholder of a removed text",),
    ]


def test_a_price_is_shown_in_its_own_unit(home):
    sql = """select distinct symbol, regexp_extract(question, 'closed at (.*)\\. What', 1)
        from agent_prompts where experiment = 'nowcast_one_context'"""
    assert dict(query(home, sql)) == {
        "KO": "$612.20",
        **dict.fromkeys(["JPX", "FRD", "JJ", "DOW"], "$612.20"),
        "NES": "612.20 CHF",
        "7203": "¥612.20",
        "BRDG": "612.20p",
        "ALL": "612.20",
        "TIN": "612.20¢",
    }
