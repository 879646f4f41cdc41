#include "tune/choices.h"

#include "support/folder.h"
#include "support/hash.h"
#include "support/json_text.h"

#include <stdlib.h>

/* A choice of one link. */
typedef struct {
    json_t *json;
    uint32_t link;
    uint32_t first_of_link; /* the offer from which its "conflicts" count */
    uint32_t number;
} Offer;

typedef VECTOR(Offer) OfferList;

bool choices_contain(IndexList choices, uint32_t choice)
{
    for (size_t i = 0; i < choices.count; i++)
        if (choices.items[i] == choice)
            return true;
    return false;
}

bool choices_conflict(const Workspace *workspace, IndexList choices, uint32_t choice)
{
    for (size_t i = 0; i < choices.count; i++)
        if (choices_contain(workspace->choices.items[choice].conflicts, choices.items[i]))
            return true;
    return false;
}

void choices_insert(Arena *arena, IndexList *choices, uint32_t choice)
{
    if (choices_contain(*choices, choice))
        return;
    VECTOR_PUSH(arena, choices, choice);
    size_t at = choices->count - 1;
    for (; at > 0 && choices->items[at - 1] > choice; at--)
        choices->items[at] = choices->items[at - 1];
    choices->items[at] = choice;
}

static double number_at(const json_t *json, const char *key)
{
    return json_number_value(json_object_get(json, key));
}

double choice_number(const Choice *choice, const char *key)
{
    return number_at(choice->json, key);
}

const char *choice_text(const Choice *choice, const char *key)
{
    const char *text =
        json_string_value(json_object_get(json_object_get(choice->json, "entry"), key));
    return text ? text : "";
}

static uint64_t hash_json(uint64_t hash, const json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    hash = hash_string(hash, text ? text : "");
    free(text);
    return hash;
}

uint64_t choice_site_key(const Choice *choice)
{
    const json_t *entry = json_object_get(choice->json, "entry");
    uint64_t hash = hash_json(0, json_object_get(entry, "function"));
    hash = hash_json(hash, json_object_get(entry, "kind"));
    return hash_json(hash, json_object_get(entry, "site"));
}

uint64_t choices_hash(const Workspace *workspace)
{
    uint64_t hash = workspace->baseline_choices;
    for (size_t i = 0; i < workspace->choices.count; i++)
        hash = hash_json(hash, workspace->choices.items[i].json);
    return hash;
}

/* Programs that share code offer the same entry, and a plan applies it in all of them. */
static uint64_t entry_key(const json_t *choice)
{
    json_t *entry = json_copy(json_object_get(choice, "entry"));
    json_object_del(entry, "output");
    uint64_t key = hash_json(0, entry);
    json_decref(entry);
    return key;
}

static const LinkRecord *record_of(LinkRecordList records, const json_t *report)
{
    for (size_t i = 0; i < records.count; i++) {
        json_t *output = json_text(records.items[i].output);
        bool found = json_equal(output, json_object_get(report, "output"));
        json_decref(output);
        if (found)
            return &records.items[i];
    }
    return NULL;
}

static void add_offers(Workspace *workspace, const char *path, LinkRecordList records,
                       OfferList *offers)
{
    json_t *report = json_load_file(path, 0, NULL);
    json_t *choices = json_object_get(report, "choices");
    const LinkRecord *record = record_of(records, report);
    if (record && json_array_size(choices)) {
        json_array_append(workspace->owned, choices);
        uint32_t first = (uint32_t)offers->count;
        for (uint32_t i = 0; i < json_array_size(choices); i++)
            VECTOR_PUSH(&workspace->arena, offers,
                        (Offer){json_array_get(choices, i), (uint32_t)workspace->links.count, first,
                                first + i});
        VECTOR_PUSH(&workspace->arena, &workspace->links, *record);
    }
    json_decref(report);
}

static int compare_offers(const void *left, const void *right)
{
    const Offer *a = left;
    const Offer *b = right;
    double a_place = number_at(a->json, "chosen");
    double b_place = number_at(b->json, "chosen");
    if (a_place > 0 && b_place > 0)
        return a->link != b->link ? COMPARE(a->link, b->link) : COMPARE(a_place, b_place);
    int order = COMPARE(b_place, a_place);
    if (!order)
        order = COMPARE(number_at(a->json, "predicted_percent"),
                        number_at(b->json, "predicted_percent"));
    if (!order)
        order = COMPARE(number_at(b->json, "work_percent"), number_at(a->json, "work_percent"));
    return order ? order : COMPARE(a->number, b->number);
}

static void add_conflicts(Workspace *workspace, OfferList offers, const uint32_t *choice_of_offer)
{
    for (const Offer *offer = offers.items; offer < offers.items + offers.count; offer++) {
        const json_t *conflicts = json_object_get(offer->json, "conflicts");
        for (size_t i = 0; i < json_array_size(conflicts); i++) {
            size_t other =
                offer->first_of_link + (size_t)json_integer_value(json_array_get(conflicts, i));
            uint32_t a = choice_of_offer[offer->number];
            uint32_t b = other < offers.count ? choice_of_offer[other] : a;
            if (a == b)
                continue;
            choices_insert(&workspace->arena, &workspace->choices.items[a].conflicts, b);
            choices_insert(&workspace->arena, &workspace->choices.items[b].conflicts, a);
        }
    }
}

bool choices_gather(Workspace *workspace, const char *reports_folder, LinkRecordList records,
                    Error *error)
{
    Arena *arena = &workspace->arena;
    StringList paths = {0};
    if (!folder_list_files(arena, reports_folder, &paths, error))
        return false;
    workspace->owned = json_array();
    OfferList offers = {0};
    for (size_t i = 0; i < paths.count; i++)
        add_offers(workspace, paths.items[i], records, &offers);
    if (!offers.count)
        return true;
    qsort(offers.items, offers.count, sizeof *offers.items, compare_offers);

    uint32_t *choice_of_offer = ARENA_NEW(arena, uint32_t, offers.count);
    Map known = {0};
    for (const Offer *offer = offers.items; offer < offers.items + offers.count; offer++) {
        uint64_t key = entry_key(offer->json);
        uint32_t choice = map_get(&known, key);
        if (choice == NO_INDEX) {
            choice = (uint32_t)workspace->choices.count;
            map_put(arena, &known, key, choice);
            VECTOR_PUSH(arena, &workspace->choices, (Choice){.json = offer->json});
            workspace->baseline_choices += number_at(offer->json, "chosen") > 0;
        }
        choice_of_offer[offer->number] = choice;
        choices_insert(arena, &workspace->choices.items[choice].links, offer->link);
    }
    add_conflicts(workspace, offers, choice_of_offer);
    return true;
}
