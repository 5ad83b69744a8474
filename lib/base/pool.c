#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>

#include "base/memory.h"

/* A waiting thread spins, then yields to whatever else wants the core, then sleeps. */
enum { SPINS = 200, YIELDS = 300 };

typedef struct {
    Pool *pool;
    pthread_t thread;
    size_t number;
} Worker;

struct Pool {
    Worker *workers;
    size_t size;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    _Atomic size_t sleepers;

    Task task; /* NULL tells the workers to leave */
    void *context;
    size_t count; /* SIZE_MAX: one task for each worker */
    Error *error;
    _Atomic size_t failed_index;

    _Alignas(64) _Atomic size_t round;
    _Alignas(64) _Atomic size_t next;
    _Alignas(64) _Atomic size_t working;
};

static void relax(void)
{
#if defined __x86_64__
    __builtin_ia32_pause();
#elif defined __aarch64__
    __asm__ volatile("yield");
#endif
}

static void await(Pool *pool, _Atomic size_t *counter, size_t value)
{
    for (int turn = 0; turn < SPINS + YIELDS; turn++) {
        if (*counter == value)
            return;
        if (turn < SPINS)
            relax();
        else
            sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (*counter != value)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

static void wake(Pool *pool)
{
    if (pool->sleepers == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

static void run_task(Pool *pool, size_t index, size_t worker)
{
    Error error;
    if (pool->task(pool->context, index, worker, &error))
        return;
    pthread_mutex_lock(&pool->lock);
    if (index < pool->failed_index) {
        pool->failed_index = index;
        *pool->error = error;
    }
    pthread_mutex_unlock(&pool->lock);
}

static void take_share(Pool *pool, size_t worker)
{
    if (pool->count == SIZE_MAX) {
        run_task(pool, worker, worker);
        return;
    }
    for (size_t index = pool->next++; index < pool->count && index < pool->failed_index; index = pool->next++)
        run_task(pool, index, worker);
}

static void *serve(void *argument)
{
    const Worker *worker = argument;
    Pool *pool = worker->pool;
    for (size_t round = 1;; round++) {
        await(pool, &pool->round, round);
        if (!pool->task)
            return NULL;
        take_share(pool, worker->number);
        if (--pool->working == 0)
            wake(pool);
    }
}

Pool *pool_create(size_t threads, Error *error)
{
    Pool *pool = NEW(Pool, 1, error);
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    pool->size = 1;
    pool->workers = NEW(Worker, threads, error);
    if (!pool->workers) {
        pool_free(pool);
        return NULL;
    }
    /* Results never depend on the number of threads, so go on with as many as the system gives. */
    for (; pool->size < threads; pool->size++) {
        Worker *worker = &pool->workers[pool->size];
        *worker = (Worker){.pool = pool, .number = pool->size};
        if (pthread_create(&worker->thread, NULL, serve, worker) != 0)
            break;
    }
    return pool;
}

size_t pool_size(const Pool *pool)
{
    return pool ? pool->size : 1;
}

static bool run_round(Pool *pool, size_t count, Task task, void *context, Error *error)
{
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->error = error;
    pool->failed_index = SIZE_MAX;
    pool->next = 0;
    pool->working = pool->size - 1;
    pool->round++;
    wake(pool);
    take_share(pool, 0);
    await(pool, &pool->working, 0);
    return pool->failed_index == SIZE_MAX;
}

bool pool_run(Pool *pool, size_t count, Task task, void *context, Error *error)
{
    if (pool_size(pool) > 1 && count > 1)
        return run_round(pool, count, task, context, error);
    for (size_t index = 0; index < count; index++)
        if (!task(context, index, 0, error))
            return false;
    return true;
}

bool pool_run_each(Pool *pool, Task task, void *context, Error *error)
{
    return pool_size(pool) > 1 ? run_round(pool, SIZE_MAX, task, context, error) : task(context, 0, 0, error);
}

void pool_free(Pool *pool)
{
    if (!pool)
        return;
    pool->task = NULL;
    pool->round++;
    wake(pool);
    for (size_t i = 1; i < pool->size; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_mutex_destroy(&pool->lock);
    pthread_cond_destroy(&pool->changed);
    free(pool->workers);
    free(pool);
}
