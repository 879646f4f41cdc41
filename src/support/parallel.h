/* Independent tasks on several threads. */
#ifndef TAILOR_SUPPORT_PARALLEL_H
#define TAILOR_SUPPORT_PARALLEL_H

#include <stddef.h>
#include <stdint.h>

/* `thread` is less than the number of threads, and no two running tasks share it. */
typedef void ParallelTask(void *state, size_t index, uint32_t thread);

/* Runs the task once for each index below `count`, and returns when all are done. The caller
 * only waits, even for one thread: glibc gives a thread a heap of its own, and allocating in the
 * linker's large and fragmented one is slow. */
void parallel_for(size_t count, uint32_t threads, ParallelTask *task, void *state);
/* The cores that this process may use. */
uint32_t parallel_cores(void);

#endif
