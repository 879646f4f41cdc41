/* Compiling every function once more would nearly double a link. So a size is the code generator's
 * only where some trial has left it behind, and the others are scaled from those by instructions.
 */
#include "report/inventory.h"

#include "cost/cost.h"
#include "pipeline/exclude.h"
#include "llvm/flow.h"
#include "llvm/walk.h"

#include <stdlib.h>

enum {
    /* About 12 MB of JSON. */
    MOST_LISTED_FUNCTIONS = 50000,
    /* The usual ratio counts for this many instructions, lest a few tiny functions set it. */
    PRIOR_INSTRUCTIONS = 1000,
    USUAL_BYTES_PER_INSTRUCTION = 4,
};

typedef struct {
    const FunctionCost *estimate;
    uint64_t instructions;
    uint64_t bytes;
    bool is_measured;
} Item;

typedef VECTOR(Item) ItemList;

static ItemList list_items(Arena *arena, const CostEstimate *estimate, Sizer *sizer)
{
    ItemList items = {0};
    for (size_t i = 0; i < estimate->functions.count; i++) {
        LLVMValueRef function = estimate->functions.items[i].function;
        if (LLVMGetLinkage(function) == LLVMAvailableExternallyLinkage)
            continue;
        TrueSize size = {0};
        bool is_measured =
            size_is_known(sizer, function) && size_measure(sizer, &function, 1, &size);
        VECTOR_PUSH(
            arena, &items,
            (Item){&estimate->functions.items[i], size_work(function), size.bytes, is_measured});
    }
    return items;
}

static void scale_unmeasured(ItemList items)
{
    uint64_t instructions = PRIOR_INSTRUCTIONS;
    uint64_t bytes = instructions * USUAL_BYTES_PER_INSTRUCTION;
    for (size_t i = 0; i < items.count; i++) {
        instructions += items.items[i].is_measured ? items.items[i].instructions : 0;
        bytes += items.items[i].bytes;
    }
    for (size_t i = 0; i < items.count; i++)
        if (!items.items[i].is_measured)
            items.items[i].bytes = MAX(items.items[i].instructions * bytes / instructions, 1);
}

/* The estimates lie in one array, in module order. */
static int largest_first(const void *left, const void *right)
{
    const Item *a = left;
    const Item *b = right;
    return a->bytes != b->bytes ? COMPARE(b->bytes, a->bytes) : COMPARE(a->estimate, b->estimate);
}

static void record(Report *report, ItemList items)
{
    if (items.count)
        qsort(items.items, items.count, sizeof *items.items, largest_first);
    for (size_t i = 0; i < items.count; i++) {
        const Item *item = &items.items[i];
        uint64_t entries = 0;
        report->code_functions++;
        report->code_bytes += item->bytes;
        if (i < MOST_LISTED_FUNCTIONS)
            VECTOR_PUSH(&report->arena, &report->code,
                        (ReportCode){function_describe(&report->arena, item->estimate->function),
                                     item->bytes, item->estimate->cost, item->is_measured,
                                     bridge_entry_count(item->estimate->function, &entries)});
    }
}

bool inventory_take(Report *report, LLVMModuleRef module, Sizer *sizer, Error *error)
{
    Arena scratch = {0};
    CostSettings settings = cost_default_settings();
    CostEstimate estimate;
    bool ok = cost_estimate(&scratch, module, sizer->machine, &settings, &estimate, error);
    if (ok) {
        ItemList items = list_items(&scratch, &estimate, sizer);
        scale_unmeasured(items);
        record(report, items);
    }
    arena_release(&scratch);
    return ok;
}
