#include "specialize/published.h"

#include "specialize/shape.h"
#include "specialize/variants.h"

enum {
    ALI_LEAST_REPEATS = 500,
};

static const double PERIANAYAGAM_SHARE = 0.9;

/* The parameter of the copied function that an operand is, or NULL. */
static LLVMValueRef parameter_of(const Candidate *candidate, size_t operand)
{
    if (!candidate->annotated || !(candidate->usable >> operand & 1U))
        return NULL;
    if (!is_call(candidate->anchor))
        return LLVMIsAArgument(candidate->annotated->values[operand]);
    const ProfileOperand *recorded = &candidate->annotated->site.operands.items[operand];
    LLVMValueRef callee = candidate_copied_function(candidate);
    return recorded->origin == ORIGIN_OPERAND && recorded->index < LLVMCountParams(callee)
               ? LLVMGetParam(callee, recorded->index)
               : NULL;
}

static bool keep_operands(Candidate *candidate, uint32_t operands)
{
    candidate->usable = operands;
    return operands && variants_start(candidate) == REFUSAL_NONE;
}

bool published_ali(Candidate *candidate)
{
    uint32_t bounds = 0;
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++)
        if (parameter_of(candidate, i) && shape_bounds_loop(parameter_of(candidate, i)))
            bounds |= 1U << i;
    if (!keep_operands(candidate, bounds))
        return false;
    VariantList *variants = &candidate->variants;
    size_t count = 0;
    while (count < variants->count &&
           variants->items[count].share * (double)candidate->annotated->site.executions + 0.5 >=
               ALI_LEAST_REPEATS)
        count++;
    variants->count = MAX(count, 1);
    return count > 0;
}

bool published_perianayagam(const Specializer *specializer, Candidate *candidate)
{
    const ProgramWork *program = &specializer->program;
    uint32_t own = map_get(&program->index, map_key(candidate_copied_function(candidate)));
    double hotter = 0;
    for (size_t i = 0; i < program->function_count; i++)
        if (program->in_training[i] > program->in_training[own])
            hotter += program->in_training[i];
    uint32_t arguments = 0;
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++)
        arguments |= (uint32_t)(parameter_of(candidate, i) != NULL) << i;
    return hotter < PERIANAYAGAM_SHARE * program->total && keep_operands(candidate, arguments);
}
