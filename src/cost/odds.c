/* Only evidence that optimization preserves is used: what a condition compares, and whether a path
 * ends in failure. Which block holds a call, a store or a return is not. */
#include "cost/odds.h"

#include "cost/branches.h"
#include "llvm/facts.h"

static const double FAILURE = 1e-4;
static const double IMPOSSIBLE = 1e-9;
static const double EXPECTED = 0.999;
static const double EQUAL = 0.49;
static const double EQUAL_ZERO = 0.4;
static const double EQUAL_POINTERS = 0.4;
static const double NEGATIVE = 0.35;
static const double SWITCH_DEFAULT = 1;
static const double USE_LOGIC = 1;

enum {
    REPORTER_SITES = 3,
    MOST_TERMS = 8, /* of one condition */
};

/* How a block ends the run, if it does. */
typedef enum {
    ENDING_NONE,
    ENDING_ORDERLY,
    ENDING_FAILURE,
} Ending;

/* For a call that never returns. exit(0), and exit(status) in main, are how many programs end when
 * all is well. */
static bool is_orderly(const Routine *caller, LLVMValueRef call)
{
    if (LLVMGetNumArgOperands(call) != 1 ||
        type_kind_of(LLVMGetOperand(call, 0)) != LLVMIntegerTypeKind)
        return false;
    LLVMValueRef status = LLVMGetOperand(call, 0);
    return LLVMIsAConstantInt(status) ? LLVMIsNull(status) : caller->root_calls >= 1;
}

/* A function that loops and never returns may be the program's main loop, unless it is called from
 * as many places as only a reporter of errors is. */
static Ending ending_of_call(const Routine *caller, const Routine *callee, LLVMValueRef call)
{
    if (callee && !callee->never_returns)
        return ENDING_NONE;
    if (is_orderly(caller, call))
        return ENDING_ORDERLY;
    return !callee || callee->always_fails || callee->site_count >= REPORTER_SITES ? ENDING_FAILURE
                                                                                   : ENDING_ORDERLY;
}

static Ending ending_of_block(const Routine *routine, uint32_t node)
{
    LLVMValueRef terminator = body_terminator(&routine->body, node);
    if (routine->body.graph.nodes.items[node].edge_count || LLVMIsAReturnInst(terminator))
        return ENDING_NONE;
    LLVMValueRef last = LLVMGetPreviousInstruction(terminator);
    return last && is_call(last) ? ending_of_call(routine, NULL, last) : ENDING_FAILURE;
}

/* Only optimized code marks the calls to the module's own functions that never return. */
static Ending *find_endings(Arena *arena, const Program *program, const Routine *routine)
{
    Ending *endings = ARENA_NEW(arena, Ending, routine->body.graph.nodes.count);
    for (size_t i = 0; i < routine->sites.count; i++) {
        const Site *site = &routine->sites.items[i];
        if (site->target < program->routines.count && !site->is_callback && !endings[site->block])
            endings[site->block] =
                ending_of_call(routine, &program->routines.items[site->target], site->call);
    }
    for (uint32_t node = 0; node < routine->body.graph.nodes.count; node++)
        if (!endings[node])
            endings[node] = ending_of_block(routine, node);
    return endings;
}

static bool can_return(Arena *arena, const Body *body, const Ending *endings)
{
    const Graph *graph = &body->graph;
    bool *is_reached = ARENA_NEW(arena, bool, graph->nodes.count);
    is_reached[0] = true;
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        bool goes_on = is_reached[node] && !endings[node];
        if (goes_on && !graph->nodes.items[node].edge_count)
            return true;
        /* What an invoke throws may be caught. */
        if (goes_on || (is_reached[node] && LLVMIsAInvokeInst(body_terminator(body, node))))
            FOR_EACH_EDGE (edge, graph, node)
                is_reached[graph->edges.items[edge].to] = true;
    }
    return false;
}

/* The blocks from which every path runs into a failure without going round a loop. */
static bool *find_failing(Arena *arena, const Body *body, const Ending *endings)
{
    const Graph *graph = &body->graph;
    bool *fails = ARENA_NEW(arena, bool, graph->nodes.count);
    for (size_t i = graph->order.count; i-- > 0;) {
        uint32_t node = graph->order.items[i];
        bool all_fail = graph->nodes.items[node].edge_count > 0;
        FOR_EACH_EDGE (edge, graph, node) {
            all_fail &= !graph->edges.items[edge].is_back && fails[graph->edges.items[edge].to];
            if (!all_fail || LLVMIsAInvokeInst(body_terminator(body, node)))
                break;
        }
        fails[node] = endings[node] ? endings[node] == ENDING_FAILURE : all_fail;
    }
    return fails;
}

static double comparison_odds(Values *values, LLVMValueRef comparison)
{
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    LLVMValueRef left = LLVMGetOperand(comparison, 0);
    LLVMValueRef right = LLVMGetOperand(comparison, 1);
    (void)values;
    if (predicate == LLVMIntEQ || predicate == LLVMIntNE) {
        double equal = type_kind_of(left) == LLVMPointerTypeKind ? EQUAL_POINTERS
                       : LLVMIsNull(right)                       ? EQUAL_ZERO
                                                                 : EQUAL;
        const char *intrinsic = intrinsic_name(left);
        if (intrinsic && !strncmp(intrinsic, "llvm.expect.i", strlen("llvm.expect.i")))
            equal = LLVMGetOperand(left, 1) == right ? EXPECTED : 1 - EXPECTED;
        return predicate == LLVMIntEQ ? equal : 1 - equal;
    }
    if (!LLVMIsAConstantInt(right) || LLVMGetIntTypeWidth(LLVMTypeOf(right)) > 64)
        return 0.5;
    long long bound = LLVMConstIntGetSExtValue(right);
    if (bound < -1 || bound > 1)
        return 0.5;
    if (predicate == LLVMIntSLT || predicate == LLVMIntSLE)
        return NEGATIVE;
    return predicate == LLVMIntSGT || predicate == LLVMIntSGE ? 1 - NEGATIVE : 0.5;
}

/* Joined conditions get the odds that separate branches on their terms would have. */
static double condition_odds(Values *values, LLVMValueRef condition, int *terms)
{
    if (LLVMIsAConstantInt(condition))
        return LLVMIsNull(condition) ? IMPOSSIBLE : 1 - IMPOSSIBLE;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(condition);
    if (opcode == LLVMLoad) {
        LLVMValueRef stored = values_sum(values, condition).base;
        return stored && LLVMIsAICmpInst(stored) ? comparison_odds(values, stored) : 0.5;
    }
    if (opcode == LLVMICmp)
        return comparison_odds(values, condition);
    if ((opcode != LLVMAnd && opcode != LLVMOr && opcode != LLVMXor && opcode != LLVMSelect) ||
        ++*terms > MOST_TERMS * USE_LOGIC)
        return 0.5;
    double a = condition_odds(values, LLVMGetOperand(condition, 0), terms);
    double b = condition_odds(values, LLVMGetOperand(condition, 1), terms);
    if (opcode == LLVMSelect)
        return a * b + (1 - a) * condition_odds(values, LLVMGetOperand(condition, 2), terms);
    return opcode == LLVMAnd ? a * b : a + b - (opcode == LLVMOr ? 1 : 2) * a * b;
}

static void read_branch(Values *values, uint32_t node, double *odds)
{
    const Body *body = values->body;
    LLVMValueRef terminator = body_terminator(body, node);
    double *first = odds + body->graph.nodes.items[node].first_edge;
    if (LLVMIsAInvokeInst(terminator)) {
        first[1] = FAILURE * FAILURE;
        return;
    }
    if (bridge_branch_weights(terminator, first) != BRIDGE_WEIGHTS_NONE)
        return;
    LLVMValueRef condition = body_condition(body, node);
    if (condition) {
        int terms = 0;
        first[0] = condition_odds(values, condition, &terms);
        first[1] = 1 - first[0];
    } else {
        first[0] = SWITCH_DEFAULT;
    }
}

double *odds_read(Arena *arena, const Program *program, Routine *routine, Values *values)
{
    const Graph *graph = &routine->body.graph;
    const Ending *endings = find_endings(arena, program, routine);
    const bool *fails = find_failing(arena, &routine->body, endings);
    routine->never_returns = !can_return(arena, &routine->body, endings);
    routine->always_fails = fails[0];
    double *odds = ARENA_NEW(arena, double, graph->edges.count);
    for (size_t edge = 0; edge < graph->edges.count; edge++)
        odds[edge] = 1;
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        if (graph->nodes.items[node].edge_count < 2)
            continue;
        read_branch(values, node, odds);
        FOR_EACH_EDGE (edge, graph, node) {
            uint32_t to = graph->edges.items[edge].to;
            odds[edge] *= fails[to] || routine->is_cold[to] ? FAILURE : 1;
        }
        branches_normalize(graph, node, odds);
    }
    return odds;
}
