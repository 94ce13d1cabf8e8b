#include "sim/engine/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "isa/alloc.h"

enum {
    MAX_THREADS = 256,
    EAGER_SPINS = 2000,  /* then a waiting thread offers its core to others */
    YIELDING_SPINS = 400 /* then a worker sleeps */
};

struct worker {
    /* The next task of its share, below the end of that share. Anyone may take from it. */
    _Alignas(64) atomic_uint_least64_t share;
    struct thread_pool *pool;
    pthread_t thread;
};

struct thread_pool {
    unsigned count, started_count, core_count;
    struct worker *workers;
    pool_task *task;
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    _Alignas(64) atomic_uint generation;
    atomic_uint sleepers;
    atomic_bool is_closing;
    _Alignas(64) atomic_uint unfinished;
};

unsigned count_host_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    return (unsigned)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

struct thread_pool *thread_pool_create(unsigned count)
{
    struct thread_pool *pool = alloc_aligned(sizeof *pool);
    pool->core_count = count_host_cores();
    pool->count = MIN(count ? count : pool->core_count, MAX_THREADS);
    pool->workers = alloc_aligned(pool->count * sizeof *pool->workers);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    return pool;
}

unsigned thread_pool_count(const struct thread_pool *pool)
{
    return pool->count;
}

/* A job cannot end while one of its tasks is out, so whoever gets a task may read the job's fields. */
static bool take_task(struct worker *owner, uint32_t *task)
{
    uint_least64_t share = atomic_load(&owner->share);
    while ((uint32_t)share < share >> 32) {
        if (atomic_compare_exchange_weak(&owner->share, &share, share + 1)) {
            *task = (uint32_t)share;
            return true;
        }
    }
    return false;
}

static void work(struct thread_pool *pool, unsigned self)
{
    for (unsigned i = 0; i < pool->count; i++) {
        unsigned done = 0;
        for (uint32_t task; take_task(&pool->workers[(self + i) % pool->count], &task); done++)
            pool->task(pool->context, task, self);
        if (done)
            atomic_fetch_sub(&pool->unfinished, done);
    }
}

static void wait_a_moment(const struct thread_pool *pool, unsigned spins)
{
    if (spins >= EAGER_SPINS || pool->count > pool->core_count) {
        sched_yield();
        return;
    }
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

static void wait_for_job(struct thread_pool *pool, unsigned seen)
{
    unsigned patience = pool->count > pool->core_count ? 1 : EAGER_SPINS + YIELDING_SPINS;
    for (unsigned spins = 0; spins < patience; spins++) {
        if (atomic_load(&pool->generation) != seen)
            return;
        wait_a_moment(pool, spins);
    }
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->generation) == seen)
        pthread_cond_wait(&pool->wake, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    struct thread_pool *pool = worker->pool;
    for (;;) {
        unsigned seen = atomic_load(&pool->generation);
        if (atomic_load(&pool->is_closing))
            return NULL;
        work(pool, (unsigned)(worker - pool->workers));
        wait_for_job(pool, seen);
    }
}

/* If the host refuses a thread, the others take its share. */
static void start_workers(struct thread_pool *pool)
{
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    for (pool->started_count = 1; pool->started_count < pool->count; pool->started_count++) {
        struct worker *worker = &pool->workers[pool->started_count];
        worker->pool = pool;
        if (pthread_create(&worker->thread, NULL, run_worker, worker) != 0)
            break;
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

static void announce(struct thread_pool *pool)
{
    atomic_fetch_add(&pool->generation, 1);
    if (atomic_load(&pool->sleepers)) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->lock);
    }
}

void thread_pool_run(struct thread_pool *pool, pool_task *task, void *context, uint32_t task_count)
{
    pool->task = task;
    pool->context = context;
    atomic_store(&pool->unfinished, task_count);
    for (uint64_t i = 0; i < pool->count; i++)
        atomic_store_explicit(&pool->workers[i].share,
                              (i + 1) * task_count / pool->count << 32 | i * task_count / pool->count,
                              memory_order_release);
    if (!pool->started_count)
        start_workers(pool);
    announce(pool);
    work(pool, 0);
    for (unsigned spins = 0; atomic_load(&pool->unfinished); spins++)
        wait_a_moment(pool, spins);
}

void thread_pool_free(struct thread_pool *pool)
{
    atomic_store(&pool->is_closing, true);
    announce(pool);
    for (unsigned i = 1; i < pool->started_count; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_mutex_destroy(&pool->lock);
    pthread_cond_destroy(&pool->wake);
    free(pool->workers);
    free(pool);
}
