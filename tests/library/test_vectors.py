import pytest

from teeter.records import verdict
from tests.library.samples import vectors

VECTORS = [
    pytest.param(vector, id=f"{game}-{line}")
    for game in ("angles", "stacko")
    for line, vector in enumerate(vectors(game), 1)
]


@pytest.mark.parametrize("vector", VECTORS)
def test_verdict(vector):
    assert verdict(vector["record"]) == vector["expect"]
