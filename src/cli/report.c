/* `tailor report`: shows what links did, in the terminal or as a page. */
#include "cli/command.h"
#include "cli/message.h"
#include "cli/report_summary.h"
#include "report/excerpts.h"
#include "report/page.h"
#include "report/view.h"
#include "support/folder.h"
#include "support/words.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *input;
    const char *page;
    StringList source_folders;
} ReportArguments;

static void print_help(void)
{
    puts(
        "Usage: tailor report FILE [--html OUT] [--source DIR]\n"
        "\n"
        "FILE is a report that a link wrote for -ftailor-report=FILE, or a folder of them. Prints\n"
        "what was won, the largest changes and the largest missed chances. The page adds a map of\n"
        "the code, each merge side by side, and the values behind each specialization.\n"
        "\n"
        "Options:\n"
        "  --html OUT     write a self-contained page instead; - is standard output\n"
        "  --source DIR   look for the page's source lines here first; may be repeated\n"
        "\n"
        "Examples:\n"
        "  tailor-cc -Oz -ftailor-report=app.json a.c b.c -o app\n"
        "  tailor report app.json\n"
        "  tailor report app.json --html app.html");
}

static bool parse(ReportArguments *arguments, Arena *arena, char **words, Error *error)
{
    bool only_inputs = false;
    for (; *words; words++) {
        const char *value = NULL;
        if (only_inputs || **words != '-') {
            if (arguments->input)
                return error_set(error, "give one report, or one folder of them");
            arguments->input = *words;
        } else if (strcmp(*words, "--") == 0) {
            only_inputs = true;
        } else if (words_read_option(&words, "--html", &value)) {
            if (!*value)
                return error_set(error, "--html needs a file name");
            arguments->page = strcmp(value, "-") == 0 ? "/dev/stdout" : value;
        } else if (words_read_option(&words, "--source", &value)) {
            if (!*value || !file_names_folder(value))
                return error_set(error, "--source needs a folder, which '%s' is not", value);
            VECTOR_PUSH(arena, &arguments->source_folders, value);
        } else {
            return error_set(error, "unknown option '%s'", *words);
        }
    }
    return arguments->input || error_set(error, "no report given");
}

static bool list_reports(Arena *arena, const char *input, StringList *paths, Error *error)
{
    if (!file_names_folder(input)) {
        VECTOR_PUSH(arena, paths, input);
        return true;
    }
    StringList files = {0};
    if (!folder_list_files(arena, input, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (fnmatch("*.json", files.items[i], 0) == 0)
            VECTOR_PUSH(arena, paths, files.items[i]);
    return paths->count ||
           error_set(error, "the folder '%s' holds no report; link with -ftailor-report=%s/", input,
                     input);
}

/* A report names its sources as the compiler's command line did, so where that ran is a guess. */
static void prepare_for_page(Arena *arena, json_t *view, const char *path, StringList given)
{
    StringList folders = {0};
    words_append(arena, &folders, given);
    VECTOR_PUSH(arena, &folders, ".");
    VECTOR_PUSH(arena, &folders, file_folder(arena, field_text(view, "output")));
    VECTOR_PUSH(arena, &folders, file_folder(arena, path));
    view_add_names(view);
    excerpts_add(view, folders);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool perform(const ReportArguments *arguments, Arena *arena, json_t *views, Error *error)
{
    StringList paths = {0};
    if (!list_reports(arena, arguments->input, &paths, error))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        if (arguments->page && is_same_file(arguments->page, paths.items[i]))
            return error_set(error,
                             "the page would replace the report '%s'; give --html another name",
                             paths.items[i]);
        json_t *view = view_create(paths.items[i], error);
        if (!view)
            return false;
        if (arguments->page)
            prepare_for_page(arena, view, paths.items[i], arguments->source_folders);
        json_array_append_new(views, view);
    }
    FileContents page;
    if (arguments->page)
        return page_render(arena, views, &page, error) &&
               file_write(arguments->page, page.bytes, page.size, error);
    for (size_t i = 0; i < paths.count; i++) {
        if (i)
            putchar('\n');
        report_summary_print(json_array_get(views, i));
    }
    return true;
}

static Status run(char **words)
{
    Arena arena = {0};
    json_t *views = json_array();
    ReportArguments arguments = {0};
    Error error;
    Status status = STATUS_DONE;
    if (!parse(&arguments, &arena, words, &error))
        status = message_usage(&REPORT_COMMAND, "%s", error.message);
    else if (!perform(&arguments, &arena, views, &error))
        status = message_failure(&error);
    json_decref(views);
    arena_release(&arena);
    return status;
}

const Command REPORT_COMMAND = {
    .name = "report",
    .summary = "summarize what a link did, or write it as an HTML page",
    .print_help = print_help,
    .run = run,
};
