/* Reports, as `tailor build` summarizes them and `tailor tune` takes its choices from them. */
#include "cli/link_reports.h"
#include "fuzz/promise.h"
#include "fuzz/target.h"
#include "tune/choices.h"

bool target_report(Arena *arena)
{
    Capture capture;
    capture_start(&capture);
    link_reports_summarize(INPUT_FOLDER, "/");
    promise_printable(&capture);

    StringList outputs = link_reports_outputs(arena, INPUT_FOLDER);
    LinkRecordList records = {0};
    for (size_t i = 0; i < outputs.count; i++)
        VECTOR_PUSH(arena, &records, (LinkRecord){.output = outputs.items[i]});
    Workspace workspace = {0};
    Error error;
    promise(choices_gather(&workspace, INPUT_FOLDER, records, &error), error.message);
    (void)choices_hash(&workspace);
    for (uint32_t i = 0; i < workspace.choices.count; i++) {
        IndexList conflicts = workspace.choices.items[i].conflicts;
        for (size_t j = 0; j < conflicts.count; j++)
            promise(choices_contain(workspace.choices.items[conflicts.items[j]].conflicts, i),
                    "conflicts are mutual");
    }
    workspace_release(&workspace);
    return outputs.count != 0;
}
