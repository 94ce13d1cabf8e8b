"""The OpenCL host API, linked by simt-cc and through the system's loader."""

import os
import shutil
import unittest
from pathlib import Path
from unittest import mock

from support import BUILD, ToolTest
from surroundings import SYSTEM_PYTHON, system_python_has

PROGRAMS = Path(__file__).parent / "opencl"
PYOPENCL_SCRIPT = """
import numpy, pyopencl, pyopencl.array
queue = pyopencl.CommandQueue(pyopencl.create_some_context(interactive=False))
x = pyopencl.array.to_device(queue, numpy.arange(100, dtype=numpy.int32))
program = pyopencl.Program(queue.context, "kernel void k(global int *x) { x[get_global_id(0)] *= 2; }").build()
program.k(queue, x.shape, None, x.data)
print(queue.device.name, pyopencl.array.sum(x + 1).get())
"""


class Programs(ToolTest):
    def run_program(self, name, options=""):
        self.run_tool(BUILD / "tools" / "simt-cc", PROGRAMS / name, "-o program -lOpenCL")
        # The programs leave their objects to the end of the process.
        leaks = {"LSAN_OPTIONS": "detect_leaks=0"}
        with mock.patch.dict(os.environ, SIMT_OPTIONS=options, **leaks):
            return self.run_tool(self.folder / "program")

    def test_buffers(self):
        done = self.run_program("buffers.c")
        self.assertEqual(done.stdout, "done\n")
        self.assertIn("clReleaseMemObject: the buffer or image has been released already", done.stderr)
        self.assertIn("out-of-bounds: thread 128", done.stderr)

    def test_events_order_two_devices(self):
        self.assertEqual(self.run_program("events.c", "--devices 2 --check").stdout, "done\n")

    @unittest.skipUnless(Path("/usr/include/CL/opencl.hpp").exists(), "the C++ bindings are not installed")
    def test_cpp_bindings(self):
        self.assertEqual(self.run_program("bindings.cpp").stdout, "1 3 5 7 \n")

    def test_images(self):
        self.assertEqual(self.run_program("images.c").stdout, "done\n")


@unittest.skipIf(os.environ.get("SIMT_SHORT_TESTS"), "other programs cannot load a driver that has sanitizers")
class Loader(ToolTest):
    def run_with_driver(self, *words):
        with mock.patch.dict(os.environ, OCL_ICD_VENDORS=str(BUILD / "sim" / "opencl" / "simt.icd"),
                             XDG_CACHE_HOME=str(self.folder)):
            return self.run_tool(*words)

    @unittest.skipUnless(shutil.which("clinfo"), "clinfo is not installed")
    def test_clinfo_lists_the_device_without_an_error(self):
        done = self.run_with_driver("clinfo")
        self.assertRegex(done.stdout, r"Max compute units +132")
        self.assertNotRegex(done.stdout + done.stderr, r"error[ :]")

    @unittest.skipUnless(system_python_has("pyopencl"), "PyOpenCL is not installed")
    def test_pyopencl_runs_kernels(self):
        done = self.run_with_driver(SYSTEM_PYTHON, self.write("script.py", PYOPENCL_SCRIPT))
        self.assertEqual(done.stdout, "Simulated h100 10000\n")
