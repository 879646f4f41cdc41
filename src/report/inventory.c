/* Compiling every function once more would nearly double a link. So a size is the code generator's
 * only where some trial has left it behind, and the others are scaled from those by instructions.
 */
#include "report/inventory.h"

#include "pipeline/exclude.h"
#include "llvm/walk.h"

#include <stdlib.h>

enum {
    /* The usual ratio counts for this many instructions, lest a few tiny functions set it. */
    PRIOR_INSTRUCTIONS = 1000,
    USUAL_BYTES_PER_INSTRUCTION = 4,
};

typedef struct {
    LLVMValueRef function;
    size_t place;
    RunCost run;
    uint64_t instructions;
    uint64_t bytes;
    bool is_measured;
} Item;

typedef VECTOR(Item) ItemList;

static ItemList list_items(Arena *arena, const Report *report, LLVMModuleRef module, Sizer *sizer,
                           RunCosts *costs)
{
    ValueList functions = {0};
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function) &&
            LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage)
            VECTOR_PUSH(arena, &functions, function);
    const RunCost *runs = run_costs_carry(costs, report, functions.items, functions.count);
    ItemList items = {0};
    for (size_t i = 0; i < functions.count; i++) {
        LLVMValueRef function = functions.items[i];
        TrueSize size = {0};
        bool is_measured =
            size_is_known(sizer, function) && size_measure(sizer, &function, 1, &size);
        VECTOR_PUSH(arena, &items,
                    (Item){function, i, runs[i], size_work(function), size.bytes, is_measured});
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

static int largest_first(const void *left, const void *right)
{
    const Item *a = left;
    const Item *b = right;
    return a->bytes != b->bytes ? COMPARE(b->bytes, a->bytes) : COMPARE(a->place, b->place);
}

static void record(Report *report, ItemList items)
{
    if (items.count)
        qsort(items.items, items.count, sizeof *items.items, largest_first);
    for (size_t i = 0; i < items.count; i++) {
        const Item *item = &items.items[i];
        report->code_functions++;
        report->code_bytes += item->bytes;
        if (i < REPORT_MOST_FUNCTIONS)
            VECTOR_PUSH(&report->arena, &report->code,
                        (ReportCode){function_describe(&report->arena, item->function), item->bytes,
                                     item->run.cost, item->is_measured, item->run.is_profiled});
    }
}

void inventory_take(Report *report, LLVMModuleRef module, Sizer *sizer, RunCosts *costs)
{
    Arena scratch = {0};
    ItemList items = list_items(&scratch, report, module, sizer, costs);
    scale_unmeasured(items);
    record(report, items);
    arena_release(&scratch);
}
