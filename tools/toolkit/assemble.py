"""Lay out a folder shaped like a CUDA toolkit: bin/nvcc, include/ and lib64/."""

import argparse
import shutil
from pathlib import Path

RUNTIME = '#include "cuda_runtime.h"\n'
ALIASES = {
    **dict.fromkeys(["builtin_types.h", "channel_descriptor.h", "cuda_device_runtime_api.h", "cuda_pipeline.h",
                     "cuda_pipeline_primitives.h", "cuda_profiler_api.h", "cuda_texture_types.h", "device_functions.h",
                     "device_atomic_functions.h", "device_launch_parameters.h", "driver_functions.h", "host_defines.h",
                     "math_functions.h", "texture_fetch_functions.h", "texture_types.h", "vector_functions.h"],
                    RUNTIME),
    **dict.fromkeys([f"sm_{name}.h" for name in ("20_atomic_functions", "20_intrinsics", "30_intrinsics",
                                                 "32_atomic_functions", "35_atomic_functions", "60_atomic_functions")],
                    RUNTIME),
    **dict.fromkeys(["nvToolsExtCuda.h", "nvToolsExtCudaRt.h", "nvtx3/nvToolsExt.h"], "#include <nvToolsExt.h>\n"),
    **{f"cooperative_groups/{name}.h": "#include <cooperative_groups.h>\n"
       for name in ("memcpy_async", "reduce", "scan")},
    **{f"cuda/std/{name}": f"#include <{name}>\nnamespace cuda {{ namespace std = ::std; }}\n"
       for name in ("array", "type_traits", "utility")},
    "cuda_bf16.h": "#include <cuda_fp16.h>\n",
    "curand.h": "/* Only the functions for kernels exist. */\n#include <curand_kernel.h>\n",
}
# These stop the build by name, also on a machine that has the real ones.
LACKING = {
    "cuBLAS": ["cublas.h", "cublas_v2.h", "cublasLt.h"],
    "cuFFT": ["cufft.h"],
    "cuSPARSE": ["cusparse.h", "cusparse_v2.h"],
    "cuSOLVER": ["cusolverDn.h"],
    "cuDNN": ["cudnn.h"],
    "NCCL": ["nccl.h"],
    "NVRTC": ["nvrtc.h"],
    "CUB": ["cub/cub.cuh"],
    "OpenGL interoperation": ["cuda_gl_interop.h"],
    "Thrust": [f"thrust/{name}.h" for name in ("copy", "device_ptr", "device_vector", "execution_policy", "functional",
                                               "host_vector", "reduce", "scan", "sort", "transform")],
}
OTHER_NAMES = {"cudart": ["cuda", "cudadevrt", "curand", "nvToolsExt"]}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def add_library(folder: Path, archive: Path) -> None:
    """libNAME.a is a linker script, so that -lNAME alone is enough, as it is for a shared library."""
    name = archive.name.removeprefix("lib").removesuffix("_static.a")
    for spelling in [name, *OTHER_NAMES.get(name, [])]:
        write(folder / f"lib{spelling}.a", f"INPUT(-l{name}_static -lm -ldl -lpthread)\n")
    shutil.copyfile(archive, folder / archive.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("files", type=Path, nargs="+", help="headers below a folder include/, and libNAME_static.a")
    options = parser.parse_args()
    folder = options.folder
    for stale in ("include", "lib64"):
        shutil.rmtree(folder / stale, ignore_errors=True)
    for path in options.files:
        if path.suffix == ".a":
            add_library(folder / "lib64", path)
        else:
            write(folder / "include" / path.as_posix().rpartition("/include/")[2], path.read_text("utf-8"))
    for name, text in ALIASES.items():
        write(folder / "include" / name, f"#pragma once\n{text}")
    for library, names in LACKING.items():
        for name in names:
            write(folder / "include" / name, f'#error "the simulator does not have {library}"\n')
    (folder / "bin").mkdir(exist_ok=True)
    for link, target in ((folder / "bin/nvcc", "../../simt-cc"), (folder / "lib", "lib64")):
        link.unlink(missing_ok=True)
        link.symlink_to(target)
    write(folder / "version.txt", "CUDA Version 12.0.0\n")


if __name__ == "__main__":
    main()
