#include "cli/cost_table.h"

#include "cli/cost_words.h"
#include "cli/message.h"
#include "support/text.h"

#include <stdlib.h>

typedef struct {
    const DigestFunction *function;
    const DigestLoop *loop;
    size_t order;
} RankedLoop;

typedef struct {
    FILE *stream;
    const Digest *digest;
    size_t top;
    Arena arena;
} Table;

static void print_heading(Table *table, const char *title)
{
    fprintf(table->stream, "\n%6s %10s  %s\n", "Share", "Cost", title);
}

static void print_row(Table *table, double cost, const DigestFunction *function, SourcePlace place,
                      const char *reason)
{
    Arena *arena = &table->arena;
    fprintf(table->stream, "%5.1f%% %10.4g  %s  %s\n%21s%s\n",
            100 * digest_share(table->digest, cost), cost * table->digest->scale,
            cost_words_name(arena, function->name), cost_words_place(arena, place), "",
            text_printable(arena, reason));
}

static void print_functions(Table *table)
{
    const Digest *digest = table->digest;
    size_t shown = MIN(table->top, digest->functions.count);
    double rest = 0;
    if (shown)
        print_heading(table, "Function, without its callees");
    for (size_t i = 0; i < digest->functions.count; i++) {
        const DigestFunction *function = &digest->functions.items[i];
        if (i < shown)
            print_row(table, function->cost, function, function->place,
                      cost_words_function_reason(&table->arena, digest, function));
        else
            rest += function->cost;
    }
    if (shown < digest->functions.count)
        fprintf(table->stream, "%5.1f%% %10.4g  %zu more; --top all shows them\n",
                100 * digest_share(digest, rest), rest * digest->scale,
                digest->functions.count - shown);
}

static int compare_loops(const void *left, const void *right)
{
    const RankedLoop *a = left;
    const RankedLoop *b = right;
    return a->loop->cost != b->loop->cost ? COMPARE(b->loop->cost, a->loop->cost)
                                          : COMPARE(a->order, b->order);
}

static void print_loops(Table *table)
{
    VECTOR(RankedLoop) loops = {0};
    for (size_t i = 0; i < table->digest->functions.count; i++) {
        const DigestFunction *function = &table->digest->functions.items[i];
        for (size_t j = 0; j < function->loops.count; j++)
            VECTOR_PUSH(&table->arena, &loops,
                        (RankedLoop){function, &function->loops.items[j], loops.count});
    }
    if (!loops.count)
        return;
    qsort(loops.items, loops.count, sizeof(RankedLoop), compare_loops);
    print_heading(table, "Loop, with its inner loops");
    for (size_t i = 0; i < MIN(table->top, loops.count); i++) {
        const DigestLoop *loop = loops.items[i].loop;
        const DigestFunction *function = loops.items[i].function;
        const char *reason = cost_words_loop_reason(&table->arena, loop);
        /* Without a line, only its number tells it from the function's other loops. */
        if (!loop->place.line && function->loops.count > 1)
            reason = arena_format(&table->arena, "%s; loop %td of %zu", reason,
                                  loop - function->loops.items + 1, function->loops.count);
        print_row(table, loop->cost, function, loop->place, reason);
    }
}

void cost_table_print(FILE *stream, const Digest *digest, size_t top)
{
    Table table = {.stream = stream, .digest = digest, .top = top};
    size_t count = digest->functions.count;
    size_t profiled = 0;
    bool has_lines = !count;
    for (size_t i = 0; i < count; i++) {
        profiled += digest->functions.items[i].is_profiled;
        has_lines |= digest->functions.items[i].place.line != 0;
    }
    fprintf(stream, "Total cost %.4g in %zu function%s (method %s, ", digest->total * digest->scale,
            count, message_plural(count), cost_method_name(&table.arena, &digest->settings));
    if (profiled)
        fprintf(stream, "%zu with counts from a profile).\n", profiled);
    else
        fputs("no profile).\n", stream);
    fputs(COST_WORDS_RELATIVE "\n", stream);
    if (digest->scale < 1)
        fprintf(stream,
                "The total and its parts are scaled by %.3g, since guessed work is believed only "
                "in part.\n",
                digest->scale);
    print_functions(&table);
    print_loops(&table);
    if (!has_lines)
        fputs("\nFor source lines, compile with -g or -gline-tables-only.\n", stream);
    arena_release(&table.arena);
}
