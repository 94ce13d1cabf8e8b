#include "sim/core/memory.h"
#include "tests/unit/unit_test.h"

TEST(an_overflow_lands_in_a_gap_and_is_blamed_on_its_buffer)
{
    struct device_memory memory;
    memory_init(&memory, 1 << 20);
    struct allocation *a = memory_allocate(&memory, 4000, ALLOCATION_BUFFER, "a");
    struct allocation *b = memory_allocate(&memory, 4000, ALLOCATION_BUFFER, "b");
    ck_assert_ptr_eq(memory_find(&memory, a->address + 3999), a);
    ck_assert_ptr_null(memory_find(&memory, a->address + 4000));
    ck_assert_ptr_eq(memory_nearest(&memory, a->address + 4 * (uint64_t)INT32_MAX), a);
    ck_assert_ptr_eq(memory_nearest(&memory, b->address - 4), b);
    ck_assert_ptr_null(memory_nearest(&memory, 0));
    ck_assert_uint_eq(b->physical - a->physical, 4096);
    memory_destroy(&memory);
}

TEST(a_freed_address_is_never_given_out_again_but_its_room_is)
{
    struct device_memory memory;
    memory_init(&memory, 1 << 20);
    struct allocation *first = memory_allocate(&memory, 1 << 20, ALLOCATION_BUFFER, "first");
    uint64_t address = first->address;
    ck_assert_ptr_null(memory_allocate(&memory, 1, ALLOCATION_BUFFER, "too much"));
    memory_release(&memory, first);
    ck_assert_ptr_nonnull(memory_allocate(&memory, 1 << 20, ALLOCATION_BUFFER, "second"));
    ck_assert_ptr_null(memory_find(&memory, address));
    ck_assert_str_eq(memory_nearest(&memory, address)->name, "first");
    memory_destroy(&memory);
}
