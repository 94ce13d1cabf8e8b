#!/usr/bin/env python3
"""Run the reference cases on a real GPU and record outputs, counters and cycles.

ROOT holds cases/. A file that has no PTX in ROOT/ptx/ is compiled first. Other cases in RESULTS are kept.
Needs an NVIDIA GPU, NumPy, nvcc and ncu.
"""

import argparse
import csv
import ctypes
import hashlib
import json
import multiprocessing
import re
import statistics
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from corpus import STRUCT_CODES, Case, compile_ptx, load_cases, sample_positions
from driver import Gpu

TIMED_RUNS = 5
COUNTERS = {
    "global_load_requests": "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum",
    "global_load_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "global_store_requests": "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum",
    "global_store_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
    "shared_wavefronts": "memory_l1_wavefronts_shared",
    "shared_wavefronts_ideal": "memory_l1_wavefronts_shared_ideal",
    "shared_loads": "smsp__sass_inst_executed_op_shared_ld.sum",
    "shared_stores": "smsp__sass_inst_executed_op_shared_st.sum",
    "shared_atomics": "smsp__inst_executed_op_shared_atom.sum",
}
DIAGNOSTICS = {
    "machine_instructions": "smsp__inst_executed.sum",
    "machine_thread_instructions": "smsp__thread_inst_executed.sum",
    "registers": "launch__registers_per_thread",
    "l1_hit_percent": "l1tex__t_sector_hit_rate.pct",
    "l2_hit_percent": "lts__t_sector_hit_rate.pct",
    "dram_bytes_read": "dram__bytes_read.sum",
    "dram_bytes_written": "dram__bytes_write.sum",
    "occupancy_percent": "sm__warps_active.avg.pct_of_peak_sustained_active",
}
TIMING = {
    "cycles": "gpc__cycles_elapsed.max",
    "busiest_sm_cycles": "sm__cycles_active.max",
    "nanoseconds": "gpu__time_duration.sum",
}
BRIEF_RUNS = 3
BRIEF_DIAGNOSTICS = ["machine_instructions", "l1_hit_percent", "dram_bytes_read", "dram_bytes_written"]

Results = dict[str, dict[str, Any]]


def make_buffer(spec: str, position: int) -> np.ndarray:
    type_name, count_text, init = (spec.split(":", 2) + [""])[:3]
    dtype, count = np.dtype(STRUCT_CODES[type_name]), int(count_text)
    kind, _, rest = init.partition("=")
    values = [number(text) for text in rest.split(",") if text]
    if kind in ("", "none"):
        return np.zeros(count, dtype)
    if kind == "iota":
        return np.arange(count).astype(dtype)
    if kind in ("fill", "list"):
        return np.resize(np.array(values, dtype), count)
    low, high, seed = (values + [position])[:3]
    z = np.arange(count, dtype=np.uint64) + np.uint64(((int(seed) << 32) + 0x9E3779B97F4A7C15) % 2**64)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    z ^= z >> np.uint64(31)
    if kind == "randint":
        return (z % np.uint64(high - low) + np.uint64(low % 2**64)).view(np.int64).astype(dtype)
    return (low + (high - low) * ((z >> np.uint64(40)) / 2**24)).astype(dtype)


def number(text: str) -> Any:
    try:
        return int(text, 0)
    except ValueError:
        return float(text)


class CaseRunner(Gpu):
    def __init__(self) -> None:
        super().__init__()
        self.call("cuCtxSetLimit", 0, ctypes.c_size_t(4096))  # stack bytes, for recursion in debug builds

    def copy_in(self, address: ctypes.c_uint64, data: np.ndarray) -> None:
        self.call("cuMemcpyHtoD_v2", address, ctypes.c_void_p(data.ctypes.data), ctypes.c_size_t(data.nbytes))

    def run_case(self, case: Case, ptx: str, level: int = 4, repeats: int = 1) -> dict[str, np.ndarray]:
        kernel = case.option("--kernel")
        found = re.search(rf"\.entry ({kernel}|_Z{len(kernel)}{kernel}\w*)\s*\((.*?)\)", ptx, re.S)
        if not found:
            raise RuntimeError(f"no kernel {kernel}")
        entry, signature = found.groups()
        parameter_types = iter(re.findall(r"\.param \.(\w+)", signature))
        module, function = self.load(ptx, level), ctypes.c_void_p()
        self.call("cuModuleGetFunction", ctypes.byref(function), module, entry.encode())
        shared = int(case.option("--shared", "0"))
        if shared > 48 * 1024:
            self.call("cuFuncSetAttribute", function, 8, shared)

        parameters, buffers = [], {}
        for position, (flag, name, value) in enumerate(case.bindings()):
            address = ctypes.c_uint64()
            if flag == "--symbol":
                self.call("cuModuleGetGlobal_v2", ctypes.byref(address), None, module, name.encode())
                self.copy_in(address, make_buffer(value, position))
                continue
            parameter_type = next(parameter_types)
            if ":" in value:
                data = make_buffer(value, position)
                self.call("cuMemAlloc_v2", ctypes.byref(address), ctypes.c_size_t(data.nbytes))
                buffers[name] = (address, data, value.endswith(":none"))
                parameters.append(np.array([address.value], np.uint64))
            elif parameter_type[0] == "f":
                parameters.append(np.array([float(value)], STRUCT_CODES[parameter_type]))
            else:
                parameters.append(np.array([number(value) % 2**64], np.uint64))

        pointers = (ctypes.c_void_p * len(parameters))(*[p.ctypes.data for p in parameters])
        shape = [int(n) for flag in ("--grid", "--block") for n in (case.option(flag).split(",") + ["1", "1"])[:3]]
        for _ in range(repeats):
            for address, data, uninitialised in buffers.values():
                if not uninitialised:
                    self.copy_in(address, data)
            self.call("cuLaunchKernel", function, *shape, shared, None, pointers if parameters else None, None)
            self.call("cuCtxSynchronize")
        for address, data, _ in buffers.values():
            self.call("cuMemcpyDtoH_v2", ctypes.c_void_p(data.ctypes.data), address, ctypes.c_size_t(data.nbytes))
            self.call("cuMemFree_v2", address)
        self.call("cuModuleUnload", module)
        return {name: data for name, (_, data, _) in buffers.items()}


@cache
def ptx_of(source: Path) -> str:
    stored = source.parent.parent / "ptx" / f"{source.stem}.ptx"
    return stored.read_text() if stored.exists() else compiled_ptx(source, "nvcc")


def compiled_ptx(source: Path, flavour: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        compile_ptx(source, flavour, Path(folder, "kernel.ptx"))
        return Path(folder, "kernel.ptx").read_text()


def agree(a: np.ndarray, b: np.ndarray, tolerance: float) -> bool:
    if not tolerance or a.dtype.kind != "f":
        return a.tobytes() == b.tobytes()
    a, b = a.astype(float), b.astype(float)
    return bool(np.all(np.abs(a - b) <= tolerance * np.maximum(np.abs(a), np.abs(a).mean())))


def describe(data: np.ndarray, tolerance: float) -> dict[str, Any]:
    inexact = tolerance and data.dtype.kind == "f"
    samples = data[sample_positions(len(data), 256 if inexact else 8)].tolist()
    if inexact:
        return {
            "samples": [float(f"{v:.17g}" if data.itemsize == 8 else f"{v:.9g}") for v in samples],
            "mean_magnitude": float(np.abs(data.astype(float)).mean()),
        }
    return {"sha256": hashlib.sha256(data.tobytes()).hexdigest(), "samples": [str(v) for v in samples]}


def record_outputs(cases: list[Case]) -> dict[str, Any]:
    """Outputs of one file's cases. A case counts only if every way of compiling it gives the same answer."""
    source = cases[0].source
    variants = [(ptx_of(source), 4), (ptx_of(source), 0)]
    if source.suffix == ".cu":
        variants += [(compiled_ptx(source, "nvcc-debug"), 0), (compiled_ptx(source, "nvcc-unfused"), 4)]
    gpu, results = CaseRunner(), {}
    for case in cases:
        tolerance = float(case.tags.get("tolerance", 0))
        try:
            first = gpu.run_case(case, ptx_of(source))
            for index, (ptx, level) in enumerate(variants):
                other = gpu.run_case(case, ptx, level)
                if not all(agree(first[name], other[name], tolerance / 2) for name in first):
                    raise RuntimeError(f"variant {index} gives another answer")
            results[case.name] = {"outputs": {name: describe(data, tolerance) for name, data in first.items()}}
        except RuntimeError as error:
            print(f"left out {case.name}: {error}", flush=True)
    return results


def profile(root: Path, cases: list[Case], metrics: dict[str, str], level: int, repeats: int) -> list[dict[str, float]]:
    """One row of metrics for each launch, with the caches flushed first and the clocks left alone."""
    command = "ncu --clock-control none --cache-control all --csv --page raw --print-units base".split()
    command += ["--metrics", ",".join(metrics.values())]
    command += [sys.executable, __file__, "--launch", str(root), str(level), str(repeats)]
    text = subprocess.run([*command, *(case.name for case in cases)], stdout=subprocess.PIPE, text=True).stdout
    rows = list(csv.DictReader(line for line in text.splitlines() if line.startswith('"')))[1:]
    if len(rows) != len(cases) * repeats:
        sys.exit(f"expected {len(cases) * repeats} launches:\n{text[-2000:]}")
    return [{key: number(row[metric].replace(",", "").split()[0]) for key, metric in metrics.items()} for row in rows]


def record_cycles(root: Path, cases: list[Case], repeats: int, results: Results) -> None:
    rows = profile(root, cases, TIMING, 4, repeats)
    for index, case in enumerate(cases):
        runs = rows[index * repeats : (index + 1) * repeats]
        results[case.name].update({key: round(statistics.median(run[key] for run in runs)) for key in TIMING})
        results[case.name]["cycles_range"] = [round(pick(run["cycles"] for run in runs)) for pick in (min, max)]


def record_all_outputs(cases: list[Case]) -> Results:
    by_file = [[case for case in cases if case.source == source] for source in sorted({case.source for case in cases})]
    with multiprocessing.get_context("spawn").Pool(8, maxtasksperchild=1) as pool:
        return {name: row for part in pool.map(record_outputs, by_file, 1) for name, row in part.items()}


def record(root: Path, target: Path, cases: list[Case], is_brief: bool) -> None:
    """Saves after each stage, so that a stage that fails loses only itself."""
    earlier = json.loads(target.read_text()) if target.exists() else {}
    results: Results = {case.name: {} for case in cases} if is_brief else record_all_outputs(cases)

    def save() -> None:
        rows = (f'"{name}": {json.dumps(row)}' for name, row in (earlier | results).items() if row)
        target.write_text("{\n" + ",\n".join(rows) + "\n}\n")

    if not is_brief:
        save()
    timed = [case for case in cases if case.name in results and "untimed" not in case.tags]
    record_cycles(root, timed, BRIEF_RUNS if is_brief else TIMED_RUNS, results)
    save()
    stages = [("profile", COUNTERS | DIAGNOSTICS, 4), ("profile_unoptimised", COUNTERS, 0)]
    if is_brief:
        stages = [("profile", {key: DIAGNOSTICS[key] for key in BRIEF_DIAGNOSTICS}, 4)]
    for key, metrics, level in stages:
        for case, row in zip(timed, profile(root, timed, metrics, level, 1)):
            results[case.name][key] = row
        save()
    print(f"recorded {len(results)} of {len(cases)} cases")


def launch(root: str, level: str, repeats: str, *names: str) -> None:
    """What Nsight Compute runs."""
    by_name, gpu = {case.name: case for case in load_cases(Path(root, "cases"))}, CaseRunner()
    for name in names:
        gpu.run_case(by_name[name], ptx_of(by_name[name].source), int(level), int(repeats))


def main() -> None:
    if sys.argv[1:2] == ["--launch"]:
        launch(*sys.argv[2:])
        return
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brief", action="store_true", help="only cycles and a few counters, as for parameters/")
    parser.add_argument("root", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("parts", nargs="*", default=[""], help="parts of the names of files or cases")
    options = parser.parse_args()
    cases = load_cases(options.root / "cases")
    cases = [case for case in cases if any(part in f"{case.source.name} {case.name}" for part in options.parts)]
    if not cases:
        parser.error("no case has such a name")
    record(options.root, options.results, cases, options.brief)


if __name__ == "__main__":
    main()
