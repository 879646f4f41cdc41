#include "specialize/record.h"

#include "pipeline/exclude.h"
#include "profile/block_counts.h"
#include "specialize/clones.h"
#include "specialize/variants.h"
#include "llvm/debug.h"

static const char PASS[] = "tailor-specialize";

static ReportVariant describe_variant(Specializer *specializer, const Candidate *candidate,
                                      const Variant *variant)
{
    Arena *arena = &specializer->report->arena;
    VECTOR(ReportValue) values = {0};
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++) {
        if (!variant->constants[i])
            continue;
        VECTOR_PUSH(arena, &values,
                    (ReportValue){variants_operand_name(arena, candidate, i),
                                  variants_constant_text(arena, variant->constants[i])});
    }
    uint32_t mask = candidate->annotated ? 0
                                         : folding_mask(&specializer->folding,
                                                        LLVMGetCalledValue(candidate->anchor));
    for (unsigned i = 0; mask; i++, mask >>= 1U) {
        LLVMValueRef argument = LLVMGetOperand(candidate->anchor, i);
        if (mask & 1U && clones_take_constant(argument))
            VECTOR_PUSH(arena, &values,
                        (ReportValue){arena_format(arena, "argument %u", i + 1),
                                      variants_constant_text(arena, argument)});
    }
    return (ReportVariant){values.items, values.count, variant->share};
}

static ReportSpecialization describe(Specializer *specializer, const Candidate *candidate)
{
    Arena *arena = &specializer->report->arena;
    ReportFunction owner = function_describe(arena, candidate->function);
    ReportVariant *variants = ARENA_NEW(arena, ReportVariant, candidate->variants.count);
    for (size_t i = 0; i < candidate->variants.count; i++)
        variants[i] = describe_variant(specializer, candidate, &candidate->variants.items[i]);
    ReportSpecialization entry = {
        .kind = candidate_kind(candidate),
        .function = owner,
        .variants = variants,
        .variant_count = candidate->variants.count,
        .expected_gain_percent = candidate->gain_percent,
        .added_bytes = candidate->added_bytes,
        .work_percent = MIN(100 * candidate->work / MAX(specializer->program.total, 1), 100),
        .executions = (uint64_t)(MIN(candidate->entries, HIGHEST_COUNT) + 0.5)};
    if (is_call(candidate->anchor)) {
        entry.caller = owner.name;
        entry.function.name =
            arena_format(arena, "%s", name_of(LLVMGetCalledValue(candidate->anchor)));
    }
    const ProfileSite *site = candidate->annotated ? &candidate->annotated->site : NULL;
    if (site && site->file && site->line) {
        entry.function.file = arena_format(arena, "%s", site->file);
        entry.function.line = site->line;
    }
    /* Cold candidates are most of all, and of no interest. */
    if (site && specializer->options->report_path && candidate->refusal != REFUSAL_COLD)
        for (size_t i = 0; i < MAX_SITE_OPERANDS; i++)
            if (candidate->usable >> i & 1U)
                VECTOR_PUSH(arena, &entry.histograms, variants_histogram(arena, candidate, i));
    return entry;
}

void record_candidates(Specializer *specializer, const IndexList *chosen, uint32_t first_index)
{
    Report *report = specializer->report;
    bool wants_remarks = bridge_remarks_wanted(LLVMGetModuleContext(specializer->module), PASS);
    for (uint32_t i = 0; i < chosen->count; i++) {
        const Candidate *candidate = &specializer->candidates.items[chosen->items[i]];
        ReportSpecialization entry = describe(specializer, candidate);
        entry.index = first_index + i;
        VECTOR_PUSH(&report->arena, &report->specializations, entry);
        if (wants_remarks)
            bridge_remark(
                candidate->function, PASS, "Specialized", true,
                arena_format(&specializer->arena, "specialized %s (%s), expecting %.1f%% less work",
                             entry.function.name, entry.kind, entry.expected_gain_percent));
    }
    for (size_t i = 0; i < specializer->candidates.count; i++) {
        const Candidate *candidate = &specializer->candidates.items[i];
        if (candidate->refusal == REFUSAL_NONE)
            continue;
        ReportSpecialization *entry = ARENA_NEW(&report->arena, ReportSpecialization, 1);
        *entry = describe(specializer, candidate);
        VECTOR_PUSH(&report->arena, &report->skipped,
                    (ReportSkip){.reason = refusal_name(candidate->refusal),
                                 .detail = refusal_sentence(candidate->refusal),
                                 .functions = &entry->function,
                                 .function_count = 1,
                                 .candidate = entry});
        if (wants_remarks && candidate->refusal != REFUSAL_COLD)
            bridge_remark(candidate->function, PASS, refusal_name(candidate->refusal), false,
                          arena_format(&specializer->arena, "did not specialize %s (%s): %s",
                                       entry->function.name, entry->kind,
                                       refusal_sentence(candidate->refusal)));
    }
}
