"""Writes a query's rows as Parquet, CSV or JSON."""

import re
import tempfile
from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation, Expression, SQLExpression

from mmarp.errors import MmarpError
from mmarp.files import replace_durably

_COPY_OPTIONS = {
    ".parquet": "format parquet, compression zstd",
    ".csv": "format csv, header",
    ".json": "format json, array",
}
# Spreadsheets run a cell that opens like this as a formula, quoted or not.
_FORMULA = r"^(\s*[-=+@]|[\t\r])"


def write_rows(connection: DuckDBPyConnection, rows: DuckDBPyRelation, path: Path) -> None:
    """In the format that the file's name ends in. A failure leaves an earlier file as it was."""
    suffix = path.suffix.lower()
    if suffix not in _COPY_OPTIONS:
        raise MmarpError(f"End the file's name in one of {', '.join(_COPY_OPTIONS)}: not {path}.")
    columns = enumerate(zip(rows.columns, rows.types, strict=True), start=1)
    cells = [_column(f"#{place}", name, kind.id, suffix) for place, (name, kind) in columns]
    connection.register("exported_rows", rows.project(*cells))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".mmarp-") as folder:
            draft = Path(folder, "draft").absolute()
            connection.execute(f"copy exported_rows to ? ({_COPY_OPTIONS[suffix]})", [str(draft)])
            replace_durably(draft, path)
    except OSError as error:
        raise MmarpError(f"Could not write {path}: {error.strerror}.") from None


def _column(value: str, name: str, kind: str, suffix: str) -> Expression:
    if suffix == ".csv":
        # A pivot makes headings of texts.
        name = re.sub(_FORMULA, r"'\1", name)
        if kind in ("varchar", "enum"):
            value = rf"regexp_replace({value}::varchar, '{_FORMULA}', '''\1')"
    elif suffix == ".json" and kind in ("float", "double"):
        # JSON has no NaN or infinity.
        value = f"if(isfinite({value}), {value}, null)"
    return SQLExpression(value).alias(name)
