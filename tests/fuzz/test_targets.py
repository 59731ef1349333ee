import pytest

from tests.fuzz.targets import TARGETS, seeds


@pytest.mark.parametrize("name", TARGETS)
def test_each_target_holds_on_its_seeds(name):
    assert seeds(name)
    for seed in seeds(name):
        TARGETS[name](seed)
