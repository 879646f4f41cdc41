#include "thin/barriers.h"

#include "support/hash.h"
#include "thin/scripts.h"

static Map all_names(Arena *arena, const SummaryList *modules)
{
    Map names = {0};
    for (size_t i = 0; i < modules->count; i++) {
        const ModuleSummary *module = &modules->items[i];
        for (size_t j = 0; j < module->mentions.count; j++)
            map_put(arena, &names, module->mentions.items[j].name, 0);
        for (size_t j = 0; j < module->static_names.count; j++)
            map_put(arena, &names, module->static_names.items[j], 0);
    }
    return names;
}

/* Joining renames statics, and would let one answer to a name that another file uses. To
 * the assembler a section's name is a symbol too. */
static void isolate_assembly(Arena *arena, SummaryList *modules)
{
    Map names = all_names(arena, modules);
    for (size_t i = 0; i < modules->count; i++) {
        ModuleSummary *module = &modules->items[i];
        for (size_t j = 0; j < module->assembly_words.count; j++)
            module->has_assembly |= map_get(&names, module->assembly_words.items[j]) != NO_INDEX;
        module->stays_alone |= module->has_assembly;
        for (size_t j = 0; j < module->section_entries.count; j++)
            module->stays_alone |=
                map_get(&names, module->section_entries.items[j].section) != NO_INDEX;
    }
}

/* A group declares a name once. Weak, it would fetch no member of an archive; strong, it could
 * not be tested for absence. */
static void separate_weak_uses(Arena *arena, SummaryList *modules)
{
    Map needed = {0};
    for (size_t i = 0; i < modules->count; i++) {
        for (size_t j = 0; j < modules->items[i].mentions.count; j++) {
            Mention mention = modules->items[i].mentions.items[j];
            if (mention.kind == MENTION_USE && !mention.is_weak)
                map_put(arena, &needed, mention.name, 0);
        }
    }
    for (size_t i = 0; i < modules->count; i++) {
        ModuleSummary *module = &modules->items[i];
        for (size_t j = 0; j < module->mentions.count; j++) {
            Mention mention = module->mentions.items[j];
            if (mention.kind == MENTION_USE && mention.is_weak &&
                map_get(&needed, mention.name) != NO_INDEX)
                module->compatibility += mention.name;
        }
    }
}

/* One object would gather the entries that are alike, and so take them out of their order. */
static void separate_mixed_sections(Arena *arena, SummaryList *modules)
{
    const uint32_t mixed = NO_INDEX - 1;
    Map traits = {0};
    for (size_t i = 0; i < modules->count; i++) {
        ModuleSummary *module = &modules->items[i];
        for (size_t j = 0; j < module->section_entries.count; j++) {
            SectionEntry entry = module->section_entries.items[j];
            uint32_t earlier = map_get(&traits, entry.section);
            bool differs = earlier != NO_INDEX && earlier != entry.traits;
            map_put(arena, &traits, entry.section, differs ? mixed : entry.traits);
            module->follows_gap |= differs;
        }
    }
}

/* In the last link a native object may lie between two modules, with constructors, named sections
 * and weak definitions of its own. */
static void respect_native_objects(Arena *arena, SummaryList *modules, StringList files)
{
    Map places = {0};
    for (uint32_t i = 0; i < files.count; i++)
        map_put(arena, &places, hash_string(0, files.items[i]), i);
    uint32_t previous = NO_INDEX;
    for (size_t i = 0; i < modules->count; i++) {
        ModuleSummary *module = &modules->items[i];
        uint32_t place = map_get(&places, hash_string(0, module->input->module_id));
        module->follows_gap |= previous == NO_INDEX || place != previous + 1;
        previous = place;
        for (size_t j = 0; j < module->mentions.count; j++)
            module->keeps_its_place |= module->mentions.items[j].kind == MENTION_DEFINITION &&
                                       module->mentions.items[j].is_weak;
    }
}

void barriers_raise(SummaryList *modules, const LinkFacts *link)
{
    Arena arena = {0};
    isolate_assembly(&arena, modules);
    separate_weak_uses(&arena, modules);
    separate_mixed_sections(&arena, modules);
    if (link->is_index_only)
        respect_native_objects(&arena, modules, link->files);
    StringList patterns = scripts_read_patterns(&arena, link->files);
    for (size_t i = 0; i < modules->count; i++) {
        ModuleSummary *module = &modules->items[i];
        module->compatibility = hash_add(
            module->compatibility, scripts_match(patterns, module->input->module_id, link->output));
    }
    arena_release(&arena);
}
