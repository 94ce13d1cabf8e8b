"""The first NVIDIA GPU, through the CUDA driver API, for the scripts that record expected results."""

from __future__ import annotations

import ctypes
import datetime
import subprocess
from collections.abc import Sequence
from ctypes import byref, c_int, c_size_t, c_uint64, c_void_p

JIT_ERROR_LOG, JIT_ERROR_LOG_SIZE, JIT_OPTIMIZATION_LEVEL = 5, 6, 7


class Gpu:
    def __init__(self) -> None:
        self.cuda = ctypes.CDLL("libcuda.so.1")
        self.device, context = c_int(), c_void_p()
        self.call("cuInit", 0)
        self.call("cuDeviceGet", byref(self.device), 0)
        self.call("cuDevicePrimaryCtxRetain", byref(context), self.device)
        self.call("cuCtxSetCurrent", context)

    def call(self, function: str, *arguments: object) -> None:
        if status := getattr(self.cuda, function)(*arguments):
            raise RuntimeError(f"{function} gave CUDA error {status}")

    def describe(self) -> dict[str, str]:
        name, version = ctypes.create_string_buffer(256), c_int()
        self.call("cuDeviceGetName", name, len(name), self.device)
        self.call("cuDriverGetVersion", byref(version))
        query = ["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"]
        driver = subprocess.run(query, capture_output=True, text=True, check=True).stdout.split()[0]
        cuda = f"{version.value // 1000}.{version.value % 1000 // 10}"
        return {"date": datetime.date.today().isoformat(), "gpu": name.value.decode(), "driver": driver, "cuda": cuda}

    def upload(self, data: bytes) -> c_uint64:
        pointer = c_uint64()
        self.call("cuMemAlloc_v2", byref(pointer), c_size_t(len(data)))
        self.call("cuMemcpyHtoD_v2", pointer, data, c_size_t(len(data)))
        return pointer

    def download(self, pointer: c_uint64, size: int) -> bytes:
        data = ctypes.create_string_buffer(size)
        self.call("cuMemcpyDtoH_v2", data, pointer, c_size_t(size))
        return data.raw

    def load(self, ptx: str, level: int) -> c_void_p:
        module, log = c_void_p(), ctypes.create_string_buffer(4096)
        keys = (c_int * 3)(JIT_ERROR_LOG, JIT_ERROR_LOG_SIZE, JIT_OPTIMIZATION_LEVEL)
        values = (c_void_p * 3)(ctypes.addressof(log), len(log), level)
        try:
            self.call("cuModuleLoadDataEx", byref(module), ptx.encode(), 3, keys, values)
        except RuntimeError as error:
            raise RuntimeError(f"{error}: {log.value.decode()}") from None
        return module

    def run(self, ptx: str, grid: int, block: int, arguments: Sequence[c_uint64], level: int = 4) -> None:
        """Compiles the module and runs its kernel `form` to the end."""
        module, kernel = self.load(ptx, level), c_void_p()
        self.call("cuModuleGetFunction", byref(kernel), module, b"form")
        parameters = (c_void_p * len(arguments))(*map(ctypes.addressof, arguments))
        self.call("cuLaunchKernel", kernel, grid, 1, 1, block, 1, 1, 0, None, parameters, None)
        self.call("cuCtxSynchronize")
        self.call("cuModuleUnload", module)
