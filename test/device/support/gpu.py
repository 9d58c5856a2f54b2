"""Asks the CUDA driver about the first GPU."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass

# Of CUdevice_attribute, in cuda.h.
CAPABILITY_MAJOR, CAPABILITY_MINOR, PAGEABLE_MEMORY_ACCESS = 75, 76, 88


class NoGpuError(Exception):
    """Says why no GPU can be used."""


@dataclass(frozen=True)
class Gpu:
    name: str
    architecture: str
    reads_host_memory: bool


def find_gpu() -> Gpu:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise NoGpuError(f"the NVIDIA driver is not installed ({error})") from error

    def call(function: str, *arguments: object) -> None:
        if status := getattr(driver, function)(*arguments):
            reason = ctypes.c_char_p()
            driver.cuGetErrorString(status, ctypes.byref(reason))
            raise NoGpuError(f"{function} says: {reason.value.decode() if reason.value else status}")

    def attribute(key: int) -> int:
        value = ctypes.c_int()
        call("cuDeviceGetAttribute", ctypes.byref(value), key, device)
        return value.value

    device, name = ctypes.c_int(), ctypes.create_string_buffer(256)
    call("cuInit", 0)
    call("cuDeviceGet", ctypes.byref(device), 0)
    call("cuDeviceGetName", name, len(name), device)
    return Gpu(
        name=name.value.decode(),
        architecture=f"sm_{attribute(CAPABILITY_MAJOR)}{attribute(CAPABILITY_MINOR)}",
        reads_host_memory=bool(attribute(PAGEABLE_MEMORY_ACCESS)),
    )
