#include "specialize/variants.h"

#include "llvm/ir.h"

#include <math.h>

/* The paper's threshold for a semi-invariant value. */
static const double LEAST_SHARE = 0.10;

enum {
    /* More than a site records. */
    MAX_TALLIES = 32,
    /* Leaves a few beyond MAX_VARIANTS, to show what the copies miss. */
    MAX_BARS = 8,
};

typedef struct {
    Variant items[MAX_TALLIES];
    size_t count;
} Tally;

static double share_of(const ProfileSite *site, uint64_t count)
{
    return site->samples ? MIN((double)count / (double)site->samples, 1.0) : 0;
}

/* A value that most runs did not see belongs to an input, like an image's width. */
static bool held_in_most_runs(const ProfileSite *site, uint32_t runs)
{
    return (uint64_t)runs * 2 > site->runs;
}

/* NULL for a value that does not fit the operand, as after an edit or in a damaged profile. */
static LLVMValueRef constant_of(const Candidate *candidate, size_t operand, ProfileValue value)
{
    LLVMTypeRef type = LLVMTypeOf(candidate->annotated->values[operand]);
    ValueKind kind = candidate->annotated->site.operands.items[operand].kind;
    LLVMTypeKind type_kind = LLVMGetTypeKind(type);
    if (type_kind == LLVMPointerTypeKind) {
        LLVMValueRef function =
            kind == VALUE_FUNCTION && value.symbol
                ? LLVMGetNamedFunction(LLVMGetGlobalParent(candidate->function), value.symbol)
                : NULL;
        /* Only a function whose address is taken already can be what a pointer holds. */
        if (function && LLVMTypeOf(function) == type)
            FOR_EACH_USE (use, function)
                if (!bridge_is_callee(use))
                    return function;
        return NULL;
    }
    unsigned bits = type_kind == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type)
                    : type_kind == LLVMFloatTypeKind ? 32
                                                     : 64;
    if (kind != (type_kind == LLVMIntegerTypeKind ? VALUE_INTEGER : VALUE_FLOAT) ||
        (bits < 64 && value.bits >> bits))
        return NULL;
    LLVMValueRef constant = LLVMConstBitCast(
        LLVMConstInt(LLVMIntTypeInContext(LLVMGetTypeContext(type), bits), value.bits, false),
        type);
    /* Folding may give a NaN other bits than the processor would. */
    LLVMBool loses = false;
    return kind == VALUE_FLOAT && isnan(LLVMConstRealGetDouble(constant, &loses)) ? NULL : constant;
}

static void count_variant(Tally *tally, const Variant *variant)
{
    size_t at = 0;
    while (at < tally->count &&
           memcmp(tally->items[at].constants, variant->constants, sizeof variant->constants) != 0)
        at++;
    if (at < tally->count)
        tally->items[at].share += variant->share;
    else if (at < MAX_TALLIES)
        tally->items[tally->count++] = *variant;
}

static VariantList most_frequent(Tally *tally)
{
    VariantList list = {0};
    while (list.count < MAX_VARIANTS) {
        Variant *best = NULL;
        for (size_t i = 0; i < tally->count; i++)
            if (tally->items[i].share >= LEAST_SHARE &&
                (!best || tally->items[i].share > best->share))
                best = &tally->items[i];
        if (!best)
            break;
        list.items[list.count++] = *best;
        best->share = 0;
    }
    return list;
}

static VariantList values_of(const Candidate *candidate, size_t operand, bool from_any_run)
{
    const ProfileSite *site = &candidate->annotated->site;
    const ProfileOperand *recorded = &site->operands.items[operand];
    Tally tally = {0};
    for (size_t i = 0; i < recorded->values.count; i++) {
        const ProfileCount *seen = &recorded->values.items[i];
        Variant variant = {.share = share_of(site, seen->count)};
        variant.constants[operand] = constant_of(candidate, operand, seen->value);
        if (variant.constants[operand] && (from_any_run || held_in_most_runs(site, seen->runs)))
            count_variant(&tally, &variant);
    }
    return most_frequent(&tally);
}

static bool is_steady_value(const Candidate *candidate, size_t operand, LLVMValueRef constant)
{
    VariantList values = values_of(candidate, operand, false);
    for (size_t i = 0; i < values.count; i++)
        if (values.items[i].constants[operand] == constant)
            return true;
    return false;
}

static VariantList from_combinations(const Candidate *candidate, uint32_t operands)
{
    const ProfileSite *site = &candidate->annotated->site;
    Tally tally = {0};
    for (size_t i = 0; i < site->combinations.count; i++) {
        const ProfileCombination *seen = &site->combinations.items[i];
        Variant variant = {.share = share_of(site, seen->count)};
        bool fits = (seen->operands & operands) == operands;
        for (size_t j = 0; fits && j < MAX_SITE_OPERANDS; j++) {
            if (!(operands >> j & 1U))
                continue;
            variant.constants[j] = constant_of(candidate, j, seen->values[j]);
            fits = is_steady_value(candidate, j, variant.constants[j]);
        }
        if (fits)
            count_variant(&tally, &variant);
    }
    return most_frequent(&tally);
}

/* The operand whose most frequent value is rarest. */
static size_t least_invariant(const Candidate *candidate, uint32_t operands)
{
    size_t least = 0;
    double least_share = INFINITY;
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++) {
        double share =
            operands >> i & 1U ? values_of(candidate, i, false).items[0].share : INFINITY;
        if (share < least_share) {
            least = i;
            least_share = share;
        }
    }
    return least;
}

/* Values that held often enough must have held together: a value's share, less the misses of all
 * the others, is the least that they can have had in common. */
static VariantList from_single_values(const Candidate *candidate, uint32_t operands)
{
    size_t varying = least_invariant(candidate, operands);
    VariantList list = values_of(candidate, varying, false);
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++) {
        if (i == varying || !(operands >> i & 1U))
            continue;
        Variant usual = values_of(candidate, i, false).items[0];
        for (size_t j = 0; j < list.count; j++) {
            list.items[j].constants[i] = usual.constants[i];
            list.items[j].share -= 1 - usual.share;
        }
    }
    while (list.count && list.items[list.count - 1].share < LEAST_SHARE)
        list.count--;
    return list;
}

double variants_coverage(const VariantList *variants)
{
    double coverage = 0;
    for (size_t i = 0; i < variants->count; i++)
        coverage += variants->items[i].share;
    return MIN(coverage, 1.0);
}

VariantList variants_of(const Candidate *candidate, uint32_t operands)
{
    VariantList inferred = from_single_values(candidate, operands);
    VariantList recorded = from_combinations(candidate, operands);
    return variants_coverage(&recorded) > variants_coverage(&inferred) ? recorded : inferred;
}

Refusal variants_start(Candidate *candidate)
{
    uint32_t steady = 0;
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++) {
        if (!(candidate->usable >> i & 1U))
            continue;
        steady |= (uint32_t)(values_of(candidate, i, false).count > 0) << i;
        if (!candidate->variants.count)
            candidate->variants = values_of(candidate, i, true);
    }
    if (!steady)
        return REFUSAL_INPUT_DEPENDENT;
    /* A single operand always has a variant. */
    while (!(candidate->variants = variants_of(candidate, steady)).count)
        steady &= ~(1U << least_invariant(candidate, steady));
    candidate->usable = steady;
    return REFUSAL_NONE;
}

const char *variants_constant_text(Arena *arena, LLVMValueRef constant)
{
    LLVMBool loses = false;
    if (LLVMIsAFunction(constant))
        return arena_format(arena, "%s", name_of(constant));
    if (LLVMIsAConstantFP(constant))
        return arena_format(arena, "%.17g", LLVMConstRealGetDouble(constant, &loses));
    if (LLVMGetIntTypeWidth(LLVMTypeOf(constant)) == 1)
        return LLVMIsNull(constant) ? "0" : "1";
    return arena_format(arena, "%lld", LLVMConstIntGetSExtValue(constant));
}

const char *variants_operand_name(Arena *arena, const Candidate *candidate, size_t operand)
{
    const char *name = candidate->annotated->site.operands.items[operand].description;
    return arena_format(arena, "%s", name ? name : "value");
}

ReportHistogram variants_histogram(Arena *arena, const Candidate *candidate, size_t operand)
{
    const ProfileSite *site = &candidate->annotated->site;
    const ProfileOperand *recorded = &site->operands.items[operand];
    ReportHistogram histogram = {.operand = variants_operand_name(arena, candidate, operand)};
    for (size_t i = 0; i < recorded->values.count && histogram.bars.count < MAX_BARS; i++) {
        const ProfileCount *seen = &recorded->values.items[i];
        LLVMValueRef constant = constant_of(candidate, operand, seen->value);
        if (constant)
            VECTOR_PUSH(
                arena, &histogram.bars,
                (ReportBar){variants_constant_text(arena, constant), share_of(site, seen->count)});
    }
    return histogram;
}
