import sys
from pathlib import Path

import pytest
from tiny_models import save_tiny_model

# The reference scorer and the GGUF writer are shared with the benchmarks.
sys.path += [str(Path(__file__).parents[3] / "benchmarks"), str(Path(__file__).parent)]


@pytest.fixture(scope="session")
def tiny_llama(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("llama"))
