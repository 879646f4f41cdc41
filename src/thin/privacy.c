#include "thin/privacy.h"

#include "pipeline/global_list.h"
#include "pipeline/known_calls.h"
#include "support/hash.h"
#include "llvm/walk.h"

#include <llvm-c/Comdat.h>

#define SHARED (NO_INDEX - 1)

static void note_mention(Arena *arena, Map *owners, uint64_t name, uint32_t group)
{
    uint32_t earlier = map_get(owners, name);
    map_put(arena, owners, name, earlier == NO_INDEX || earlier == group ? group : SHARED);
}

Map privacy_find(Arena *arena, const Resolution *resolution, const SummaryList *modules,
                 const uint32_t *hosts)
{
    Map owners = {0};
    size_t next = 0;
    for (size_t i = 0; i < resolution->count; i++) {
        const ResolvedInput *input = &resolution->items[i];
        /* The others are for full LTO. */
        bool is_thin = next < modules->count && modules->items[next].input == input;
        const ModuleSummary *module = is_thin ? &modules->items[next] : NULL;
        /* What its assembly names shows only here, and must stay a symbol. */
        uint32_t group = module && !module->has_assembly ? hosts[next] : SHARED;
        for (size_t j = 0; j < input->symbols.count; j++)
            if (input->symbols.items[j].is_exposed || group == SHARED)
                note_mention(arena, &owners, input->symbols.items[j].name, SHARED);
        for (size_t j = 0; module && j < module->mentions.count; j++)
            note_mention(arena, &owners, module->mentions.items[j].name, group);
        for (size_t j = 0; module && j < module->assembly_words.count; j++)
            note_mention(arena, &owners, module->assembly_words.items[j], SHARED);
        next += is_thin;
    }
    return owners;
}

/* To the linker a name is the same with \001 in front, but not to LLVM. */
static bool may_gain_users(Arena *arena, const Map *owners, LLVMValueRef global)
{
    const char *name = name_of(global);
    return !summary_export_suffix(global) &&
           (*name == '\001' || known_calls_may_gain_users(global) ||
            map_get(owners, hash_string(0, arena_format(arena, "\001%s", name))) != NO_INDEX);
}

static void make_local(LLVMValueRef global)
{
    LLVMSetVisibility(global, LLVMDefaultVisibility);
    LLVMSetLinkage(global, LLVMInternalLinkage);
    if (LLVMIsAGlobalObject(global))
        LLVMSetComdat(global, NULL);
    Arena arena = {0};
    const char *suffix = summary_export_suffix(global);
    if (suffix) {
        size_t stem_length = (size_t)(suffix - name_of(global));
        const char *name = arena_format(&arena, "%s", name_of(global));
        LLVMSetValueName2(global, name, stem_length);
        if (summary_hides_library(global))
            LLVMSetValueName2(global, name, strlen(name));
    }
    arena_release(&arena);
}

void privacy_apply(const Map *owners, uint32_t host, LLVMModuleRef group)
{
    static const char *const USED_LISTS[] = {"llvm.used", "llvm.compiler.used"};
    Arena arena = {0};
    Map used = {0};
    for (size_t i = 0; i < COUNT_OF(USED_LISTS); i++) {
        GlobalList list = global_list_read(&arena, group, USED_LISTS[i]);
        for (size_t j = 0; j < list.count; j++)
            map_put(&arena, &used, map_key(list.items[j]), 0);
    }
    ValueList globals = summary_globals(&arena, group);
    for (size_t i = 0; i < globals.count; i++) {
        LLVMValueRef global = globals.items[i];
        if (summary_is_defined(global) && !has_local_linkage(global) &&
            map_get(owners, hash_string(0, name_of(global))) == host &&
            map_get(&used, map_key(global)) == NO_INDEX && !may_gain_users(&arena, owners, global))
            make_local(global);
    }
    arena_release(&arena);
}
