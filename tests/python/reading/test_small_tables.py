import pytest

HEADERS = {
    "assets": "symbol,asset_class,calendar,timezone,close_time\n",
    "price_fixes": "symbol,date,factor,reason\n",
    "scenarios": "symbol,text,date\n",
}


def test_assets(folder):
    folder.write(
        "assets.csv",
        "Ticker,Name,Asset Class,Calendar,Time zone,Close time,Keywords,Currency\n"
        " na ,,Stock,xnys\n# a remark\nEURUSD,Euro,FX,,Europe/Berlin,2:15 PM,euro;ECB,USD\n",
    )
    names = folder.table("assets").column_names
    assert folder.rows("assets", *names[:8], *names[-2:]) == [
        ("NA", "NA", "stock", "XNYS", None, None, None, None, "assets.csv", 2),
        (
            "EURUSD",
            "Euro",
            "fx",
            None,
            "Europe/Berlin",
            "14:15:00",
            "euro;ECB",
            "USD",
            "assets.csv",
            4,
        ),
    ]


def test_price_fixes(folder):
    assert folder.rows("price_fixes", "symbol", "fix_date", "factor", "reason") == []
    folder.write("price_fixes.csv", "Symbol;Date;Factor\nt;16.01.2024;1,5\n")
    fixes = folder.rows("price_fixes", "symbol", "fix_date", "factor", "reason")
    assert fixes == [("T", "2024-01-16", 1.5, None)]


def test_scenarios(folder):
    assert folder.rows("scenarios", "scenario") == []
    folder.write("scenarios.csv", "scenario,symbol,date,text\n,t,,Up\nmiss,T,2024-01-16,Down\n")
    assert folder.rows("scenarios", "scenario", "symbol", "trading_date", "text") == [
        ("Up", "T", None, "Up"),
        ("miss", "T", "2024-01-16", "Down"),
    ]


@pytest.mark.parametrize(
    ("kind", "lines", "message"),
    [
        ("assets", "T,stock,XNYS,,\nt,stock,XNYS,,", "line 3: T is already on line 2"),
        ("assets", "T,stock,,,", "line 2: T needs a calendar"),
        ("assets", "T,stock,XNYS,,16:00", "line 2: T needs a calendar"),
        ("assets", "T,stock,,New York,16:00", "line 2: 'New York' is not an IANA"),
        ("assets", "T,stock,,UTC,25:00", "line 2: '25:00' is not a close_time"),
        ("assets", "T,,XNYS,,", "line 2: it has no asset_class"),
        ("price_fixes", "T,2024-01-16,0,", "line 2: the factor must be above 0"),
        ("price_fixes", "T,2024-01-16,2:1,", "line 2: '2:1' cannot be read as a factor"),
        ("price_fixes", "T,2024-02-30,2,", "line 2: '2024-02-30' cannot be read as a date"),
        ("price_fixes", "T,2024-01-16,1,5,split", "line 2: more cells than the header"),
        ("price_fixes", "T,2024-01-16,2,\nT,2024-01-16,3,", "line 3: T 2024-01-16 is already"),
        ("scenarios", "T,,", "line 2: it has no text"),
        ("scenarios", "T,Up,\nT,Up,", "line 3: Up T is already"),
    ],
)
def test_bad_lines(folder, kind, lines, message):
    folder.write(f"{kind}.csv", HEADERS[kind] + lines)
    assert f"{kind}.csv, {message}" in folder.error(kind)


def test_an_asset_may_have_a_group_listing_dates_and_a_cost(folder):
    header = "symbol,asset_class,calendar,GICS Sector,ipoDate,delistingDate,cost_bps\n"
    folder.write("assets.csv", header + "A,stock,XNYS,Energy,2020-03-02,null,2.5")
    columns = "asset_group", "listing_date", "delisting_date", "cost_bps"
    assert folder.rows("assets", *columns) == [("Energy", "2020-03-02", None, 2.5)]
    for cells, cause in [(",,,-1", "cost_bps below 0"), (",,,low", "'low' cannot be read")]:
        folder.write("assets.csv", f"{header}A,stock,XNYS,{cells}")
        assert cause in folder.error("assets")
