"""Each way to install pairwarp, in a new environment outside the checkout, on Linux.

`make dist-check` runs all of these, which takes three whole builds. `make wheel-check` runs those
that need none. Both need git, and a package index for the dependencies.
"""

import os
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LIBRARIES = ["libgmp.so.10", "libgmpxx.so.4", "libOpenCL.so.1", "libcuda.so.1"]
CHECKOUT_VARIABLES = ("PYTHONPATH", "LD_LIBRARY_PATH", "VIRTUAL_ENV")

# What pairwarp.reference says when GMP is missing at run time, and when it was at build time.
NOT_LOADED = "needs GMP with its C++ interface, which could not be loaded"
NOT_BUILT = "needs GMP with its C++ interface, which was not found when pairwarp was built"


def run(*command, cwd=ROOT, status=0, **variables):
    inherited = {k: v for k, v in os.environ.items() if k not in CHECKOUT_VARIABLES}
    process = subprocess.run(
        command,
        cwd=cwd,
        env=inherited | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert process.returncode == status, process.stdout
    return process.stdout


def sources(*paths):
    """The files that git has, or would add."""
    listing = run("git", "ls-files", "--cached", "--others", "--exclude-standard", *paths)
    return {name for name in listing.splitlines() if (ROOT / name).exists()}


class Environment:
    """A virtual environment in which GMP, OpenCL and the CUDA driver cannot be loaded."""

    def __init__(self, folder, requirement):
        self.folder, self.python = folder, folder / "venv" / "bin" / "python"
        venv.create(folder / "venv", symlinks=True)
        # A build finds neither GMP's headers nor OpenCL's. The compiler itself needs libgmp.
        blind = f"{os.environ.get('CMAKE_ARGS', '')} -DCMAKE_IGNORE_PATH=/usr/include"
        pip = [sys.executable, "-m", "pip", "--python", self.python]
        run(*pip, "install", requirement, cwd=folder, CMAKE_ARGS=blind)
        # The loader stops at the first file of a library's name, and these are empty.
        (folder / "masks").mkdir()
        for library in LIBRARIES:
            (folder / "masks" / library).touch()

    def masked(self, *arguments, status=0):
        masks = str(self.folder / "masks")
        return run(self.python, *arguments, cwd=self.folder, status=status, LD_LIBRARY_PATH=masks)

    def check(self, complaint):
        """Everything works, with no warning, except the reference, which says why not."""
        job = Path(__file__).with_name("main_job.py").read_text()
        assert self.masked("-c", job) == ""
        assert complaint in self.masked("-c", "import pairwarp.reference", status=1)


def check_wheel(folder, *build_arguments):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, *build_arguments)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if not name.endswith("/")}
    modules = {name for name in names if name.endswith(".so")}
    metadata = {name for name in names if ".dist-info/" in name}
    assert {name.partition(".")[0] for name in modules} == {"pairwarp/_core", "pairwarp/_reference"}
    assert {f"python/{name}" for name in names - modules - metadata} == sources("python/pairwarp")
    assert any(name.endswith("/LICENSE") for name in metadata)

    environment = Environment(folder, wheel)
    environment.check(NOT_LOADED)
    with_gmp = "import pairwarp; print(pairwarp.reference.curve('E9').name)"
    assert run(environment.python, "-c", with_gmp, cwd=folder) == "E9\n"


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", folder)
    (file,) = folder.glob("*.tar.gz")
    return file


def test_the_sdist_holds_the_sources_and_nothing_else(sdist):
    with tarfile.open(sdist) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert names == sources(":!.ci") | {"PKG-INFO"}


def test_a_wheel_from_the_build_folder(tmp_path):
    folder = os.environ.get("PAIRWARP_BUILD", "build")
    check_wheel(tmp_path, "--no-build-isolation", f"--config-settings=build-dir={folder}", ".")


@pytest.mark.whole_build
def test_a_wheel_from_the_sdist(tmp_path, sdist):
    check_wheel(tmp_path, sdist)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        (core,) = (name for name in archive.namelist() if "/_core." in name and name.endswith(".so"))
        code = archive.read(core)
    assert [card for card in (75, 80, 90, 100, 120) if b"-arch sm_%d " % card not in code] == []


@pytest.mark.whole_build
def test_installing_the_sdist(tmp_path, sdist):
    Environment(tmp_path, sdist).check(NOT_BUILT)


@pytest.mark.whole_build
def test_installing_the_last_commit_through_git(tmp_path):
    Environment(tmp_path, f"git+{ROOT.as_uri()}").check(NOT_BUILT)
