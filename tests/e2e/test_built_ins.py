"""Built-in functions that need a special launch or argument. The others are recorded cases in tests/hardware."""

import math
import shutil

from support import SIMT_AS, Launch, ToolTest


def sample_row(texels: list[float], place: float, mode: str, is_linear: bool) -> float:
    """Section 8.2 of the OpenCL 1.2 specification, for a normalised coordinate."""
    size = len(texels)

    def texel(index: int) -> float:
        if mode == "wrap":
            return texels[index % size]
        if mode == "border" and not 0 <= index < size:
            return 0
        return texels[min(max(index, 0), size - 1)]

    if mode == "mirror":
        place = abs(place - 2 * round(place / 2))
    position = place * size - 0.5 * is_linear
    first = math.floor(position)
    weight = position - first if is_linear else 0
    return (1 - weight) * texel(first) + weight * texel(first + 1)


class BuiltIns(ToolTest):
    def run_source(self, name: str, source: str, arguments: str, status: int = 0) -> Launch:
        path = self.write(name, source)
        if shutil.which("ptxas"):
            self.run_tool(SIMT_AS, path, "-o k.ptx")
            self.run_tool("ptxas -O0 -arch=sm_90 k.ptx -o k.cubin")
        return self.launch(path, arguments, status=status)

    def test_opencl_samplers_follow_the_specification(self) -> None:
        path = self.write("k.cl", """kernel void k(global float *out, read_only image2d_t image, sampler_t sampler)
        {
            int i = get_global_id(0);
            out[i] = read_imagef(image, sampler, (float2)(i / 16.0f - 1.5f, 0.5f)).x;
        }""")
        for mode in ("clamp", "border", "wrap", "mirror"):
            for blend in ("point", "linear"):
                with self.subTest(mode=mode, blend=blend):
                    run = self.launch(path, "--grid 1 --block 64 --arg out=f32:64",
                                      "--arg image=texture:f32:1x4:list=8,24,16,64",
                                      f"--arg sampler=sampler,normalized,{mode},{blend}")
                    expected = [sample_row([8, 24, 16, 64], i / 16 - 1.5, mode, blend == "linear") for i in range(64)]
                    self.assertEqual(run.buffers["out"], expected)

    def test_opencl_images_of_three_dimensions_and_of_layers(self) -> None:
        source = """kernel void k(global int *out, read_only image3d_t cube, read_only image2d_array_t layers)
        {
            int4 at = (int4)(get_local_id(0), get_local_id(1), get_local_id(2), 0);
            out[(at.z * 3 + at.y) * 4 + at.x] = read_imagei(cube, at).x + 100 * read_imageui(layers, at).x +
                                                10000 * (get_image_dim(cube).y + get_image_array_size(layers));
        }"""
        run = self.run_source("k.cl", source, "--grid 1 --block 4,3,2 --arg out=i32:24 "
                              "--arg cube=texture:i32:2x3x4:iota --arg layers=texture,layered:u8:2x3x4:iota")
        self.assertEqual(run.buffers["out"], [50000 + 101 * i for i in range(24)])

    def test_opencl_halves_and_copies_by_the_group(self) -> None:
        source = """kernel void k(global half *halves, global float *out)
        {
            local float every_other[4];
            int i = get_local_id(0);
            vstore2(vload_half2(i, halves) + 0.5f, i, out);
            barrier(CLK_GLOBAL_MEM_FENCE);
            event_t done = async_work_group_strided_copy(every_other, out, 4, 2, 0);
            wait_group_events(1, &done);
            vstore_half2_rtp((float2)(every_other[3 - i], 2049), i, halves);
        }"""
        run = self.run_source("k.cl", source, "--grid 1 --block 4 --arg halves=f16:8:iota --arg out=f32:8")
        self.assertEqual(run.buffers["halves"], [6.5, 2050, 4.5, 2050, 2.5, 2050, 0.5, 2050])

    def test_textures_and_surfaces_of_cuda(self) -> None:
        source = """texture<uchar4, 2, cudaReadModeNormalizedFloat> old;
        __global__ void k(float *out, cudaTextureObject_t layers, cudaSurfaceObject_t pairs)
        {
            int t = threadIdx.x;
            short2 pair = surf2Dread<short2>(pairs, 4 * t, 1);
            surf2Dwrite(make_short2(pair.y, pair.x), pairs, 4 * t, 0);
            __syncthreads();
            surf2Dread(&pair, pairs, 4 * t + 4, 0, cudaBoundaryModeZero);
            out[3 * t] = pair.x;
            out[3 * t + 1] = tex2DLayered<int>(layers, t, 1, 1);
            out[3 * t + 2] = tex2D(old, t, 0).w;
        }"""
        run = self.run_source("k.cu", source, "--grid 1 --block 2 --arg out=f32:6 "
                              "--arg layers=texture,layered:i32:2x2x2:iota --arg pairs=surface,rg:i16:2x2x2:iota "
                              "--symbol old=texture,rgba,unit:u8:1x2x4:list=0,0,0,255,9,9,9,0")
        self.assertEqual(run.buffers["out"], [7, 6, 1, 0, 7, 0])

    def test_printf_goes_on_after_a_zero_character(self) -> None:
        path = self.write("zero.cu", '__global__ void zero() { printf("<%c>", 65 * threadIdx.x); }')
        self.assertIn("<\0><A>", self.launch(path, "--quiet --grid 1 --block 2").stdout)

    def test_a_grid_synchronises_only_in_a_cooperative_launch(self) -> None:
        source = """#include <cooperative_groups.h>
        __global__ void k(int *ring)
        {
            auto grid = cooperative_groups::this_grid();
            for (int round = 0; round < 3; round++) {
                int next = ring[(grid.thread_rank() + 40) % grid.size()];
                grid.sync();
                ring[grid.thread_rank()] = next;
                grid.sync();
            }
        }"""
        shape = "--grid 3,2 --block 32 --arg ring=i32:192:iota"
        run = self.run_source("k.cu", source, f"{shape} --cooperative --check")
        self.assertEqual(run.buffers["ring"], [(i + 120) % 192 for i in range(192)])
        self.assertIn("cooperative launch", self.run_source("k.cu", source, shape, status=1).stderr)
