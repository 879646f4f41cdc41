/* Only evidence that optimization preserves is used: what a condition compares, and whether a path
 * ends in failure. Which block holds a call, a store or a return is not. */
#include "cost/odds.h"

#include "llvm/flow.h"

/* How often such tests held, over the 980 that ran in the `fit` programs of bench/cost.py and were
 * not loop exits. Other comparisons held half of the time. */
static const double EQUALS_CONSTANT = 0.38;
static const double EQUAL_POINTERS = 0.3;
static const double NEGATIVE = 0.2;

static const double EXPECTED = 0.9995; /* LLVM's weights for __builtin_expect */
static const double FAILURE = 1e-5;
static const double IMPOSSIBLE = 1e-9;

enum {
    MOST_TERMS = 8, /* of one condition */
};

static double equality_odds(LLVMValueRef left, LLVMValueRef right)
{
    const char *intrinsic = intrinsic_name(left);
    if (intrinsic && !strncmp(intrinsic, "llvm.expect.i", strlen("llvm.expect.i")))
        return LLVMGetOperand(left, 1) == right ? EXPECTED : 1 - EXPECTED;
    if (type_kind_of(left) == LLVMPointerTypeKind)
        return EQUAL_POINTERS;
    return LLVMIsAConstantInt(right) ? EQUALS_CONSTANT : 0.5;
}

static double comparison_odds(LLVMValueRef comparison)
{
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    LLVMValueRef right = LLVMGetOperand(comparison, 1);
    if (predicate == LLVMIntEQ || predicate == LLVMIntNE) {
        double equal = equality_odds(LLVMGetOperand(comparison, 0), right);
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
        return stored && LLVMIsAICmpInst(stored) ? comparison_odds(stored) : 0.5;
    }
    if (opcode == LLVMICmp)
        return comparison_odds(condition);
    if ((opcode != LLVMAnd && opcode != LLVMOr && opcode != LLVMXor && opcode != LLVMSelect) ||
        ++*terms > MOST_TERMS)
        return 0.5;
    double a = condition_odds(values, LLVMGetOperand(condition, 0), terms);
    double b = condition_odds(values, LLVMGetOperand(condition, 1), terms);
    if (opcode == LLVMSelect)
        return a * b + (1 - a) * condition_odds(values, LLVMGetOperand(condition, 2), terms);
    return opcode == LLVMAnd ? a * b : a + b - (opcode == LLVMOr ? 1 : 2) * a * b;
}

/* Weights in a function that is not measured are a programmer's hints, unless they are left from a
 * profile that is to be ignored. */
static void read_branch(const CostSettings *settings, Values *values, uint32_t node, double *odds)
{
    const Body *body = values->body;
    LLVMValueRef terminator = body_terminator(body, node);
    BridgeWeights weights = bridge_branch_weights(terminator, odds);
    if (weights == BRIDGE_WEIGHTS_EXPECTED ||
        (weights == BRIDGE_WEIGHTS_PLAIN && !settings->ignore_profile))
        return;
    for (uint32_t slot = 0; slot < body->graph.nodes.items[node].edge_count; slot++)
        odds[slot] = 1;
    LLVMValueRef condition = body_condition(body, node);
    if (condition) {
        int terms = 0;
        odds[0] = condition_odds(values, condition, &terms);
        odds[1] = 1 - odds[0];
    } else if (LLVMIsAInvokeInst(terminator)) {
        odds[1] = FAILURE * FAILURE; /* even against a normal edge that fails */
    }
}

double *odds_read(Arena *arena, const CostSettings *settings, const Routine *routine,
                  Values *values)
{
    const Graph *graph = &routine->body.graph;
    double *odds = ARENA_NEW(arena, double, graph->edges.count);
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        if (graph->nodes.items[node].edge_count > 1)
            read_branch(settings, values, node, odds + graph->nodes.items[node].first_edge);
        double best = 0;
        FOR_EACH_EDGE (edge, graph, node) {
            uint32_t to = graph->edges.items[edge].to;
            odds[edge] *= routine->fails[to] || routine->is_cold[to] ? FAILURE : 1;
            best = MAX(best, odds[edge]);
        }
        FOR_EACH_EDGE (edge, graph, node)
            odds[edge] = best > 0 ? odds[edge] / best : 1;
    }
    return odds;
}
