/* What the checkers remember from launch to launch, and a launch's footprint. */
#include <string.h>

#include "sim/api/simt.h"
#include "tests/unit/unit_test.h"

enum { WORDS = 64, WORD_BYTES = 4 };

static const char code[] =
    "__global__ void copy(int *to, const int *from) { to[2 * threadIdx.x] = from[threadIdx.x]; }";

struct fixture {
    struct simt_module *module;
    struct simt_device *device;
    struct simt_image *image;
    uint64_t a, b;
};

static struct fixture set_up(void)
{
    struct simt_source source = {sizeof source, "copy.cu", code, .language = SIMT_CUDA};
    struct simt_check_options checks = {sizeof checks, .check = true};
    struct simt_device_options options = {sizeof options, .host_threads = 1, .checks = &checks};
    struct fixture f = {simt_module_create(&source, NULL), .device = simt_device_create(&options, NULL)};
    ck_assert(f.module && f.device);
    f.image = simt_image_create(f.device, f.module, NULL);
    struct simt_buffer_options buffer = {sizeof buffer, .bytes = (uint64_t)WORDS * WORD_BYTES};
    f.a = simt_allocate(f.device, &buffer, NULL);
    f.b = simt_allocate(f.device, &buffer, NULL);
    return f;
}

static void tear_down(const struct fixture *f)
{
    simt_image_free(f->image);
    simt_module_free(f->module);
    simt_device_free(f->device);
}

static void host_writes(const struct fixture *f, uint64_t address, uint64_t bytes)
{
    memset(simt_map(f->device, (struct simt_span){address, bytes}, SIMT_WRITE, NULL), 1, bytes);
}

static const struct simt_result *copy(const struct fixture *f, uint64_t to, uint64_t from, uint32_t words)
{
    const void *arguments[] = {&to, &from};
    struct simt_launch_options options = {
        sizeof options, {1, 1, 1}, {words, 1, 1}, .arguments = arguments, .footprint = true};
    return simt_launch(f->image, simt_module_kernel(f->module, 0), &options, NULL);
}

static bool reads_unwritten(const struct simt_result *result)
{
    return result->finding_count && strcmp(result->findings[0]->kind, "uninitialized") == 0;
}

TEST(the_host_initialises_just_the_bytes_that_it_writes)
{
    struct fixture f = set_up();
    host_writes(&f, f.a, 39);
    ck_assert_uint_eq(copy(&f, f.b, f.a, 9)->finding_count, 0);
    ck_assert(reads_unwritten(copy(&f, f.b, f.a, 10)));
    host_writes(&f, f.a + 39, 1);
    ck_assert_uint_eq(copy(&f, f.b, f.a, 10)->finding_count, 0);
    tear_down(&f);
}

TEST(a_launch_initialises_what_it_stores_and_is_ordered_before_the_next)
{
    struct fixture f = set_up();
    host_writes(&f, f.a, 8);
    copy(&f, f.b, f.a, 2);
    ck_assert_uint_eq(copy(&f, f.a, f.b + 8, 1)->finding_count, 0);
    ck_assert(reads_unwritten(copy(&f, f.a, f.b + 4, 1)));
    tear_down(&f);
}

TEST(a_snapshot_remembers_what_was_unwritten)
{
    struct fixture f = set_up();
    host_writes(&f, f.a, 4);
    struct simt_snapshot *snapshot = simt_snapshot_create(f.device, NULL);
    host_writes(&f, f.a, (uint64_t)WORDS * WORD_BYTES);
    ck_assert_uint_eq(copy(&f, f.b, f.a, 2)->finding_count, 0);
    simt_snapshot_restore(snapshot);
    ck_assert_uint_eq(copy(&f, f.b, f.a, 1)->finding_count, 0);
    ck_assert(reads_unwritten(copy(&f, f.b, f.a, 2)));
    simt_snapshot_free(snapshot);
    tear_down(&f);
}

TEST(a_footprint_has_exactly_the_bytes_that_were_touched)
{
    struct fixture f = set_up();
    const struct simt_result *result = copy(&f, f.b, f.a + 12, 32);
    ck_assert_uint_eq(result->read_count, 1);
    ck_assert_uint_eq(result->reads[0].address, f.a + 12);
    ck_assert_uint_eq(result->reads[0].bytes, 128);
    ck_assert_uint_eq(result->write_count, 32);
    for (uint64_t i = 0; i < 32; i++) {
        ck_assert_uint_eq(result->writes[i].address, f.b + 8 * i);
        ck_assert_uint_eq(result->writes[i].bytes, WORD_BYTES);
    }
    tear_down(&f);
}
