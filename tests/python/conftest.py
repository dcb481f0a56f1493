"""Builds that many tests read. Each is made once, also across pytest-xdist's workers."""

import os
import shutil
from pathlib import Path

import pytest
import research_market
from filelock import FileLock
from warehouse_builds import build

STUDY_EXPERIMENTS = [
    "forecast",
    "nowcast",
    "paper",
    "paper_options",
    "pre_open",
    "reaction",
    "population",
    "nowcast_dense",
    "nowcast_masked",
    "nowcast_no_quotes",
]


@pytest.fixture(scope="session", autouse=True)
def own_verdicts(tmp_path_factory):
    """So that no test reads or leaves a model's int8 verdict in the user's cache."""
    folder = str(tmp_path_factory.mktemp("assets"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_ASSETS_CACHE", folder)
        patch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", folder)
        yield


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def make(name, fill):
        folder = shared / name
        with FileLock(shared / f"{name}.lock"):
            if not (shared / f"{name}.done").exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                (shared / f"{name}.done").touch()
        return folder

    return make


@pytest.fixture(scope="session")
def tiny_model(made_once):
    from tiny_models import save_tiny_model

    return str(made_once("tiny_model", save_tiny_model))


@pytest.fixture(scope="session")
def demo_home(made_once):
    """The default build, scored by the default model. `make test` builds it beforehand."""
    if prepared := os.environ.get("MMARP_TEST_DEMO_HOME"):
        return Path(prepared).absolute()
    return made_once("demo_home", build)


@pytest.fixture(scope="session")
def study_vars(tiny_model):
    return {
        "model": tiny_model,
        "experiments": STUDY_EXPERIMENTS,
        "start_date": "2025-03-17",
        "validation_start": "2025-05-01",
        "test_start": "2025-05-15",
        "baselines": [
            "running_mean",
            "last_return",
            "quoted_move",
            "sentiment",
            "direction",
            "words",
        ],
        "symbols": ["QVLN", "BRMW", "ORV", "TESSITE"],
    }


@pytest.fixture(scope="session")
def study_home(made_once, study_vars):
    """Every kind of experiment on the demo, scored by random weights."""
    return made_once("study_home", lambda home: build(home, **study_vars))


@pytest.fixture(scope="session")
def research_vars(tiny_model):
    return research_market.SETTINGS | {"model": tiny_model, "dataset_name": "market"}


@pytest.fixture(scope="session")
def research_home(made_once, research_vars):
    """A market wide enough for books, with planted signals. Its files are in the same folder."""

    def fill(home):
        build(home, data_dir=research_market.write_market(home), **research_vars)

    return made_once("research_home", fill)
