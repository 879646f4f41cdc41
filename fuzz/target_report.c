/* Reports, as `tailor report` and `tailor build` show them and `tailor tune` takes its choices. */
#include "cli/link_reports.h"
#include "cli/report_summary.h"
#include "fuzz/promise.h"
#include "fuzz/target.h"
#include "report/excerpts.h"
#include "report/page.h"
#include "report/view.h"
#include "tune/choices.h"

#include <string.h>

/* The data must not be able to end its element, and must be JSON. */
static void check_page(Arena *arena, json_t *view)
{
    static const char START[] = "id=\"data\">";
    view_add_names(view);
    excerpts_add(view, (StringList){0});
    FileContents page;
    Error error;
    promise(page_render(arena, view, &page, &error), error.message);
    const char *data = strstr(page.bytes, START) + strlen(START);
    json_t *json = json_loadb(data, strcspn(data, "<"), 0, NULL);
    promise(json != NULL, "the page's data is JSON up to the first bracket");
    json_decref(json);
}

static void show(Arena *arena)
{
    Error error;
    json_t *view = view_create(INPUT_PATH, &error);
    if (!promise_clear_refusal(view != NULL, &error))
        return;
    Capture capture;
    capture_start(&capture);
    report_summary_print(view);
    promise_printable(&capture);
    check_page(arena, view);
    json_decref(view);
}

bool target_report(Arena *arena)
{
    show(arena);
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
