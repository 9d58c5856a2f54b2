"""The libraries that tests and benchmarks parse."""

import os
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(os.environ.get("GPU_TIDY_CACHE", Path.home() / ".cache/gpu-tidy"))
CONDA = CACHE / "headers/include"
CUDA = Path(os.environ.get("CUDA_PATH", "/usr/local/cuda"))
KOKKOS4 = Path(os.environ.get("KOKKOS4_INCLUDE", CACHE / "kokkos4/include"))
KOKKOS5 = Path(os.environ.get("KOKKOS5_INCLUDE", CACHE / "kokkos5/include"))
AMREX26 = CACHE / "amrex26/include"
INPUTS = Path(__file__).parent.parent / "Inputs"
FOR_CLANG_19 = ["-idirafter", str(INPUTS / "dropped-from-cuda")]
FROM_CONDA = "install micromamba and run ./dev test"


@dataclass(frozen=True)
class Library:
    name: str
    folder: Path
    headers: list[str]
    """What the precompiled header holds; the first is in `folder`."""
    extra_flags: list[str]
    remedy: str = "run ./dev test"
    optional: bool = False

    @property
    def flags(self):
        search = [] if self.folder == Path("/usr/include") else ["-isystem", str(self.folder)]
        return ["-std=c++17", *search, *self.extra_flags]

    def is_installed(self):
        return (self.folder / self.headers[0]).exists()


LIBRARIES = [
    Library("kokkos4", KOKKOS4, ["Kokkos_Core.hpp", "Kokkos_DualView.hpp"], [], "set KOKKOS4_INCLUDE", optional=True),
    Library(
        "kokkos5",
        KOKKOS5,
        ["Kokkos_Core.hpp", "Kokkos_DualView.hpp"],
        ["-std=c++20"],
        "set KOKKOS5_INCLUDE",
        optional=True,
    ),
    Library(
        "kokkos", Path("/usr/include/trilinos"), ["Kokkos_Core.hpp", "Kokkos_DualView.hpp"], ["-DKOKKOS_ENABLE_CXX17"]
    ),
    Library("mfem", CONDA, ["mfem.hpp", "mfem/general/forall.hpp"], [], FROM_CONDA),
    Library(
        "amrex26",
        AMREX26,
        ["AMReX_Gpu.H", "AMReX_MultiFab.H", "AMReX_Geometry.H"],
        ["-std=c++20", "-fopenmp", "-I", str(INPUTS / "amrex-without-simd")],
        FROM_CONDA,
    ),
    Library("amrex", CONDA, ["AMReX_Gpu.H", "AMReX_MultiFab.H", "AMReX_Geometry.H"], ["-fopenmp"], FROM_CONDA),
    Library("sycl", CONDA, ["sycl/sycl.hpp"], ["-DSYCL_DISABLE_FSYCL_SYCLHPP_WARNING"], FROM_CONDA),
    # Neither Debian nor conda-forge packages RAJA, so this is a stand-in.
    Library("raja", INPUTS, ["RAJA/RAJA.hpp"], []),
    Library(
        "cuda",
        CUDA / "include/cccl",
        ["thrust/device_vector.h", "thrust/host_vector.h", "thrust/execution_policy.h", "cuda_runtime.h"],
        ["-x", "cuda", "--cuda-host-only", f"--cuda-path={CUDA}", "-Wno-unknown-cuda-version", *FOR_CLANG_19],
        "install CUDA 13, and set CUDA_PATH unless it is in /usr/local/cuda",
    ),
    Library(
        "hip",
        Path("/usr/include"),
        ["hip/hip_runtime.h"],
        ["-x", "hip", "--cuda-host-only", "-nogpulib", "--rocm-path=/usr", "-D__AMDGCN_WAVEFRONT_SIZE=64"],
    ),
]
