/* The paper specializes only calls. Here the caller is the code behind the guard, which for a call
 * is the call alone, and the callee is the clone that gains most. Both are described for the most
 * frequent variant.
 */
#include "specialize/features.h"

#include "specialize/prospect.h"
#include "specialize/trial.h"

#include <math.h>

typedef struct {
    const char *kind;
    Prospect prospect;
    double variants;
    double operands;
    double floats;
    double functions;
    double smallest; /* of the integers' magnitudes */
    double largest;
    double clones;
    CodeShape host;
    Study caller;
    Study callee;
} Facts;

typedef struct {
    Arena *arena;
    FeatureList list;
} Lister;

static const char *const OPCODE_NAMES[OPCODE_CLASSES] = {
    "memory", "branch", "call", "compare", "multiply", "divide", "float", "address", "other"};

static void add(Lister *lister, const char *prefix, const char *name, double value)
{
    VECTOR_PUSH(lister->arena, &lister->list,
                (Feature){arena_format(lister->arena, "%s%s", prefix, name), value});
}

static double share_gone(double before, double after)
{
    return (before - after) / MAX(before, 1);
}

static void add_opcodes(Lister *lister, const char *prefix, const double *opcodes)
{
    for (size_t i = 0; i < OPCODE_CLASSES; i++)
        add(lister, prefix, OPCODE_NAMES[i], opcodes[i]);
}

static void add_shape(Lister *lister, const char *prefix, const CodeShape *shape)
{
    add(lister, prefix, "blocks", shape->blocks);
    add(lister, prefix, "edges", shape->edges);
    add(lister, prefix, "out_degree", shape->edges / MAX(shape->blocks, 1));
    add(lister, prefix, "density", shape->edges / MAX(shape->blocks * (shape->blocks - 1), 1));
    add(lister, prefix, "loops", shape->loops);
    add(lister, prefix, "max_frequency", shape->max_frequency);
    add(lister, prefix, "mean_frequency", shape->mean_frequency);
    add(lister, prefix, "blocks_75", shape->hot_blocks[0]);
    add(lister, prefix, "blocks_50", shape->hot_blocks[1]);
    add(lister, prefix, "blocks_25", shape->hot_blocks[2]);
    add(lister, prefix, "instructions", shape->instructions);
    add(lister, prefix, "work", shape->work);
    add_opcodes(lister, prefix, shape->opcodes);
}

static void add_study(Lister *lister, const char *side, const Study *study)
{
    Arena *arena = lister->arena;
    add_shape(lister, arena_format(arena, "%sbefore.", side), &study->before);
    add_shape(lister, arena_format(arena, "%safter.", side), &study->after);
    double removed = 0;
    double added = 0;
    for (size_t i = 0; i < OPCODE_CLASSES; i++) {
        double change = study->after.opcodes[i] - study->before.opcodes[i];
        removed += MAX(-change, 0);
        added += MAX(change, 0);
    }
    add(lister, side, "blocks_change", study->after.blocks - study->before.blocks);
    add(lister, side, "edges_change", study->after.edges - study->before.edges);
    add(lister, side, "loops_change", study->after.loops - study->before.loops);
    add(lister, side, "instructions_change", added - removed);
    add(lister, side, "removed", removed);
    add(lister, side, "added", added);
    add(lister, side, "work_gain", share_gone(study->before.work, study->after.work));

    const char *dependent = arena_format(arena, "%sdependent.", side);
    add(lister, dependent, "instructions", study->dependents.instructions);
    add(lister, dependent, "loop_bounds", study->dependents.loop_bounds);
    add_opcodes(lister, dependent, study->dependents.opcodes);
    add(lister, dependent, "removed", study->folded_instructions);
    add(lister, dependent, "removed_work", study->folded_work);
}

/* These describe whichever side does the work, so that calls and loops can learn from each other.
 */
static void add_copied_code(Lister *lister, const Study *study)
{
    add(lister, "", "vector_share_before", study->vectorized_before.vector_share);
    add(lister, "", "vector_share_after", study->vectorized_after.vector_share);
    add(lister, "", "vector_share_change",
        study->vectorized_after.vector_share - study->vectorized_before.vector_share);
    add(lister, "", "vectorized_gain",
        share_gone(study->vectorized_before.work, study->vectorized_after.work));
    add(lister, "", "static_cost_gain", share_gone(study->cost_before, study->cost_after));
    add(lister, "", "loops_removed", study->before.loops - study->after.loops);
    add(lister, "", "expansion", study->after.instructions / MAX(study->before.instructions, 1));
}

static FeatureList list_facts(Arena *arena, const Facts *facts)
{
    static const char *const KINDS[] = {"call", "loop", "load", "constants"};
    Lister lister = {.arena = arena};
    const Prospect *prospect = &facts->prospect;
    add(&lister, "", FEATURE_WORK, prospect->work_percent);
    add(&lister, "", FEATURE_LOCAL_GAIN, prospect->local_gain);
    add(&lister, "", "entry_work", prospect->entry_work);
    add(&lister, "", "hit_rate", prospect->hit_rate);
    add(&lister, "", "miss_cost", prospect->miss_cost);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        add(&lister, "kind.", KINDS[i], strcmp(facts->kind, KINDS[i]) == 0);
    add(&lister, "", "variants", facts->variants);
    add(&lister, "", "operands", facts->operands);
    add(&lister, "", "float_operands", facts->floats);
    add(&lister, "", "function_operands", facts->functions);
    add(&lister, "", "smallest_integer", facts->smallest);
    add(&lister, "", "largest_integer", facts->largest);
    add(&lister, "", "clones", facts->clones);
    add(&lister, "host.", "blocks", facts->host.blocks);
    add(&lister, "host.", "instructions", facts->host.instructions);
    add(&lister, "host.", "loops", facts->host.loops);
    add_copied_code(&lister, facts->callee.before.work > facts->caller.before.work
                                 ? &facts->callee
                                 : &facts->caller);
    add_study(&lister, "caller.", &facts->caller);
    add_study(&lister, "callee.", &facts->callee);
    return lister.list;
}

static void count_constant(Facts *facts, LLVMValueRef constant)
{
    if (!constant)
        return;
    if (LLVMIsAConstantInt(constant)) {
        double magnitude = fabs((double)LLVMConstIntGetSExtValue(constant));
        bool is_first = facts->operands == facts->floats + facts->functions;
        facts->smallest = is_first ? magnitude : MIN(facts->smallest, magnitude);
        facts->largest = MAX(facts->largest, magnitude);
    }
    facts->operands++;
    facts->floats += LLVMIsAConstantFP(constant) != NULL;
    facts->functions += LLVMIsAFunction(constant) != NULL;
}

static Clone *best_clone(const Specializer *specializer, const Trial *trial)
{
    Clone *best = NULL;
    for (size_t i = 0; i < trial->clones.count; i++) {
        Clone *clone = specializer->clones.items[trial->clones.items[i]];
        if (!best || clone->trial.gain > best->trial.gain)
            best = clone;
    }
    return best;
}

FeatureList features_of(Arena *arena, Specializer *specializer, const Candidate *candidate)
{
    const Variant *usual = &candidate->variants.items[0];
    Facts facts = {.kind = candidate_kind(candidate),
                   .prospect = prospect_of(specializer, candidate),
                   .variants = (double)candidate->variants.count,
                   .clones = (double)usual->trial.clones.count,
                   .host = shape_measure(candidate->function)};
    Clone *clone = best_clone(specializer, &usual->trial);
    if (clone)
        facts.callee = trial_study_clone(specializer, clone);
    if (candidate->annotated) {
        facts.caller = trial_study_variant(specializer, candidate, usual);
        for (size_t i = 0; i < MAX_SITE_OPERANDS; i++)
            count_constant(&facts, usual->constants[i]);
    }
    for (unsigned i = 0; clone && !candidate->annotated && i < LLVMCountParams(clone->function);
         i++)
        count_constant(&facts, clone->constants[i]);
    return list_facts(arena, &facts);
}

FeatureList features_blank(Arena *arena)
{
    return list_facts(arena, &(Facts){.kind = ""});
}
