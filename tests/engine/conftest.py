import pytest

from life3d.engine import kernels


@pytest.fixture(scope="session")
def compiled():
    assert kernels.load()


@pytest.fixture
def use_kernels(compiled, monkeypatch):
    """Call it with True or False to choose what steps from then on."""
    return lambda chosen: monkeypatch.setattr(kernels, "take_over", lambda *_cost: chosen)


@pytest.fixture(params=["numpy", "kernels"])
def either_step(request, use_kernels):
    use_kernels(request.param == "kernels")
