"""Textures and surfaces: cases recorded on an H100, references and separate samplers, caching, and misuse."""

import gzip
import json
import struct
import sys

from support import HARDWARE, KERNELS, PTX_HEAD, SIMT_RUN, ToolTest

sys.path.append(str(HARDWARE / "textures"))
from texture_cases import BLOCK, all_cases  # noqa: E402

ONE_WARP = "--grid 1 --block 32"


def kernel(body, parameters=".param .u64 image", head=PTX_HEAD):
    """%x is the thread's index and %f is that plus a half. The thread stores %r0 in `out`."""
    return f"""{head}.entry k(.param .u64 out, {parameters})
{{
    .reg .b32 %x, %y, %r<4>; .reg .f32 %f; .reg .b64 %out, %image;
    mov.u32 %x, %tid.x; cvt.rn.f32.u32 %f, %x; add.f32 %f, %f, 0.5;
    ld.param.u64 %out, [out]; mad.wide.u32 %out, %x, 4, %out;
    {body};
    st.global.b32 [%out], %r0;
}}"""


def with_object(body):
    return kernel(f"ld.param.u64 %image, [image]; {body}")


class RecordedTest(ToolTest):
    def test_each_case_gives_the_bits_of_an_h100(self):
        recorded = json.loads(gzip.decompress((HARDWARE / "textures" / "h100.json.gz").read_bytes()))["cases"]
        cases = all_cases()
        self.assertEqual([case.name for case in cases], list(recorded))
        for case in cases:
            with self.subTest(case.name):
                self.assertEqual(case.digest(), recorded[case.name]["digest"], "record the cases again")
                self.write("texels.bin", case.texels)
                self.write("data.bin", case.inputs)
                self.run_tool(SIMT_RUN, self.write("form.ptx", case.ptx()), "--functional",
                              f"--grid {case.threads // BLOCK} --block {BLOCK}",
                              f"--arg image={case.argument}:file=texels.bin",
                              f"--arg data=u32:{4 * case.threads}:file=data.bin",
                              f"--save {'image' if case.stores else 'data'}=out.bin")
                got, want = (self.folder / "out.bin").read_bytes(), bytes.fromhex(recorded[case.name]["out"])
                wrong = [f"byte {at}: {got[at:at + 16].hex(' ', 4)}, not {want[at:at + 16].hex(' ', 4)}"
                         for at in range(0, len(want), 16) if got[at:at + 16] != want[at:at + 16]]
                self.assertFalse(wrong, f"{len(wrong)} differ")


class HandleTest(ToolTest):
    def test_the_example_enlarges_a_ramp(self):
        self.run_tool(SIMT_RUN, KERNELS / "texture_enlarge.cu", "--save out=out.bin")
        ramp = [row + column for row in (0, 10, 30, 40) for column in (0, 1, 3, 5, 7, 9, 11, 12)]
        self.assertEqual((self.folder / "out.bin").read_bytes(), struct.pack("<32f", *ramp))

    def test_an_opencl_image_has_a_sampler_and_an_alpha_of_one(self):
        source = """__kernel void k(__global float4* out, __read_only image2d_t image, sampler_t sampler)
        {
            int i = get_global_id(0);
            out[i] = read_imagef(image, sampler, (float2)(i + 1.0f, 0.5f));
        }"""
        run = self.launch(self.write("k.cl", source), "--grid 1 --block 2 --arg out=f32:8",
                          "--arg image=texture:f32:1x2:list=2,6 --arg sampler=sampler,linear,border")
        self.assertEqual(run.buffers["out"], [4, 0, 0, 1, 3, 0, 0, 1])

    def test_a_reference_is_bound_with_symbol(self):
        ptx = kernel("tex.1d.v4.s32.s32 {%r0, %r1, %r2, %r3}, [table, {%x}]", ".param .u32 unused",
                     PTX_HEAD + ".global .texref table;\n")
        path, arguments = self.write("k.ptx", ptx), f"{ONE_WARP} --arg out=i32:32 --arg unused=0"
        run = self.launch(path, arguments, "--symbol table=texture,buffer:i16:30:iota")
        self.assertEqual(run.buffers["out"], [*range(30), 0, 0])
        self.assertIn("never bound", self.launch(path, arguments, status=1).stderr)

    def test_a_separate_sampler_replaces_the_textures_own(self):
        head = ".version 8.0\n.target sm_90, texmode_independent\n.address_size 64\n"
        head += ".global .samplerref fixed = {addr_mode_0 = clamp_to_border, filter_mode = linear, "
        head += "force_unnormalized_coords = 1};\n"
        for sampler, expected in (("fixed", [3, 6, 4, 0]), ("given", [4, 8, 8, 8])):
            body = f"add.f32 %f, %f, 0.5; tex.1d.v4.f32.f32 {{%r0, %r1, %r2, %r3}}, [image, {sampler}, {{%f}}]"
            ptx = kernel(body, ".param .texref image, .param .samplerref given", head)
            run = self.launch(self.write("k.ptx", ptx), "--grid 1 --block 4 --arg out=f32:4",
                              "--arg image=texture:f32:3:list=2,4,8 --arg given=sampler,point,clamp")
            self.assertEqual(run.buffers["out"], expected)

    def test_a_formatted_store_converts_and_saturates(self):
        ptx = with_object("mul.f32 %r0, %f, 0.5; sust.p.1d.v2.b32.trap [%image, {%x}], {%r0, %f}")
        self.run_tool(SIMT_RUN, self.write("k.ptx", ptx), "--grid 1 --block 3 --arg out=f32:3",
                      "--arg image=surface,rg,unit:u8:3x2 --save image=image.bin")
        self.assertEqual((self.folder / "image.bin").read_bytes(), struct.pack("6B", 64, 128, 191, 255, 255, 255))

    def test_a_surface_access_outside_traps(self):
        ptx = with_object("shl.b32 %y, %x, 2; suld.b.1d.b32.trap {%r0}, [%image, {%y}]")
        run = self.launch(self.write("k.ptx", ptx), ONE_WARP, "--arg out=u32:32 --arg image=surface:u32:31", status=1)
        self.assertEqual(run.findings, [("out-of-bounds", 9)])
        self.assertIn("thread 31", run.stderr)

    def test_a_surface_counts_x_in_bytes(self):
        ptx = with_object("suld.b.1d.b32.zero {%r0}, [%image, {%x}]")
        run = self.launch(self.write("k.ptx", ptx), ONE_WARP, "--arg out=u32:32 --arg image=surface:u32:32", status=1)
        self.assertEqual(run.findings, [("misaligned", 9)])

    def test_a_number_that_is_no_handle_is_a_fault(self):
        ptx = with_object("txq.width.b32 %r0, [%image]")
        run = self.launch(self.write("k.ptx", ptx), ONE_WARP, "--arg out=u32:32 --arg image=7", status=1)
        self.assertEqual(run.findings, [("invalid-texture", 9)])

    def test_wrong_descriptions_are_refused(self):
        path = self.write("k.ptx", with_object("txq.width.b32 %r0, [%image]"))
        for value, message in {
            "texture": "expected a value such as",
            "texture,smooth:f32:4": "no option 'smooth'",
            "texture,linear:u8:4": "linear filtering needs floats",
            "texture,unit:f32:4": "only integers of 8 or 16 bits",
            "texture:f64:4": "a channel is an integer of 8, 16 or 32 bits",
            "texture,rgba:f32:4x3": "WIDTHx4, not 4x3",
            "texture:f32:0": "the shape must be",
            "texture,cube:f32:6x2x3": "the faces of a cube are square",
            "texture:u8:200000": "too large",
            "texture,clamp,clamp,clamp,clamp:f32:4": "one address mode for each",
            "sampler,rgba": "a sampler has no option 'rgba'",
        }.items():
            with self.subTest(value):
                self.assertIn(message, self.refusal(path, ONE_WARP, f"--arg out=u32:32 --arg image={value}"))


class CacheTest(ToolTest):
    def sectors(self, coordinates, options):
        ptx = with_object(f"tex.2d.v4.f32.f32 {{%r0, %r1, %r2, %r3}}, [%image, {{{coordinates}}}]")
        run = self.launch(self.write("k.ptx", ptx), ONE_WARP, f"--arg out=f32:32 --arg image={options}:f32:32x32")
        self.assertEqual(run.counters["texture_requests"], 1)
        return run.counters["texture_sectors"]

    def test_an_array_is_cached_in_tiles_and_linear_memory_in_rows(self):
        row, column = "%f, 0.5", "0.5, %f"
        self.assertEqual([self.sectors(along, "texture") for along in (row, column)], [8, 16])
        self.assertEqual([self.sectors(along, "texture,buffer") for along in (row, column)], [4, 32])

    def test_reading_texels_again_hits_the_cache(self):
        fetch = "tex.1d.v4.u32.s32 {%r0, %r1, %r2, %r3}, [%image, {%r0}]"
        path = self.write("k.ptx", with_object("; ".join(["mov.b32 %r0, 0", *[fetch] * 8])))
        chain = ",".join(str((i + 256) // 256 * 256 % 2048) for i in range(2048))
        for gpu in ("g80", "h100"):
            same, fresh = (
                self.launch(path, ONE_WARP, f"--gpu {gpu} --arg out=u32:32 --arg image=texture,buffer:u32:2048{fill}")
                for fill in ("", f":list={chain}")
            )
            self.assertLess(same.cycles, fresh.cycles)
