// Must hold: profiling leaves errno, output and exit status alone before main, in a signal
// handler, across fork, _exit and chdir, and after main (any argv[1] changes the mode).
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
// RUN: %tailor-cc -O2 -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
//
// EXPECT: untouched work
//
// The profile has the constructor, the destructor, the handler and the two children that exit.
// RUN: %{train} %s -o training && ./training
// RUN: %{show} tailor-profile | %{sites} | FileCheck %s --check-prefix=RECORDED
// RECORDED: runs=1 damaged=0
// RECORDED-DAG: repeat -> work: executions=60100 runs=1; {{.*}}argument 2: 4=58898
// RECORDED-DAG: after_main -> work: executions=3 runs=1; {{.*}}argument 2: 4=3;
//
// RUN: %{train} -ftailor-census -ftailor-generate=census %s -o training && ./training
// RUN: %{show} census | %{sites} | FileCheck %s --check-prefixes=RECORDED,CENSUS
// CENSUS-DAG: on_signal -> work: executions=1 runs=1; argument 1: 15=1; argument 2: 7=1;
//
// RUN: %tailor-cc -O2 -ftailor-use=tailor-profile %s -o final && ./final && ./final other
//
// Trained without an argument, and run with one.
// RUN: %{training} %s && ./trainer
// RUN: %{final} %s -ftailor-force && ./program && ./program other
// RUN: %{specializations} | FileCheck %s --check-prefix=GUARD
// GUARD-DAG: specialized call work: 4@98%;
#include "mix.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile unsigned mode = 4;
static u64 early, total;
static volatile sig_atomic_t from_handler;

NOINLINE u64 work(u64 h, unsigned m)
{
    STIR(h);
    if (m & 1)
        STIR(h);
    h += h % m;
    STIR(h);
    return h;
}

static u64 repeat(u64 h, int n)
{
    for (int i = 0; i < n; i++) {
        *(volatile int *)&errno = EDOM;
        h = work(h, i % 50 ? mode : 5 + (unsigned)i);
        CHECK(*(volatile int *)&errno == EDOM);
    }
    return h;
}

static void on_signal(int sig)
{
    from_handler = (int)(work((u64)sig, 7) & 0x7fff);
}
__attribute__((constructor(101))) static void before_main(void)
{
    early = repeat(seed, 100);
}
__attribute__((destructor(101))) static void after_main(void)
{
    if (work(total, mode) == total)
        _exit(1);
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1)
        mode = 9;
    u64 sum =
        repeat(early, 30000); /* the children inherit these counts and must not report them again */
    CHECK(signal(SIGTERM, on_signal) != SIG_ERR && raise(SIGTERM) == 0);
    sum += from_handler != 0;
    pid_t child[3];
    for (int i = 0; i < 3; i++) {
        CHECK((child[i] = fork()) >= 0);
        if (child[i] == 0) {
            int status = (int)(repeat(sum + i, 10000) & 63);
            if (i == 2)
                _exit(status); /* no exit handlers */
            exit(status);      /* two writers at about the same time */
        }
    }
    for (int i = 0; i < 3; i++) {
        int status;
        CHECK(waitpid(child[i], &status, 0) == child[i] && WIFEXITED(status));
        sum = sum * 67 + (u64)WEXITSTATUS(status);
    }
    CHECK(chdir("..") == 0); /* a relative profile path must have been resolved by now */
    total = repeat(sum, 10000);
    return finish(total, argc > 1 ? 0xf4ea3e649a13485au : 0x5911c149e3a083d3u);
}
