/* The passes that stock PGO runs before it counts, and then enough loop optimization to show which
 * values stay the same within a loop.
 *
 * Inlining tiny functions first gives each caller its own counts, and shows loads through their
 * accessors. Functions that a constant could speed up stay calls, so that their arguments are seen.
 */
#include "pipeline/prepare.h"

#include "pipeline/exclude.h"
#include "pipeline/global_list.h"
#include "pipeline/readable.h"
#include "pipeline/stock_passes.h"
#include "pipeline/unshared.h"
#include "llvm/attributes.h"
#include "llvm/flow.h"
#include "llvm/ir.h"
#include "llvm/walk.h"

#define COMBINE "instcombine<no-verify-fixpoint>,simplifycfg<switch-range-to-icmp>"

static const char SIMPLIFY[] = "inferattrs,ipsccp<no-func-spec>,called-value-propagation,globalopt,"
                               "function(mem2reg," COMBINE ")";
static const char INLINE[] = "cgscc(inline,function(sroa,early-cse," COMBINE "))";
static const char INFER[] = "globaldce,cgscc(function-attrs)";
/* GVN's moving of loads into predecessors would tangle loops that later get peeled. */
static const char HOIST[] =
    "require<globals-aa>,"
    "function(invalidate<aa>,sroa,early-cse<memssa>," COMBINE ","
    "loop-mssa(licm<no-allowspeculation>,loop-rotate<prepare-for-lto>,licm<allowspeculation>),"
    "gvn<no-pre;no-load-pre>," COMBINE
    ",loop-mssa(licm<allowspeculation>),early-cse<memssa>,loop-simplify)";

static const char USED_LIST[] = "llvm.compiler.used";
static const char THRESHOLD[] = "function-inline-threshold";
/* Stock PGO's limits, in the inliner's units of five to an instruction. The first is its 75 with
 * the bonus for straight-line code, which this attribute overrides. */
static const char PLAIN_THRESHOLD[] = "112";
static const char HINTED_THRESHOLD[] = "325";

static bool gains_from_constant(LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMSwitch:
        return true;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
    case LLVMFDiv:
    case LLVMFRem:
        return !LLVMIsAConstant(LLVMGetOperand(instruction, 1));
    default:
        return false;
    }
}

static bool has_loop(LLVMValueRef function)
{
    BridgeFlow *flow = bridge_flow_create(function);
    bool found = false;
    FOR_EACH_BLOCK (block, function)
        found |= bridge_flow_loop(flow, block) != NULL;
    bridge_flow_destroy(flow);
    return found;
}

static bool must_stay_a_call(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (gains_from_constant(instruction))
                return true;
    return exclude_is_marked(function) || has_loop(function);
}

/* LLVM's inliner is steered by attributes, which these functions carry while it runs. */
typedef struct {
    ValueList barred;
    ValueList limited;
} InlinerMarks;

static InlinerMarks add_marks(Arena *arena, LLVMModuleRef module)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    InlinerMarks marks = {0};
    FOR_EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function) || attribute_find(function, -1, "noinline") ||
            attribute_find(function, -1, "alwaysinline"))
            continue;
        if (must_stay_a_call(function)) {
            attribute_set(function, "noinline", true);
            VECTOR_PUSH(arena, &marks.barred, function);
        } else {
            const char *limit =
                attribute_find(function, -1, "inlinehint") ? HINTED_THRESHOLD : PLAIN_THRESHOLD;
            attribute_add(function, -1, attribute_create_string(context, THRESHOLD, limit));
            VECTOR_PUSH(arena, &marks.limited, function);
        }
    }
    return marks;
}

static void remove_marks(LLVMContextRef context, const InlinerMarks *marks)
{
    for (size_t i = 0; i < marks->barred.count; i++)
        attribute_set(marks->barred.items[i], "noinline", false);
    for (size_t i = 0; i < marks->limited.count; i++)
        attribute_remove(marks->limited.items[i], -1,
                         attribute_create_string(context, THRESHOLD, ""));
}

/* With one more use, no call is a function's last, which LLVM would inline at any size. It also
 * keeps every marked function alive. */
static void pin_functions(Arena *arena, LLVMModuleRef module)
{
    GlobalList pinned = global_list_read(arena, module, USED_LIST);
    LLVMTypeRef pointer = pinned.count ? LLVMTypeOf(pinned.items[0])
                                       : LLVMPointerTypeInContext(LLVMGetModuleContext(module), 0);
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function))
            VECTOR_PUSH(arena, &pinned, LLVMConstPointerCast(function, pointer));
    global_list_write(module, USED_LIST, pinned);
}

static bool inline_tiny_functions(LLVMModuleRef module, const Options *options, Error *error)
{
    Arena arena = {0};
    GlobalList used = global_list_read(&arena, module, USED_LIST);
    InlinerMarks marks = add_marks(&arena, module);
    pin_functions(&arena, module);
    bool ok = stock_passes_run(module, options, INLINE, error);
    global_list_write(module, USED_LIST, used);
    /* The list's dead array would pass for taking each function's address. */
    FOR_EACH_FUNCTION (function, module)
        bridge_drop_dead_constant_users(function);
    remove_marks(LLVMGetModuleContext(module), &marks);
    arena_release(&arena);
    return ok;
}

bool prepare_module(LLVMModuleRef module, const Options *options, bool census, Error *error)
{
    if (!stock_passes_run(module, options, SIMPLIFY, error) ||
        (!census && !inline_tiny_functions(module, options, error)) ||
        !stock_passes_run(module, options, INFER, error))
        return false;
    readable_mark_parameters(module);
    unshared_mark_parameters(module);
    return stock_passes_run(module, options, HOIST, error);
}
