import pytest
from support import program, run


@pytest.fixture(scope="session")
def stockfish_net(tmp_path_factory):
    folder = tmp_path_factory.mktemp("net")
    said = run(program("stockfish"), input="export_net stockfish.nnue\n", cwd=folder).stdout
    if not said.startswith("Stockfish 15"):
        pytest.skip("this is not Stockfish 15")
    return folder / "stockfish.nnue"
