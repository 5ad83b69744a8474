/* A pool of threads for parallel loops. Idle threads spin briefly before they sleep, so a loop of
 * some tens of microseconds is worth sharing. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include <stddef.h>

#include "base/error.h"

typedef struct Pool Pool;

/* `worker` is below pool_size, and no two tasks run with the same one at once. */
typedef bool (*Task)(void *context, size_t index, size_t worker, Error *error);

/* `threads` includes the caller's. */
Pool *pool_create(size_t threads, Error *error);
size_t pool_size(const Pool *pool);
/* Runs task for each index below count, handed out in order, and waits. On failure the error is
 * that of the lowest failing index. A NULL pool is the calling thread alone. Not reentrant. */
bool pool_run(Pool *pool, size_t count, Task task, void *context, Error *error);
/* Runs task once on every thread with index == worker, which keeps data in that thread's cache. */
bool pool_run_each(Pool *pool, Task task, void *context, Error *error);
void pool_free(Pool *pool);

#endif
