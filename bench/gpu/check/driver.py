"""As much of NVIDIA's driver API as it takes to describe the first GPU and run one kernel on it.

Run as a program, it prints that description. Resources last until the process ends.
"""

import ctypes
import json
from ctypes import byref, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

# From cuda.h's CUdevice_attribute.
CLOCK_RATE = 13
MULTIPROCESSOR_COUNT = 16
MAX_THREADS_PER_MULTIPROCESSOR = 39
COMPUTE_CAPABILITY_MAJOR = 75
COMPUTE_CAPABILITY_MINOR = 76

BLOCK_THREADS = 128


class Gpu:
    def __init__(self) -> None:
        self._driver = ctypes.CDLL("libcuda.so.1")
        self._device = c_int()
        context = c_void_p()
        self._call("cuInit", 0)
        self._call("cuDeviceGet", byref(self._device), 0)
        self._call("cuDevicePrimaryCtxRetain", byref(context), self._device)
        self._call("cuCtxSetCurrent", context)

    def attribute(self, which: int) -> int:
        value = c_int()
        self._call("cuDeviceGetAttribute", byref(value), which, self._device)
        return value.value

    def describe(self) -> dict[str, object]:
        name, version, memory = ctypes.create_string_buffer(256), c_int(), c_size_t()
        self._call("cuDeviceGetName", name, len(name) - 1, self._device)
        self._call("cuDriverGetVersion", byref(version))
        self._call("cuDeviceTotalMem_v2", byref(memory), self._device)
        major, minor = map(self.attribute, (COMPUTE_CAPABILITY_MAJOR, COMPUTE_CAPABILITY_MINOR))
        return {
            "name": name.value.decode(),
            "emulated": hasattr(self._driver, "pairwarp_emulator_set"),
            "architecture": 10 * major + minor,
            "multiprocessors": self.attribute(MULTIPROCESSOR_COUNT),
            "clock_megahertz": self.attribute(CLOCK_RATE) // 1000,
            "memory_bytes": memory.value,
            "driver_cuda_version": f"{version.value // 1000}.{version.value % 1000 // 10}",
        }

    def load(self, image: Path, kernel: str) -> c_void_p:
        module, function = c_void_p(), c_void_p()
        self._call("cuModuleLoadData", byref(module), image.read_bytes())
        self._call("cuModuleGetFunction", byref(function), module, kernel.encode())
        return function

    def upload(self, data: bytes) -> c_uint64:
        address = c_uint64()
        self._call("cuMemAlloc_v2", byref(address), c_size_t(len(data)))
        self._call("cuMemcpyHtoD_v2", address, data, c_size_t(len(data)))
        return address

    def download(self, address: c_uint64, size: int) -> bytes:
        data = ctypes.create_string_buffer(size)
        self._call("cuMemcpyDtoH_v2", data, address, c_size_t(size))
        return data.raw

    def run(self, function: c_void_p, items: int, *arguments: c_uint32 | c_uint64) -> None:
        """Runs function(items, *arguments) with a thread for each item, and waits for it."""
        values = [c_uint32(items), *arguments]
        pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
        grid, block = (-(-items // BLOCK_THREADS), 1, 1), (BLOCK_THREADS, 1, 1)
        self._call("cuLaunchKernel", function, *grid, *block, 0, None, pointers, None)
        self._call("cuCtxSynchronize")

    def _call(self, function: str, *arguments: object) -> None:
        if code := getattr(self._driver, function)(*arguments):
            name = ctypes.c_char_p()
            self._driver.cuGetErrorName(code, byref(name))
            raise OSError(f"{function} failed with {(name.value or b'error').decode()} ({code})")


if __name__ == "__main__":
    print(json.dumps(Gpu().describe()))
