/* A function takes the record of its name that is most like it. With the same body, all of the
 * record holds, even if the function has moved to another file. With only the same file, the sites
 * are lost, and LLVM uses the counts if its own hash of the control flow still agrees.
 */
#include "profile/attach.h"

#include "pipeline/exclude.h"
#include "pipeline/placed.h"
#include "profile/annotation.h"
#include "profile/identity.h"
#include "profile/sites.h"
#include "support/hash.h"
#include "llvm/flow.h"
#include "llvm/pgo.h"

typedef enum {
    LIKENESS_NONE,
    LIKENESS_SOURCE,
    LIKENESS_BODY,
    LIKENESS_BOTH,
} Likeness;

typedef struct {
    LLVMValueRef function;
    uint32_t record;
    Likeness likeness;
} Match;

typedef struct {
    Arena arena;
    const Profile *profile;
    Map first_of_name;      /* by a name's hash: a record */
    uint32_t *next_of_name; /* for each record */
    ValueList functions;
    Map by_symbol;      /* by the hash of identity_symbol: an index into `functions` */
    Map edited_sources; /* the hashes of files with a function that the profile does not know */
    VECTOR(Match) matches;
    AttachSummary summary;
} Attacher;

static void index_records(Attacher *attacher)
{
    const Profile *profile = attacher->profile;
    attacher->next_of_name = ARENA_NEW(&attacher->arena, uint32_t, profile->functions.count);
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        uint64_t key = hash_string(0, profile->functions.items[i].name);
        attacher->next_of_name[i] = map_get(&attacher->first_of_name, key);
        map_put(&attacher->arena, &attacher->first_of_name, key, i);
    }
}

static const char *source_of(const ProfileFunction *record)
{
    return record->source ? record->source : "";
}

static Likeness likeness_of(const ProfileFunction *record, const ProfileFunction *identity)
{
    bool same_source = strcmp(source_of(record), identity->source) == 0;
    if (record->body_hash == identity->body_hash)
        return same_source ? LIKENESS_BOTH : LIKENESS_BODY;
    return same_source ? LIKENESS_SOURCE : LIKENESS_NONE;
}

static void match_function(Attacher *attacher, LLVMValueRef function)
{
    ProfileFunction identity = {0};
    identity_describe(&attacher->arena, function, &identity);
    Match best = {.function = function};
    for (uint32_t i = map_get(&attacher->first_of_name, hash_string(0, identity.name));
         i != NO_INDEX; i = attacher->next_of_name[i]) {
        Likeness likeness = likeness_of(&attacher->profile->functions.items[i], &identity);
        if (likeness > best.likeness)
            best = (Match){function, i, likeness};
    }
    if (best.likeness != LIKENESS_NONE)
        VECTOR_PUSH(&attacher->arena, &attacher->matches, best);
    if (best.likeness < LIKENESS_BODY && !exclude_is_marked(function))
        map_put(&attacher->arena, &attacher->edited_sources, hash_string(0, identity.source), 0);
}

static void match_functions(Attacher *attacher, LLVMModuleRef module)
{
    Arena *arena = &attacher->arena;
    FOR_EACH_FUNCTION (function, module) {
        map_put(arena, &attacher->by_symbol, hash_string(0, identity_symbol(arena, function)),
                (uint32_t)attacher->functions.count);
        VECTOR_PUSH(arena, &attacher->functions, function);
        if (!LLVMIsDeclaration(function) && !placed_is_function(function))
            match_function(attacher, function);
    }
}

static LLVMValueRef find_symbol(const Attacher *attacher, const char *symbol)
{
    uint32_t index = symbol ? map_get(&attacher->by_symbol, hash_string(0, symbol)) : NO_INDEX;
    return index < attacher->functions.count ? attacher->functions.items[index] : NULL;
}

/* Gives a function its present name. Returns false if the module has no such function. */
static bool rename_value(const Attacher *attacher, ValueKind kind, ProfileValue *value)
{
    if (kind != VALUE_FUNCTION)
        return true;
    LLVMValueRef function = find_symbol(attacher, value->symbol);
    value->symbol = function ? name_of(function) : NULL;
    return function != NULL;
}

static ProfileOperand rename_operand(Attacher *attacher, const ProfileOperand *recorded)
{
    ProfileOperand operand = *recorded;
    operand.values = (__typeof__(operand.values)){0};
    for (size_t i = 0; i < recorded->values.count; i++) {
        ProfileCount seen = recorded->values.items[i];
        if (rename_value(attacher, operand.kind, &seen.value))
            VECTOR_PUSH(&attacher->arena, &operand.values, seen);
    }
    return operand;
}

static bool rename_combination(Attacher *attacher, const ProfileSite *site,
                               ProfileCombination *combination)
{
    combination->values = arena_copy(&attacher->arena, combination->values, site->operands.count,
                                     sizeof(ProfileValue));
    uint32_t rest = combination->operands;
    for (size_t i = 0; i < site->operands.count && rest; i++, rest >>= 1)
        if ((rest & 1) &&
            !rename_value(attacher, site->operands.items[i].kind, &combination->values[i]))
            return false;
    return true;
}

static ProfileSite rename_site(Attacher *attacher, const ProfileSite *recorded, LLVMValueRef anchor)
{
    ProfileSite site = *recorded;
    site.operands = (__typeof__(site.operands)){0};
    site.combinations = (__typeof__(site.combinations)){0};
    site.callee = site.kind == SITE_CALL ? name_of(LLVMGetCalledValue(anchor)) : NULL;
    for (size_t i = 0; i < recorded->operands.count; i++)
        VECTOR_PUSH(&attacher->arena, &site.operands,
                    rename_operand(attacher, &recorded->operands.items[i]));
    for (size_t i = 0; i < recorded->combinations.count; i++) {
        ProfileCombination combination = recorded->combinations.items[i];
        if (rename_combination(attacher, recorded, &combination))
            VECTOR_PUSH(&attacher->arena, &site.combinations, combination);
    }
    return site;
}

/* LLVM compares these counts with those of blocks, so samples are scaled up to executions. */
static void attach_targets(Attacher *attacher, LLVMValueRef call, const ProfileSite *site,
                           const ProfileOperand *callee)
{
    /* Far from overflow in LLVM's percentages, and exact as a double. */
    uint64_t total = MIN(site->executions, UINT64_C(1) << 53);
    uint64_t rest = total;
    VECTOR(BridgeCallTarget) targets = {0};
    for (size_t i = 0; i < callee->values.count && site->samples; i++) {
        const ProfileCount *seen = &callee->values.items[i];
        double share = (double)MIN(seen->count, site->samples) / (double)site->samples;
        BridgeCallTarget target = {find_symbol(attacher, seen->value.symbol),
                                   MIN((uint64_t)(share * (double)total), rest)};
        if (!target.function || !target.count)
            continue;
        rest -= target.count;
        VECTOR_PUSH(&attacher->arena, &targets, target);
    }
    if (targets.count)
        bridge_pgo_set_targets(call, targets.items, targets.count, total);
}

static LLVMValueRef instruction_at(ValueList instructions, uint32_t ordinal)
{
    return ordinal < instructions.count ? instructions.items[ordinal] : NULL;
}

static bool attach_site(Attacher *attacher, ValueList instructions, const ProfileSite *site)
{
    LLVMValueRef anchor = instruction_at(instructions, site->anchor);
    if (!anchor || !annotation_fits_anchor(site->kind, anchor))
        return false;
    LLVMValueRef *values = ARENA_NEW(&attacher->arena, LLVMValueRef, site->operands.count);
    for (size_t i = 0; i < site->operands.count; i++) {
        const ProfileOperand *operand = &site->operands.items[i];
        values[i] = operand->origin == ORIGIN_INSTRUCTION
                        ? instruction_at(instructions, operand->index)
                        : annotation_direct_value(anchor, operand);
        if (!values[i])
            return false;
    }

    ProfileSite present = rename_site(attacher, site, anchor);
    annotation_write(anchor, values, &present);
    for (size_t i = 0; i < site->operands.count; i++)
        if (site->kind == SITE_TARGET && values[i] == LLVMGetCalledValue(anchor))
            attach_targets(attacher, anchor, site, &site->operands.items[i]);
    return true;
}

static void attach_sites(Attacher *attacher, const Match *match)
{
    const ProfileFunction *record = &attacher->profile->functions.items[match->record];
    if (match->likeness < LIKENESS_BODY || !record->sites.count ||
        exclude_is_marked(match->function))
        return;
    ValueList instructions = sites_number_instructions(&attacher->arena, match->function);
    for (size_t i = 0; i < record->sites.count; i++)
        if (!attach_site(attacher, instructions, &record->sites.items[i]))
            attacher->summary.damaged_sites++;
}

static void attach_counts(Attacher *attacher, LLVMModuleRef module)
{
    VECTOR(BridgeCounters) counters = {0};
    for (size_t i = 0; i < attacher->matches.count; i++) {
        const Match *match = &attacher->matches.items[i];
        const ProfileFunction *record = &attacher->profile->functions.items[match->record];
        if (record->counts.count)
            VECTOR_PUSH(&attacher->arena, &counters,
                        (BridgeCounters){match->function, record->flow_hash, record->counts.items,
                                         record->counts.count});
    }
    if (counters.count)
        bridge_pgo_apply(module, counters.items, counters.count);
}

/* One profile may serve several programs, each with some of its functions. So a record that found
 * no function is stale only if its file shows other signs of an edit. */
static void count_records(Attacher *attacher)
{
    const Profile *profile = attacher->profile;
    bool *was_taken = ARENA_NEW(&attacher->arena, bool, profile->functions.count);
    for (size_t i = 0; i < attacher->matches.count; i++) {
        const Match *match = &attacher->matches.items[i];
        uint64_t entries;
        bool counts_fit = !profile->functions.items[match->record].counts.count ||
                          bridge_entry_count(match->function, &entries);
        was_taken[match->record] = true;
        if (match->likeness >= LIKENESS_BODY && counts_fit)
            attacher->summary.matched_functions++;
        else
            attacher->summary.stale_functions++;
    }
    for (size_t i = 0; i < profile->functions.count; i++) {
        uint64_t source = hash_string(0, source_of(&profile->functions.items[i]));
        if (!was_taken[i] && map_get(&attacher->edited_sources, source) != NO_INDEX)
            attacher->summary.stale_functions++;
    }
}

AttachSummary attach_profile(LLVMModuleRef module, const Profile *profile)
{
    Attacher attacher = {.profile = profile};
    index_records(&attacher);
    match_functions(&attacher, module);
    /* Sites come first, because attaching counts splits edges and so changes ordinals. */
    for (size_t i = 0; i < attacher.matches.count; i++)
        attach_sites(&attacher, &attacher.matches.items[i]);
    attach_counts(&attacher, module);
    count_records(&attacher);
    arena_release(&attacher.arena);
    return attacher.summary;
}
