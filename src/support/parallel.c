#include "support/parallel.h"

#include "support/arena.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
    /* The code generator recurses deeply, and some C libraries give a thread very little. */
    STACK_BYTES = 8 << 20,
};

typedef struct {
    ParallelTask *task;
    void *state;
    size_t count;
    atomic_size_t next;
} Queue;

typedef struct {
    Queue *queue;
    uint32_t number;
    pthread_t thread;
} Worker;

static void *work(void *argument)
{
    const Worker *worker = argument;
    Queue *queue = worker->queue;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->task(queue->state, index, worker->number);
    return NULL;
}

void parallel_for(size_t count, uint32_t threads, ParallelTask *task, void *state)
{
    Arena arena = {0};
    Queue queue = {task, state, count, 0};
    Worker *workers = ARENA_NEW(&arena, Worker, threads);
    pthread_attr_t settings;
    pthread_attr_init(&settings);
    pthread_attr_setstacksize(&settings, STACK_BYTES);
    uint32_t started = 0;
    for (; started < threads; started++) {
        workers[started] = (Worker){.queue = &queue, .number = started};
        if (pthread_create(&workers[started].thread, &settings, work, &workers[started]) != 0)
            break;
    }
    if (!started)
        work(&(Worker){.queue = &queue});
    for (uint32_t i = 0; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    pthread_attr_destroy(&settings);
    arena_release(&arena);
}

uint32_t parallel_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}
