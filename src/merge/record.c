#include "merge/record.h"

#include "pipeline/exclude.h"
#include "report/alignment.h"
#include "llvm/debug.h"

#include <inttypes.h>

static const char PASS[] = "tailor-merge";

static void remark_merge(const Merger *merger, const Outcome *outcome, const ReportMerge *merge)
{
    if (!bridge_remarks_wanted(merger->rules.context, PASS))
        return;
    Arena scratch = {0};
    const char *charge =
        merge->charge_bytes
            ? arena_format(&scratch, ", charged %" PRIu64 " for run time", merge->charge_bytes)
            : "";
    for (uint32_t i = 0; i < outcome->member_count; i++) {
        LLVMValueRef function = merger_at(merger, outcome->members[i].candidate)->function;
        bridge_remark(function, PASS, "Merged", true,
                      arena_format(&scratch,
                                   "merged %s into %s (%s, %" PRIu32 " functions, %" PRIu64
                                   " bytes to %" PRIu64 "%s)",
                                   name_of(function), merge->merged, merge->kind,
                                   outcome->member_count, merge->bytes_before, merge->bytes_after,
                                   charge));
    }
    arena_release(&scratch);
}

ReportMember *record_merge(Merger *merger, const Outcome *outcome, const Plan *plan,
                           ReportMerge merge)
{
    Report *report = merger->report;
    ReportMember *members = ARENA_NEW(&report->arena, ReportMember, outcome->member_count);
    for (uint32_t i = 0; i < outcome->member_count; i++) {
        const MemberOutcome *own = &outcome->members[i];
        const Candidate *candidate = merger_at(merger, own->candidate);
        members[i] =
            (ReportMember){.function = function_describe(&report->arena, candidate->function),
                           .bytes = own->bytes,
                           .charge_bytes = (uint64_t)own->charge_bytes,
                           .frame_bytes = candidate->size.frame_bytes};
        merge.frame_growth = MAX(merge.frame_growth, (uint64_t)MAX(own->frame_growth, 0));
        report->functions_merged += candidate->originals == 1;
    }
    merge.index = ++report->transformations;
    merge.members = members;
    merge.member_count = outcome->member_count;
    merge.bytes_before = outcome->bytes_before;
    merge.bytes_after = outcome->bytes_after;
    merge.charge_bytes = (uint64_t)outcome_charge(outcome);
    merge.frame_bytes = outcome->frame_bytes;
    if (merger->options->report_path)
        merge.alignment =
            plan ? alignment_of_plan(report, plan)
                 : alignment_of_body(report, merger_body(merger, outcome->members[0].candidate));
    VECTOR_PUSH(&report->arena, &report->merges, merge);
    remark_merge(merger, outcome, &merge);
    return members;
}

void record_misses(Merger *merger)
{
    Report *report = merger->report;
    bool wants_remarks = bridge_remarks_wanted(merger->rules.context, PASS);
    for (uint32_t i = 0; i < merger->candidates.count; i++) {
        const Candidate *candidate = merger_at(merger, i);
        Miss miss = candidate->miss;
        if (!candidate->function || miss.reason == REASON_NONE || candidate->originals > 1)
            continue;
        ReportFunction *function = ARENA_NEW(&report->arena, ReportFunction, 1);
        *function = function_describe(&report->arena, candidate->function);
        VECTOR_PUSH(&report->arena, &report->skipped,
                    (ReportSkip){reason_name(miss.reason), reason_sentence(miss.reason), function,
                                 1, miss.bytes_before, miss.bytes_after, NULL});
        if (wants_remarks)
            bridge_remark(candidate->function, PASS, reason_name(miss.reason), false,
                          arena_format(&merger->arena, "did not merge %s: %s", function->name,
                                       reason_sentence(miss.reason)));
    }
}
