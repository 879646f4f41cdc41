// Threads lose no count, even while rare values keep replacing each other.
//
// RUN: %{fresh}
// RUN: %{train} -pthread %s -o program
// A race needs a thread to be put aside at one instruction, so it gets many chances.
// RUN: sh -c 'for run in $(seq 30); do ./program || exit; done'
// RUN: %{show} tailor-profile | %{sites} | FileCheck %s
// CHECK: worker -> one: executions=6000000 runs=30; argument 1: 1=3000000 2=1500000
#include "Inputs/watched.h"

#include <pthread.h>

enum {
    THREADS = 4
};

static void *worker(void *unused)
{
    for (unsigned long i = 0; i < 200000 / THREADS; i++)
        one(i % 4 < 2 ? 1 : i % 4 == 2 ? 2 : 100 + i);
    return unused;
}

int main(void)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, worker, NULL);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}
