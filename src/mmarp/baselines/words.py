"""The strongest cheap rival: ridge on the TF-IDF of words and pairs, refitted as outcomes come."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

STORY = ["experiment", "symbol", "trading_date", "story"]
PENALTY = 20
FEWEST_STORIES_OF_A_WORD = 3
FEWEST_STORIES = 20
# Refitting at each tenth of growth keeps all fits together at about eleven times the last.
GROWTH = 1.1


def word_readings(stories: pa.Table) -> pa.Table:
    """Each story's `reading`, from outcomes before its cut-off. Null until there are enough.

    `stories` has the columns of STORY, text, asset_class, cutoff_at, outcome_at and scaled_return.
    """
    stories = stories.sort_by([(name, "ascending") for name in ("outcome_at", *STORY)])
    rows, readings = stories.to_pandas(), np.full(len(stories), np.nan)
    for _, group in rows.groupby(["experiment", "asset_class"]):
        readings[group.index] = _walk_forward(group)
    return stories.select(STORY).append_column("reading", pa.array(readings, from_pandas=True))


def _walk_forward(rows: pd.DataFrame) -> np.ndarray:
    known = np.flatnonzero(rows["scaled_return"].notna())
    outcomes_at = rows["outcome_at"].to_numpy()[known]
    sizes = np.fromiter(_training_sizes(outcomes_at), int)
    readings = np.full(len(rows), np.nan)
    if not len(sizes):
        return readings
    counts = _word_counts(rows["text"])
    days = rows.groupby(["symbol", "trading_date"], sort=False).ngroup().to_numpy()
    returns = rows["scaled_return"].to_numpy()
    fits = np.searchsorted(outcomes_at[sizes - 1], rows["cutoff_at"].to_numpy()) - 1
    for fit in np.unique(fits[fits >= 0]):
        past, wanted = known[: sizes[fit]], fits == fit
        readings[wanted] = _fit_and_read(counts[past], days[past], returns[past], counts[wanted])
    return readings


def _training_sizes(outcomes_at: np.ndarray) -> Iterator[int]:
    """They depend on earlier outcomes alone, and never part those of one instant."""
    needed: float = FEWEST_STORIES
    for size in np.unique(outcomes_at, return_counts=True)[1].cumsum():
        if size >= needed:
            yield int(size)
            needed = size * GROWTH


def _word_counts(texts: pd.Series) -> sparse.csr_matrix:
    from sklearn.feature_extraction.text import HashingVectorizer

    # Hashing needs no vocabulary, which later texts would change.
    words = HashingVectorizer(n_features=2**22, ngram_range=(1, 2), binary=True, norm=None)
    counts = words.transform(texts)
    return counts[:, counts.getnnz(axis=0) >= FEWEST_STORIES_OF_A_WORD]


def _fit_and_read(
    past: sparse.csr_matrix, days: np.ndarray, returns: np.ndarray, wanted: sparse.csr_matrix
) -> np.ndarray | float:
    """A day's return is fitted to the sum of its stories, as that is how they are used."""
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.linear_model import Ridge

    is_known = past.getnnz(axis=0) >= FEWEST_STORIES_OF_A_WORD
    if not is_known.any():
        return np.nan
    weighting = TfidfTransformer()
    _, firsts, places = np.unique(days, return_index=True, return_inverse=True)
    day_sums = sparse.csr_matrix((np.ones(len(days)), (places, np.arange(len(days)))))
    features = day_sums @ weighting.fit_transform(past[:, is_known])
    ridge = Ridge(PENALTY, tol=1e-6).fit(features, returns[firsts])
    return weighting.transform(wanted[:, is_known]) @ ridge.coef_
