/* Each row of a plan becomes a line. Values are named after the plan's variables and blocks after
 * its rows, so a line reads the same in two members if the shared body does the same for both.
 */
#include "report/alignment.h"

#include "report/step_text.h"

enum {
    KIB = 1024,
    /* Of text. A merge gets less once the report has its fill, and at last only its counts. */
    MERGE_BYTES = 48 * KIB,
    LEAN_MERGE_BYTES = 2 * KIB,
    LEAN_REPORT_BYTES = REPORT_MOST_ALIGNMENT_BYTES / 2,
    /* Quotes and indentation in the file. */
    CELL_OVERHEAD_BYTES = 16,
    /* A longer body is listed only at its top and near its differences. */
    SHORT_BODY_LINES = 60,
    CONTEXT_LINES = 4,
};

typedef VECTOR(ReportLine) LineList;

static uint64_t allowance(const Report *report)
{
    if (report->alignment_bytes >= REPORT_MOST_ALIGNMENT_BYTES)
        return 0;
    return report->alignment_bytes >= LEAN_REPORT_BYTES ? LEAN_MERGE_BYTES : MERGE_BYTES;
}

static const char *keep_text(Report *report, const char *text)
{
    report->alignment_bytes += CELL_OVERHEAD_BYTES + (text ? strlen(text) : 0);
    return text ? arena_string(&report->arena, text, strlen(text)) : NULL;
}

static ReportLine keep_line(Report *report, ReportLine line, uint32_t member_count)
{
    if (line.shared)
        return (ReportLine){.shared = keep_text(report, line.shared)};
    const char **cells = ARENA_NEW(&report->arena, const char *, member_count);
    for (uint32_t i = 0; i < member_count; i++)
        cells[i] = keep_text(report, line.cells[i]);
    return (ReportLine){.cells = cells};
}

static bool is_worth_listing(LineList lines, size_t at)
{
    if (lines.count <= SHORT_BODY_LINES || at < CONTEXT_LINES)
        return true;
    for (size_t i = at - CONTEXT_LINES; i <= at + CONTEXT_LINES && i < lines.count; i++)
        if (lines.items[i].cells)
            return true;
    return false;
}

static void list_lines(Report *report, ReportAlignment *alignment, LineList lines,
                       uint32_t member_count)
{
    uint64_t limit = report->alignment_bytes + allowance(report);
    for (size_t i = 0; i < lines.count; i++) {
        size_t listed = alignment->lines.count;
        if (report->alignment_bytes < limit && is_worth_listing(lines, i))
            VECTOR_PUSH(&report->arena, &alignment->lines,
                        keep_line(report, lines.items[i], member_count));
        else if (listed && alignment->lines.items[listed - 1].omitted)
            alignment->lines.items[listed - 1].omitted++;
        else
            VECTOR_PUSH(&report->arena, &alignment->lines, (ReportLine){.omitted = 1});
    }
}

/* For each row that starts a block, its number among those. */
static uint32_t *number_labels(Arena *arena, const Plan *plan)
{
    uint32_t row_count = 0;
    for (size_t i = 0; i < plan->order.count; i++)
        row_count = MAX(row_count, plan->order.items[i] + 1);
    uint32_t *labels = ARENA_NEW(arena, uint32_t, row_count);
    uint32_t next = 0;
    for (size_t i = 0; i < plan->order.count; i++) {
        const Row *row = &plan->rows[plan->order.items[i]];
        if (row_step(row)->kind == STEP_LABEL)
            labels[plan->order.items[i]] = next++;
    }
    return labels;
}

static StepNames *name_members(Arena *arena, const Plan *plan)
{
    const uint32_t *row_labels = number_labels(arena, plan);
    StepNames *names = ARENA_NEW(arena, StepNames, plan->member_count);
    for (uint32_t i = 0; i < plan->member_count; i++) {
        const Member *member = &plan->members[i];
        uint32_t *labels = ARENA_NEW(arena, uint32_t, member->body->steps.count);
        for (size_t j = 0; j < member->body->steps.count; j++)
            labels[j] = row_labels[member->rows[j]];
        names[i] = step_names_create(arena, member->body, member->variables, labels);
    }
    return names;
}

/* Also counts the line. */
static ReportLine line_of_row(Arena *arena, const Plan *plan, const Row *row,
                              const StepNames *names, ReportAlignment *alignment)
{
    const char **cells = ARENA_NEW(arena, const char *, plan->member_count);
    const char *first = NULL;
    bool differs = false;
    for (size_t i = 0; i < row->entries.count; i++) {
        Entry entry = row->entries.items[i];
        cells[entry.member] = step_text(arena, &names[entry.member], entry.step);
        first = first ? first : cells[entry.member];
        differs |= strcmp(first, cells[entry.member]) != 0;
    }
    bool is_partial = row->entries.count < plan->member_count;
    alignment->partial += is_partial;
    alignment->differing += !is_partial && differs;
    alignment->shared += !is_partial && !differs;
    return is_partial || differs ? (ReportLine){.cells = cells} : (ReportLine){.shared = first};
}

const ReportAlignment *alignment_of_plan(Report *report, const Plan *plan)
{
    Arena scratch = {0};
    ReportAlignment *alignment = ARENA_NEW(&report->arena, ReportAlignment, 1);
    const StepNames *names = name_members(&scratch, plan);
    LineList lines = {0};
    for (size_t i = 0; i < plan->order.count; i++) {
        const Row *row = &plan->rows[plan->order.items[i]];
        VECTOR_PUSH(&scratch, &lines, line_of_row(&scratch, plan, row, names, alignment));
    }
    list_lines(report, alignment, lines, plan->member_count);
    arena_release(&scratch);
    return alignment;
}

const ReportAlignment *alignment_of_body(Report *report, const Body *body)
{
    Arena scratch = {0};
    uint32_t *values = ARENA_NEW(&scratch, uint32_t, body->locals.count);
    for (uint32_t i = 0; i < body->locals.count; i++)
        values[i] = i;
    uint32_t *labels = ARENA_NEW(&scratch, uint32_t, body->steps.count);
    for (uint32_t i = 0, next = 0; i < body->steps.count; i++)
        if (body->steps.items[i].kind == STEP_LABEL)
            labels[i] = next++;
    StepNames names = step_names_create(&scratch, body, values, labels);
    LineList lines = {0};
    for (size_t i = 0; i < body->steps.count; i++)
        VECTOR_PUSH(&scratch, &lines,
                    (ReportLine){.shared = step_text(&scratch, &names, &body->steps.items[i])});

    ReportAlignment *alignment = ARENA_NEW(&report->arena, ReportAlignment, 1);
    alignment->shared = (uint32_t)lines.count;
    list_lines(report, alignment, lines, 1);
    arena_release(&scratch);
    return alignment;
}
