/* Host threads that share out numbered tasks. They start when first needed. */
#pragma once

#include "isa/util.h"

/* `thread` is below the pool's count, and 0 for the caller. */
typedef void pool_task(void *context, uint32_t task, unsigned thread);

/* Those that this process may use: a cluster's scheduler lends only some. */
unsigned count_host_cores(void);

/* With `count` 0, one thread for each core. */
struct thread_pool *thread_pool_create(unsigned count);
void thread_pool_free(struct thread_pool *pool);
unsigned thread_pool_count(const struct thread_pool *pool);

/* Returns when all tasks are done. A thread tends to get the same tasks each time, which keeps its cache
 * warm. */
void thread_pool_run(struct thread_pool *pool, pool_task *task, void *context, uint32_t task_count);
