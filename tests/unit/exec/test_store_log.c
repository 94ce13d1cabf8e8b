#include "sim/exec/commit.h"
#include "tests/unit/unit_test.h"

static void store_word(struct sm *sm, const struct allocation *buffer, uint32_t offset, uint32_t value,
                       uint64_t cycle)
{
    sm->log.arena = &sm->arena;
    store_log_write(&sm->log, store_log_open(&sm->log, buffer, offset, cycle), offset % LINE_BYTES, &value,
                    sizeof value);
}

static uint64_t read_pair(const struct sm *sm, const struct allocation *buffer, uint32_t offset)
{
    uint64_t value;
    ck_assert(store_log_read(&sm->log, buffer->host + offset, sizeof value, (uint8_t *)&value));
    return value;
}

static void commit_all(struct sm *const *sms, uint32_t count)
{
    struct commit_partition state = {0};
    for (uint32_t partition = 0; partition < COMMIT_PARTITIONS; partition++)
        commit_logs(&state, partition, sms, count, false);
    commit_partition_free(&state);
    for (uint32_t i = 0; i < count; i++) {
        store_log_clear(&sms[i]->log);
        arena_free(&sms[i]->arena);
    }
}

TEST(only_its_own_sm_sees_a_store_before_the_commit)
{
    struct device_memory memory;
    memory_init(&memory, 1 << 20);
    struct allocation *buffer = memory_allocate(&memory, 1 << 18, ALLOCATION_BUFFER, "x");
    memset(buffer->host, 0x11, buffer->bytes);
    struct sm writer = {0}, other = {0};
    for (uint32_t offset = 0; offset < buffer->bytes; offset += LINE_BYTES)
        store_word(&writer, buffer, offset + 4, offset, 0);
    ck_assert_uint_eq(read_pair(&writer, buffer, 0x8000), 0x0000800011111111);
    ck_assert_uint_eq(read_pair(&other, buffer, 0x8000), 0x1111111111111111);
    commit_all((struct sm *[]){&writer}, 1);
    ck_assert_uint_eq(read_pair(&other, buffer, 0x8000), 0x0000800011111111);
    memory_destroy(&memory);
}

TEST(racing_stores_commit_by_cycle_then_by_sm)
{
    struct device_memory memory;
    memory_init(&memory, 1 << 20);
    struct allocation *buffer = memory_allocate(&memory, 256, ALLOCATION_BUFFER, "x");
    struct sm first = {0}, second = {0};
    store_word(&first, buffer, 0, 1, 700);
    store_word(&second, buffer, 0, 2, 5);
    store_word(&first, buffer, 128, 1, 900);
    store_word(&second, buffer, 128, 2, 900);
    commit_all((struct sm *[]){&first, &second}, 2);
    ck_assert_uint_eq(buffer->host[0], 1);
    ck_assert_uint_eq(buffer->host[128], 2);
    memory_destroy(&memory);
}
