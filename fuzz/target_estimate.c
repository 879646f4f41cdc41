/* Saved cost estimates: shown in every way, and compared with a sound one in both directions. */
#include "cli/cost_diff_output.h"
#include "cli/cost_graph.h"
#include "cli/cost_saved.h"
#include "cli/cost_table.h"
#include "fuzz/promise.h"
#include "fuzz/target.h"

static void compare(Arena *arena, const Digest *before, const Digest *after)
{
    CostDiff diff = diff_compare(arena, before, after);
    Capture capture;
    capture_start(&capture);
    cost_diff_print_text(stdout, &diff, SIZE_MAX);
    promise_printable(&capture);
    capture_start(&capture);
    cost_diff_print_json(stdout, &diff);
    promise_json(&capture);
}

bool target_estimate(Arena *arena)
{
    Digest digest;
    Digest sound;
    Error error;
    if (!promise_clear_refusal(cost_saved_read(arena, INPUT_PATH, &digest, &error), &error))
        return false;
    Capture capture;
    capture_start(&capture);
    cost_table_print(stdout, &digest, SIZE_MAX);
    cost_graph_print_calls(stdout, &digest, SIZE_MAX);
    promise_printable(&capture);
    promise(cost_saved_read(arena, "program.json", &sound, &error), error.message);
    compare(arena, &sound, &digest);
    compare(arena, &digest, &sound);
    return true;
}
