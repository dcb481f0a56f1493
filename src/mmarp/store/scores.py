"""Where a model's scores are kept, and the key that finds a prompt's."""

from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyRelation

from mmarp.scoring import ScorerSpec
from mmarp.store.identity import score_identities
from mmarp.store.parts import StoresByPrecision

SCHEMA = pa.schema({"key": pa.binary(), "log_probabilities": pa.list_(pa.float64())})

# Stored scores are found by this formula: changing it needs a new format version.
_KEY = "unhex(left(sha256(context_hash || to_json([question, reply] || options)::varchar), 32))"


def score_store(spec: ScorerSpec, home: Path) -> StoresByPrecision:
    return StoresByPrecision(home / "scores", score_identities(spec, home), SCHEMA)


def with_keys(prompts: DuckDBPyRelation) -> DuckDBPyRelation:
    return prompts.project(f"*, {_KEY} as key")
