import os
import sys
from pathlib import Path

import pytest
from harness import cannot_test


def pytest_addoption(parser):
    parser.addoption(
        "--checked",
        metavar="FOLDER",
        help="run only the cpu:ifma tests, on the checked package in <build>/python/checked",
    )


def pytest_configure(config):
    if not (folder := config.getoption("--checked")):
        return
    folder = Path(folder).resolve()
    sys.path.insert(0, str(folder))
    os.environ["PYTHONPATH"] = str(folder)  # for the command line's tests
    from pairwarp import _core

    if not Path(_core.__file__).is_relative_to(folder):
        raise pytest.UsageError(f"--checked asks for {folder}, but {_core.__file__} was loaded")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--checked"):
        config.hook.pytest_deselected(items=[item for item in items if "cpu:ifma" not in item.name])
        items[:] = [item for item in items if "cpu:ifma" in item.name]


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """Keeps what layout="auto" learns out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def backend(request):
    """The Backend of a test that one of harness.backends' decorators has parametrised."""
    reason = request.param.why_unusable()
    if reason is None:
        return request.param
    if request.param.device == "cpu:ifma" and not request.config.getoption("--checked"):
        pytest.skip("this CPU has no IFMA: `pytest --checked` runs these on a model of it")
    return cannot_test(f"{request.param.device} cannot run: {reason}")
