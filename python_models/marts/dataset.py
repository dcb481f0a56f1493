from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa


def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.ref("raw_assets")
    folder = Path(settings["data_dir"]).expanduser().resolve()
    return pa.table(
        {
            "data_dir": [str(folder)],
            "is_fictional": [(folder / "FICTIONAL").exists()],
            "built_at": [datetime.now(UTC).replace(tzinfo=None)],
        }
    )
