/* Variants are timed in rounds. A round runs the baseline once and each variant once, so N variants
 * cost N + 1 runs where separate pairs would cost 2N. The order turns and reverses from round to
 * round, so that a drift in the machine's speed favours none of them.
 *
 * The runs of a round share one core if they need no more. The cores of a shared machine differ in
 * speed from moment to moment, and the kernel deals them out in turn: the error of twelve pairs was
 * 7% that way, and 0.9% on one core.
 */
#include "tune/bench.h"

#include "support/words.h"
#include "tune/store.h"

#include <errno.h>
#include <math.h>
#include <sched.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

/* Far beyond what a poor specialization costs, and a busy machine can stall for seconds. */
static const double HUNG_FACTOR = 10;
static const double HUNG_MARGIN_SECONDS = 10;
/* Less than this is what moving code about does by chance. */
static const double NEGLIGIBLE_PERCENT = 0.5;
/* The resolution of wait4, so that no time is zero. */
static const double LEAST_SECONDS = 1e-6;
/* The weight of one round in the running mean of the time that a run takes. */
static const double ROUND_WEIGHT = 0.2;

/* Of the wall time. A shell and the program that it starts overlap a little. */
static const double MOST_CPU_OF_ONE_CORE = 1.1;

typedef struct {
    Job job;
    uint64_t output_hash; /* 0 if --check judges the output */
} Run;

/* `usual_seconds` is 0 before the baseline has run. */
static bool run_line(Testbed *testbed, Arena *arena, const char *line, double usual_seconds,
                     Job *job, Error *error)
{
    double limit = usual_seconds > 0 ? usual_seconds * HUNG_FACTOR + HUNG_MARGIN_SECONDS : INFINITY;
    double given = testbed->workspace->request.timeout_seconds;
    job->command = words_for_shell(arena, line);
    job->limit_seconds = given > 0 ? given : limit;
    return supervisor_run_jobs(testbed->supervisor, job, 1, 1, INFINITY, error);
}

/* Children inherit our cores. Where that cannot be arranged, timings are only noisier. */
static bool run_pinned(Testbed *testbed, Arena *arena, Job *job, Error *error)
{
    cpu_set_t all;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(testbed->core, &one);
    bool pins = testbed->is_pinned && sched_getaffinity(0, sizeof all, &all) == 0 &&
                sched_setaffinity(0, sizeof one, &one) == 0;
    bool ok = run_line(testbed, arena, testbed->workspace->request.bench, testbed->run_seconds, job,
                       error);
    if (pins)
        sched_setaffinity(0, sizeof all, &all);
    return ok;
}

static bool run_bench(Testbed *testbed, Arena *arena, Run *run, Error *error)
{
    const BenchRequest *request = &testbed->workspace->request;
    *run = (Run){0};
    run->job.log = arena_format(arena, "%s/bench.log", testbed->scratch);
    run->job.output = arena_format(arena, "%s/bench.output", testbed->scratch);
    return run_pinned(testbed, arena, &run->job, error) &&
           (request->check || run->job.end != JOB_ENDED ||
            store_hash_file(run->job.output, &run->output_hash, error));
}

/* `*problem` is left alone if the check passes, or there is none. */
static bool run_check(Testbed *testbed, Arena *arena, const char **problem, Error *error)
{
    const char *check = testbed->workspace->request.check;
    if (!check)
        return true;
    Job job = {.log = arena_format(arena, "%s/check.log", testbed->scratch)};
    if (!run_line(testbed, arena, check, testbed->check_seconds, &job, error))
        return false;
    if (supervisor_job_succeeded(&job))
        testbed->check_seconds = job.wall_seconds;
    else
        *problem = testbed_describe_job(testbed->arena, "the check", &job);
    return true;
}

/* How the run differs from the baseline's first, or NULL. */
static const char *difference(Testbed *testbed, const Run *run)
{
    if (run->job.end != JOB_ENDED || run->job.status != testbed->status)
        return testbed_describe_job(testbed->arena, "the benchmark", &run->job);
    return run->output_hash == testbed->output_hash ? NULL : "the benchmark printed something else";
}

/* Leaves `*problem` NULL if the variant behaved. */
static bool try_variant(Testbed *testbed, const Variant *variant, bool checks, double *seconds,
                        const char **problem, Error *error)
{
    Arena arena = {0};
    Run run;
    bool ok = testbed_place(testbed, variant, error) && run_bench(testbed, &arena, &run, error);
    if (ok) {
        bool by_wall_clock = testbed->workspace->request.by_wall_clock;
        *seconds = MAX(by_wall_clock ? run.job.wall_seconds : run.job.cpu_seconds, LEAST_SECONDS);
        *problem = difference(testbed, &run);
        ok = *problem || !checks || run_check(testbed, &arena, problem, error);
    }
    arena_release(&arena);
    return ok;
}

static bool try_baseline(Testbed *testbed, bool checks, double *seconds, Error *error)
{
    const char *problem;
    if (!try_variant(testbed, &testbed->baseline, checks, seconds, &problem, error))
        return false;
    if (!problem)
        return true;
    if (testbed->workspace->request.check)
        return error_set(error,
                         "the baseline itself is unreliable: %s; --check must always pass for it, "
                         "and --bench must always end in the same way",
                         problem);
    return error_set(error,
                     "two runs of the baseline disagree: %s; make its output and exit status the "
                     "same every time, or add --check CMD to say what is correct",
                     problem);
}

/* Running or loading a file opens it, and the kernel tells us. One inotify event for each is
 * enough, so the queue cannot overflow. */
static bool watch_products(const Workspace *workspace, int watcher, int *watches, Error *error)
{
    for (size_t i = 0; i < workspace->products.count; i++) {
        const char *path = workspace->products.items[i].path;
        watches[i] = watcher < 0 ? -1 : inotify_add_watch(watcher, path, IN_OPEN | IN_ONESHOT);
        if (watches[i] < 0)
            return error_set(error,
                             "cannot watch whether the benchmark uses '%s': %s; raise the limits "
                             "in /proc/sys/fs/inotify",
                             path, strerror(errno));
    }
    return true;
}

static bool mark_used_products(Workspace *workspace, int watcher, const int *watches)
{
    bool any = false;
    for (size_t i = 0; i < workspace->products.count; i++)
        workspace->products.items[i].is_used = false;
    for (struct inotify_event event; read(watcher, &event, sizeof event) == sizeof event;)
        for (size_t i = 0; i < workspace->products.count; i++)
            if (event.wd == watches[i] && (event.mask & IN_OPEN))
                any = workspace->products.items[i].is_used = true;
    return any;
}

static bool judge_first_run(Testbed *testbed, const Run *run, bool uses_product, Error *error)
{
    const Job *job = &run->job;
    const char *ending = testbed_describe_job(testbed->arena, "it", job);
    if (!uses_product)
        return error_set(
            error,
            "the benchmark never opened '%s' or another file that tuning changes (%s); "
            "--bench must start what the build makes, not a copy from elsewhere",
            testbed->workspace->products.items[0].path, ending);
    if (job->end != JOB_ENDED || WIFSIGNALED(job->status))
        return error_set(error, "the benchmark does not work on the baseline: %s", ending);
    testbed->status = job->status;
    testbed->output_hash = run->output_hash;
    testbed->run_seconds = job->wall_seconds;
    testbed->uses_one_core = job->cpu_seconds <= MOST_CPU_OF_ONE_CORE * job->wall_seconds;
    return true;
}

static bool run_first(Testbed *testbed, Error *error)
{
    Workspace *workspace = testbed->workspace;
    Arena arena = {0};
    int *watches = ARENA_NEW(&arena, int, workspace->products.count);
    Run run;
    const char *problem = NULL;
    bool ok = testbed_place(testbed, &testbed->baseline, error);
    int watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    ok = ok && watch_products(workspace, watcher, watches, error) &&
         run_bench(testbed, &arena, &run, error) &&
         judge_first_run(testbed, &run, mark_used_products(workspace, watcher, watches), error) &&
         run_check(testbed, &arena, &problem, error) &&
         (!problem ||
          error_set(error, "the baseline fails --check: %s; correct that first", problem));
    if (watcher >= 0)
        close(watcher);
    arena_release(&arena);
    return ok;
}

/* A program may print how many cores it has. */
static bool try_pinning(Testbed *testbed, Error *error)
{
    const char *problem = NULL;
    double seconds;
    testbed->core = MAX(sched_getcpu(), 0);
    /* On a busy machine, one run of a threaded program may have had only one core. */
    testbed->is_pinned = testbed->uses_one_core && !testbed->workspace->request.by_wall_clock;
    bool ok = !testbed->is_pinned ||
              try_variant(testbed, &testbed->baseline, false, &seconds, &problem, error);
    testbed->is_pinned &= !problem;
    return ok;
}

bool bench_calibrate(Testbed *testbed, Error *error)
{
    testbed->is_pinned = false;
    if (!run_first(testbed, error))
        return false;
    double started = supervisor_clock();
    double seconds;
    if (!try_baseline(testbed, true, &seconds, error))
        return false;
    testbed->run_seconds = supervisor_clock() - started - testbed->check_seconds;
    return try_pinning(testbed, error);
}

typedef struct {
    Variant *variant;
    VECTOR(TimePair) pairs;
    double seconds; /* in this round */
} Entrant;

typedef struct {
    Arena arena;
    Testbed *testbed;
    const BenchRule *rule;
    Entrant *entrants; /* those that are still being timed */
    size_t count;
} Race;

static bool run_entrant(Race *race, Entrant *entrant, bool checks, Error *error)
{
    const char *problem;
    if (!try_variant(race->testbed, entrant->variant, checks, &entrant->seconds, &problem, error))
        return false;
    if (!problem)
        return true;
    /* The variant is to blame only if the baseline still behaves. */
    double seconds;
    if (!try_baseline(race->testbed, checks, &seconds, error))
        return false;
    variant_reject(entrant->variant, problem);
    return true;
}

static bool run_round(Race *race, size_t round, Error *error)
{
    size_t runs = race->count + 1;
    double baseline_seconds = 0;
    race->testbed->core = MAX(sched_getcpu(), 0);
    for (size_t i = 0; i < runs; i++) {
        size_t turn = (round / 2 + (round % 2 ? runs - 1 - i : i)) % runs;
        if (turn == race->count ? !try_baseline(race->testbed, false, &baseline_seconds, error)
                                : !run_entrant(race, &race->entrants[turn], round == 0, error))
            return false;
    }
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++)
        VECTOR_PUSH(&race->arena, &entrant->pairs, (TimePair){baseline_seconds, entrant->seconds});
    return true;
}

static void retire_entrants(Race *race, bool all)
{
    size_t kept = 0;
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        const TimePair *pairs = entrant->pairs.items;
        size_t count = entrant->pairs.count;
        if (entrant->variant->state == VARIANT_REJECTED)
            continue;
        if (!all && (!race->rule->stops_when_clear ||
                     statistics_sign(pairs, count, NEGLIGIBLE_PERCENT) == SIGN_UNCLEAR)) {
            race->entrants[kept++] = *entrant;
        } else if (count >= STATISTICS_FEWEST_PAIRS) {
            entrant->variant->change = statistics_change(pairs, count);
            entrant->variant->state = VARIANT_TIMED;
        }
    }
    race->count = kept;
}

bool bench_time(Testbed *testbed, VariantList variants, const BenchRule *rule, Error *error)
{
    Race race = {.testbed = testbed, .rule = rule, .count = variants.count};
    race.entrants = ARENA_NEW(&race.arena, Entrant, variants.count);
    for (size_t i = 0; i < variants.count; i++)
        race.entrants[i].variant = variants.items[i];
    bool ok = true;
    for (size_t round = 0; ok && race.count && round < rule->most_pairs; round++) {
        double started = supervisor_clock();
        size_t entrants = race.count;
        if (started + (double)(entrants + 1) * testbed->run_seconds > rule->deadline)
            break;
        if (rule->on_round)
            rule->on_round(rule->context, round, entrants);
        ok = run_round(&race, round, error);
        /* The first round also checks. */
        double run_seconds = (supervisor_clock() - started) / (double)(entrants + 1);
        if (round > 0)
            testbed->run_seconds += ROUND_WEIGHT * (run_seconds - testbed->run_seconds);
        if (ok)
            retire_entrants(&race, false);
    }
    if (ok)
        retire_entrants(&race, true);
    arena_release(&race.arena);
    return ok;
}
