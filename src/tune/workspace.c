#include "tune/workspace.h"

#include "support/json_file.h"
#include "support/json_text.h"
#include "tune/state_json.h"

enum {
    WORKSPACE_FORMAT = 1,
};

const char *workspace_profile(Arena *arena, const char *folder)
{
    return arena_format(arena, "%s/" WORKSPACE_PROFILE_NAME, folder);
}

static const char *workspace_path(Arena *arena, const char *folder)
{
    return arena_format(arena, "%s/workspace.json", folder);
}

static json_t *choices_json(const Workspace *workspace)
{
    json_t *json = json_array();
    for (size_t i = 0; i < workspace->choices.count; i++) {
        const Choice *choice = &workspace->choices.items[i];
        json_array_append_new(json, json_pack("{sOsoso}", "report", choice->json, "conflicts",
                                              state_json_indices(choice->conflicts), "links",
                                              state_json_indices(choice->links)));
    }
    return json;
}

static json_t *products_json(const Workspace *workspace)
{
    json_t *json = json_array();
    for (size_t i = 0; i < workspace->products.count; i++) {
        const Product *product = &workspace->products.items[i];
        json_array_append_new(json, json_pack("{sososIsb}", "path", json_exact_text(product->path),
                                              "baseline_hash",
                                              state_json_hash(product->baseline_hash), "link",
                                              (json_int_t)product->link, "used", product->is_used));
    }
    return json;
}

static json_t *links_json(const Workspace *workspace)
{
    json_t *json = json_array();
    for (size_t i = 0; i < workspace->links.count; i++) {
        const LinkRecord *link = &workspace->links.items[i];
        json_array_append_new(
            json, json_pack("{sosososososo}", "program", json_exact_text(link->program), "folder",
                            json_exact_text(link->folder), "output", json_exact_text(link->output),
                            "words", state_json_words(link->words), "settings",
                            state_json_words(link->settings), "environment",
                            state_json_words(link->environment)));
    }
    return json;
}

bool workspace_save(const Workspace *workspace, Error *error)
{
    const BenchRequest *request = &workspace->request;
    json_t *json = json_pack("{siss}", "format", WORKSPACE_FORMAT, "kind", "workspace");
    json_object_set_new(json, "bench", json_exact_text(request->bench));
    json_object_set_new(json, "check", json_exact_text(request->check));
    json_object_set_new(json, "by_wall_clock", json_boolean(request->by_wall_clock));
    json_object_set_new(json, "timeout_seconds", json_real(request->timeout_seconds));
    json_object_set_new(json, "choices", choices_json(workspace));
    json_object_set_new(json, "baseline_choices",
                        json_integer((json_int_t)workspace->baseline_choices));
    json_object_set_new(json, "products", products_json(workspace));
    json_object_set_new(json, "repeats_links", json_boolean(workspace->repeats_links));
    json_object_set_new(json, "links", links_json(workspace));
    json_object_set_new(json, "build", state_json_words(workspace->build));
    json_object_set_new(json, "forced_build", state_json_words(workspace->forced_build));
    json_object_set_new(json, "clean", state_json_words(workspace->clean));
    json_object_set_new(json, "settings", state_json_words(workspace->settings));
    json_object_set_new(json, "build_seconds", json_real(workspace->build_seconds));

    Arena arena = {0};
    bool ok = json_file_write(workspace_path(&arena, workspace->folder), json, JSON_COMPACT, error);
    arena_release(&arena);
    json_decref(json);
    return ok;
}

static const char *text_at(Workspace *workspace, const json_t *json, const char *key)
{
    return state_json_read_text(&workspace->arena, json_object_get(json, key));
}

static StringList words_at(Workspace *workspace, const json_t *json, const char *key)
{
    return state_json_read_words(&workspace->arena, json_object_get(json, key));
}

static void read_links(Workspace *workspace, const json_t *links)
{
    for (size_t i = 0; i < json_array_size(links); i++) {
        const json_t *json = json_array_get(links, i);
        LinkRecord link = {
            .program = text_at(workspace, json, "program"),
            .folder = text_at(workspace, json, "folder"),
            .output = text_at(workspace, json, "output"),
            .words = words_at(workspace, json, "words"),
            .settings = words_at(workspace, json, "settings"),
            .environment = words_at(workspace, json, "environment"),
        };
        VECTOR_PUSH(&workspace->arena, &workspace->links, link);
    }
}

static bool read_products(Workspace *workspace, const json_t *products)
{
    for (size_t i = 0; i < json_array_size(products); i++) {
        const json_t *json = json_array_get(products, i);
        Product product = {
            .path = text_at(workspace, json, "path"),
            .baseline_hash = state_json_read_hash(json_object_get(json, "baseline_hash")),
            .link = (uint32_t)json_integer_value(json_object_get(json, "link")),
            .is_used = json_is_true(json_object_get(json, "used")),
        };
        if (workspace->repeats_links && product.link >= workspace->links.count)
            return false;
        VECTOR_PUSH(&workspace->arena, &workspace->products, product);
    }
    return workspace->products.count != 0;
}

static bool read_choices(Workspace *workspace, const json_t *choices)
{
    Arena *arena = &workspace->arena;
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *json = json_array_get(choices, i);
        Choice choice = {.json = json_object_get(json, "report")};
        if (!state_json_read_indices(arena, json_object_get(json, "conflicts"),
                                     json_array_size(choices), &choice.conflicts) ||
            !state_json_read_indices(arena, json_object_get(json, "links"), workspace->links.count,
                                     &choice.links))
            return false;
        VECTOR_PUSH(arena, &workspace->choices, choice);
    }
    return workspace->baseline_choices <= workspace->choices.count;
}

bool workspace_load(Workspace *workspace, const char *folder, Error *error)
{
    const char *path = workspace_path(&workspace->arena, folder);
    json_t *json = json_file_read(path, "workspace", WORKSPACE_FORMAT, error);
    if (!json)
        return false;
    workspace->owned = json_pack("[o]", json);
    workspace->folder = arena_format(&workspace->arena, "%s", folder);
    const char *check = text_at(workspace, json, "check");
    workspace->request = (BenchRequest){
        .bench = text_at(workspace, json, "bench"),
        .check = *check ? check : NULL,
        .by_wall_clock = json_is_true(json_object_get(json, "by_wall_clock")),
        .timeout_seconds = json_number_value(json_object_get(json, "timeout_seconds")),
    };
    workspace->baseline_choices =
        (size_t)json_integer_value(json_object_get(json, "baseline_choices"));
    workspace->repeats_links = json_is_true(json_object_get(json, "repeats_links"));
    workspace->build = words_at(workspace, json, "build");
    workspace->forced_build = words_at(workspace, json, "forced_build");
    workspace->clean = words_at(workspace, json, "clean");
    workspace->settings = words_at(workspace, json, "settings");
    workspace->build_seconds = json_number_value(json_object_get(json, "build_seconds"));
    read_links(workspace, json_object_get(json, "links"));
    return (workspace->build.count && read_products(workspace, json_object_get(json, "products")) &&
            read_choices(workspace, json_object_get(json, "choices"))) ||
           error_set(error, "'%s' is damaged; run the tuning command again", path);
}

void workspace_release(Workspace *workspace)
{
    json_decref(workspace->owned);
    arena_release(&workspace->arena);
    *workspace = (Workspace){0};
}
