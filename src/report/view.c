#include "report/view.h"

#include "report/names.h"
#include "support/file.h"
#include "support/text.h"

#include <string.h>

static void rank(json_t *view, const char *key, Rank (*rank_of)(const json_t *item))
{
    json_object_set_new(view, key, fields_rank(json_object_get(view, key), rank_of));
}

static Rank by_gain(const json_t *item)
{
    return (Rank){.scores = {field_number(item, "expected_gain_percent")}};
}

/* What was found not to pay, or was done another way, is the least of a chance. */
static bool is_settled(const json_t *skip)
{
    static const char *const REASONS[] = {"no-saving", "parts-no-saving", "no-gain", "overlap",
                                          "cold"};
    for (size_t i = 0; i < COUNT_OF(REASONS); i++)
        if (strcmp(field_text(skip, "reason"), REASONS[i]) == 0)
            return true;
    return false;
}

static Rank by_missed_bytes(const json_t *skip)
{
    return (Rank){
        .scores = {!is_settled(skip), field_number(skip, "forgone"), field_number(skip, "size")}};
}

static Rank by_missed_time(const json_t *skip)
{
    bool is_open = !is_settled(skip);
    return (Rank){.scores = {is_open, is_open ? field_number(skip, "expected_gain_percent") : 0,
                             field_number(skip, "work_percent")}};
}

static void split_skips(json_t *view)
{
    json_t *sizes = json_object();
    FOR_EACH_ITEM (code, json_object_get(view, "code"))
        json_object_set(sizes, field_text(code, "name"), json_object_get(code, "bytes"));
    json_t *bytes = json_array();
    json_t *time = json_array();
    FOR_EACH_ITEM (skip, json_object_get(view, "skipped")) {
        json_object_set_new(skip, "size",
                            json_real(field_number(sizes, field_text(skip, "function"))));
        double forgone = is_settled(skip) ? 0 : fields_by_saving(skip).scores[0];
        json_object_set_new(skip, "forgone", json_real(MAX(forgone, 0)));
        json_object_set_new(skip, "settled", json_boolean(is_settled(skip)));
        json_array_append(*field_text(skip, "kind") ? time : bytes, skip);
    }
    json_object_set_new(view, "missed_bytes", bytes);
    json_object_set_new(view, "missed_time", time);
    json_object_del(view, "skipped");
    json_decref(sizes);
}

static json_t *totals_of(const json_t *view)
{
    const json_t *summary = json_object_get(view, "summary");
    double added_bytes = 0;
    double gain_percent = 0;
    FOR_EACH_ITEM (specialization, json_object_get(view, "specializations")) {
        added_bytes += field_number(specialization, "added_bytes");
        gain_percent += field_number(specialization, "expected_gain_percent");
    }
    return json_pack("{sfsfsf}", "saved_bytes",
                     field_number(summary, "bytes_saved") +
                         field_number(summary, "rewrite_bytes_saved"),
                     "added_bytes", added_bytes, "gain_percent", gain_percent);
}

static json_t *title_of(const json_t *view, const char *path)
{
    Arena scratch = {0};
    const char *output = field_text(view, "output");
    const char *name = file_base_name(*output ? output : path);
    const char *extension = strrchr(name, '.');
    if (!*output && extension && extension > name && strcmp(extension, ".json") == 0)
        name = arena_string(&scratch, name, (size_t)(extension - name));
    json_t *title = json_string(text_printable(&scratch, name));
    arena_release(&scratch);
    return title;
}

json_t *view_create(const char *path, Error *error)
{
    json_t *view = report_read(path, error);
    if (!view)
        return NULL;
    json_object_set_new(view, "title", title_of(view, path));
    json_object_set_new(view, "totals", totals_of(view));
    split_skips(view);
    rank(view, "merges", fields_by_saving);
    rank(view, "rewrites", fields_by_saving);
    rank(view, "specializations", by_gain);
    rank(view, "missed_bytes", by_missed_bytes);
    rank(view, "missed_time", by_missed_time);
    return view;
}

static void add_name(json_t *names, const char *symbol, size_t length)
{
    Arena scratch = {0};
    symbol = arena_string(&scratch, symbol, length);
    if (*symbol == '_' && !json_object_get(names, symbol))
        json_object_set_new(names, symbol,
                            json_pack("[sss]", symbol, name_in_brief(&scratch, symbol),
                                      name_in_full(&scratch, symbol)));
    arena_release(&scratch);
}

/* A symbol is a whole text, or follows an @ in a line of an alignment. */
static void find_names(json_t *names, json_t *json)
{
    const char *text = json_string_value(json);
    if (text)
        add_name(names, text, strlen(text));
    while (text && (text = strchr(text, '@'))) {
        size_t length = strcspn(++text, " ,()");
        add_name(names, text, length);
        text += length;
    }
    FOR_EACH_ITEM (item, json)
        find_names(names, item);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        find_names(names, json_object_iter_value(at));
}

void view_add_names(json_t *view)
{
    json_t *names = json_object();
    find_names(names, view);
    json_t *list = json_array();
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at))
        json_array_append(list, json_object_iter_value(at));
    json_object_set_new(view, "names", list);
    json_decref(names);
}
