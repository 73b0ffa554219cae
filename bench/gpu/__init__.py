"""What the CUDA kernels cost: `report` needs no GPU, and `check` measures one."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
CURVES = sorted(path.stem for path in (ROOT / "kernels" / "curves").glob("*.ini"))
LAYOUTS = ["warp", "tile", "shared", "thread"]


def module_name(curve: str, module: str) -> str:
    """The name of a module's file, and the start of its kernels' names."""
    return f"{curve}_{module}".replace("-", "_")


def fat_binary(build: Path, curve: str, module: str) -> Path:
    return build / "generated" / f"{module_name(curve, module)}.fatbin"


def nvcc(build: Path) -> Path:
    """The compiler that the build folder was configured with."""
    for line in (build / "CMakeCache.txt").read_text().splitlines():
        if line.startswith("PAIRWARP_NVCC:"):
            return Path(line.partition("=")[2])
    raise FileNotFoundError(f"{build} was configured without CUDA")
