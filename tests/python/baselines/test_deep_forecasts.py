import subprocess
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from mmarp.baselines import DEEP_METHODS, SCHEMA, deep_forecasts
from mmarp.baselines.embeddings import embed
from mmarp.errors import MmarpError

pytestmark = pytest.mark.filterwarnings("error")

FILLER = ["the", "firm", "said", "sales", "today", "again", "shares", "profits"]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """A random encoder: it tells words apart, which is all that a planted signal needs."""
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "soar", "plunge", *FILLER]
    BertTokenizer(vocab={word: number for number, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)).save_pretrained(
        folder
    )
    return str(folder)


def market(days, news_effect=0.01, reversal=0.0, seed=0):
    """One of a day's texts gives its direction, and the last return may partly reverse."""
    rng = np.random.default_rng(seed)
    rows = []
    for day in range(days):
        direction, past_returns = rng.choice([-1, 1]), rng.normal(0, 0.01, rng.integers(1, 11))
        texts = [" ".join(rng.choice(FILLER, rng.integers(1, 9))) for _ in range(rng.integers(3))]
        texts.append(f"{rng.choice(FILLER)} {'soar' if direction > 0 else 'plunge'}")
        planted = news_effect * direction - reversal * past_returns[-1]
        rows.append(
            {
                "trading_date": (np.datetime64("2001-01-01") + np.timedelta64(day, "D")).item(),
                "split": ("train", "validation", "test")[np.digitize(day / days, [0.6, 0.75])],
                "texts": rng.permutation(texts).tolist(),
                "past_returns": past_returns.tolist(),
                "actual_return": planted + rng.normal(0, 0.004),
            }
        )
    return pd.DataFrame(rows).assign(
        experiment="base", symbol="ACME", asset_class="stock", is_fittable=True
    )


def forecast(samples, encoder, methods=DEEP_METHODS):
    return deep_forecasts(pa.Table.from_pandas(samples), methods, encoder).to_pandas()


def error_ratios(samples, encoder):
    """Each method's squared error on the test split, as a share of the zero forecast's."""
    rows = forecast(samples, encoder).merge(samples).query("split == 'test'")
    errors = (rows.forecast_return - rows.actual_return) ** 2
    return errors.groupby(rows.method).mean() / (rows.actual_return**2).mean()


def test_each_model_learns_a_signal_planted_in_the_texts(encoder):
    ratios = error_ratios(market(500), encoder)

    assert set(ratios.index[ratios < 0.4]) == set(DEEP_METHODS)


def test_the_recurrent_models_learn_a_signal_planted_in_past_returns(encoder):
    samples = market(800, news_effect=0, reversal=1).assign(texts=[[]] * 800)

    ratios = error_ratios(samples, encoder)

    assert max(ratios["lstm"], ratios["gru_attention"]) < 0.4
    assert ratios["transformer"] == pytest.approx(1, abs=0.1)


def test_early_stopping_keeps_the_models_from_fitting_noise(encoder):
    assert error_ratios(market(500, news_effect=0), encoder).max() < 1.15


def test_a_forecast_ignores_row_order_other_test_rows_other_groups_and_unfittable_outcomes(encoder):
    samples = market(80)
    samples.loc[[3, 50], "is_fittable"] = False
    changed = samples[:65].copy()
    changed.loc[[3, 50, *range(60, 65)], "actual_return"] = 9.0
    others = [
        market(80, seed=1)[60:].assign(symbol="LATE", texts=[["soar " * 300] * 200] * 20),
        market(40, seed=2).assign(symbol="GOLD", asset_class="commodity"),
        market(40, seed=3).assign(experiment="another"),
    ]

    before = forecast(samples, encoder)
    after = forecast(pd.concat([*others, changed]).sample(frac=1, random_state=0), encoder)

    both = before.merge(after, on=["experiment", "symbol", "trading_date", "method"])
    assert len(both) == 3 * 65
    assert both.forecast_return_x.nunique() > 150
    assert both.forecast_return_x.tolist() == both.forecast_return_y.tolist()


def test_missing_texts_returns_and_outcomes_still_get_forecasts(encoder):
    samples = market(50).astype({"texts": object})
    for row, (texts, past_returns) in enumerate(
        [([], []), (None, None), ([None, ""], [None, 0.1])]
    ):
        samples.at[row, "texts"], samples.at[row, "past_returns"] = texts, past_returns
    samples.loc[[5, 33, 49], "actual_return"] = None

    found = forecast(samples, encoder)

    assert found.status.tolist() == ["ok"] * 150
    assert found.forecast_return.abs().lt(0.05).all()


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"is_fittable": False}, "no_training_data"),
        ({"actual_return": None}, "no_training_data"),
        ({"split": "train"}, "no_validation_data"),
    ],
)
def test_a_model_that_cannot_be_trained_gives_zero_and_loads_nothing(change, status, tmp_path):
    found = forecast(market(50).assign(**change), str(tmp_path), ["lstm"])

    assert found[["forecast_return", "status"]].to_numpy().tolist() == [[0, status]] * 50


def test_an_embedding_is_the_unit_mean_of_the_texts_own_token_states(encoder):
    texts = {"sales soar", "the firm said profits plunge again today", "shares"}
    tokenizer, network = BertTokenizer.from_pretrained(encoder), BertModel.from_pretrained(encoder)

    rows, vectors = embed(texts, encoder)

    for text in texts:
        mean = network(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0).detach()
        assert vectors[rows[text]].numpy() == pytest.approx((mean / mean.norm()).numpy(), abs=0.01)


def test_no_samples_give_an_empty_table_and_an_unknown_method_is_refused():
    samples = pa.Table.from_pandas(market(5))

    assert deep_forecasts(samples[:0], DEEP_METHODS).equals(SCHEMA.empty_table())
    with pytest.raises(MmarpError, match="'rnn' is no deep baseline"):
        deep_forecasts(samples, ["rnn"])


def test_no_methods_need_no_torch():
    program = (
        "import sys, pyarrow, mmarp.baselines as baselines;"
        "rows = baselines.deep_forecasts(pyarrow.table({'symbol': ['ACME']}), []);"
        "print(len(rows), 'torch' in sys.modules)"
    )

    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "0 False\n"
