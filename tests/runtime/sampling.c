// Sampling keeps the executions right, and the shares those of the whole run.
//
// RUN: %{fresh}
// RUN: %{train} %s -o program && ./program
// RUN: %{show} tailor-profile | %{sites} --tenths | FileCheck %s
#include "Inputs/watched.h"

enum {
    ROUNDS = 4000000
};

// CHECK-DAG: periodic -> one: executions=4000000 runs=1; argument 1: 0=50% 1=50%;
WATCHED void periodic(void)
{
    for (unsigned long i = 0; i < ROUNDS; i++)
        one(i % 2);
}

// The first phase gets most of the samples, but not most of the weight.
// CHECK-DAG: phases -> one: executions=4000000 runs=1; argument 1: 1=20% 2=80%;
WATCHED void phases(void)
{
    for (unsigned long i = 0; i < ROUNDS; i++)
        one(i < ROUNDS / 5 ? 1 : 2);
}

// CHECK-DAG: among_noise -> one: executions=4000000 runs=1; argument 1: 7=10%;
WATCHED void among_noise(void)
{
    for (unsigned long i = 0; i < ROUNDS; i++)
        one(i % 10 == 9 ? 7 : 100 + i);
}

// A site that has backed off still notices when it settles.
// CHECK-DAG: settling -> one: executions=4000000 runs=1; argument 1: 7=70%;
WATCHED void settling(void)
{
    for (unsigned long i = 0; i < ROUNDS; i++)
        one(i < ROUNDS / 10 * 3 ? 100 + i : 7);
}

// CHECK-DAG: noisy_pair -> three: {{.*}} together: 3,4,*=60%;
WATCHED void noisy_pair(void)
{
    for (unsigned long i = 0; i < ROUNDS; i++)
        three(i % 5 < 3 ? 3 : 100 + i, i % 5 < 3 ? 4 : 200 + i, i);
}

int main(void)
{
    periodic();
    phases();
    among_noise();
    settling();
    noisy_pair();
}
