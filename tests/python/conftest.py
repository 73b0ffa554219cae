import os
import sys
from pathlib import Path

import pytest
from harness import cannot_test
from harness.curves import NAMES


def pytest_addoption(parser):
    parser.addoption(
        "--checked",
        metavar="FOLDER",
        help="run only the AVX-512 paths' tests, on the checked package in <build>/python/checked",
    )
    parser.addoption(
        "--cache-home",
        metavar="FOLDER",
        help="keep the built OpenCL programs here for later runs, instead of starting afresh",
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


def is_wanted(item):
    from harness.backends import MAIN_CURVES, MODELLED  # imports pairwarp, so not at the top

    if item.config.getoption("--checked"):
        return any(device in item.name for device in MODELLED)
    params = item.callspec.params if hasattr(item, "callspec") else {}
    # A test that takes no curve's name may use either of the main two.
    curves = [params["name"]] if params.get("name") in NAMES else MAIN_CURVES
    return "backend" not in params or all(curve in params["backend"].curves for curve in curves)


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)
    # The OpenCL tests are one long job, so they start first.
    items.sort(key=lambda item: item.get_closest_marker("xdist_group") is None)


@pytest.fixture(autouse=True, scope="session")
def cache_home(request, tmp_path_factory):
    """Keeps OpenCL programs, and what layout="auto" learns, out of the user's cache."""
    folder = Path(request.config.getoption("--cache-home") or tmp_path_factory.mktemp("cache"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder.resolve()))
        patch.setenv("POCL_CACHE_DIR", str(folder.resolve() / "pocl" / "kcache"))
        # PoCL then builds a third sooner: each kernel once, and not vectorised across work-items.
        patch.setenv("POCL_WORK_GROUP_SPECIALIZATION", "0")
        patch.setenv("POCL_WORK_GROUP_METHOD", "loops")
        yield


@pytest.fixture
def backend(request):
    """The Backend of a test that one of harness.backends' decorators has parametrised."""
    from harness.backends import MODELLED

    reason = request.param.why_unusable()
    if reason is None:
        return request.param
    if request.param.device in MODELLED and not request.config.getoption("--checked"):
        pytest.skip(f"{reason}: `pytest --checked` runs these on a model of it")
    return cannot_test(f"{request.param.device} cannot run: {reason}")


@pytest.fixture
def verify_contents(tmp_path, capsys):
    """Runs `pairwarp verify` on a file with these contents, whose name says nothing of them."""
    from harness.files import verify_files

    def verify(contents, *options):
        path = tmp_path / "input"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return verify_files(capsys, path, *options)

    return verify
