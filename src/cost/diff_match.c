/* Rounds of pairing by a key, from the surest key to the loosest. Functions that share a key pair
 * off in order of cost. */
#include "cost/diff_match.h"

#include "support/file.h"
#include "support/hash.h"
#include "llvm/symbol_names.h"

#include <ctype.h>
#include <llvm-c/Core.h>

typedef enum {
    BY_SYMBOL = 1,
    BY_FILE = 2,
    BY_CODE = 4,
    BY_QUALIFIED_NAME = 8, /* survives a change of parameters */
} KeyPart;

static const unsigned ROUNDS[] = {
    BY_SYMBOL | BY_FILE | BY_CODE,
    BY_SYMBOL | BY_FILE,
    BY_SYMBOL | BY_CODE,
    BY_SYMBOL,
    BY_CODE | BY_FILE,
    BY_CODE,
    BY_QUALIFIED_NAME,
};

/* Linking numbers statics of one name, as in `helper.12`, by the order of their files. */
static size_t length_without_number(const char *symbol)
{
    size_t length = strlen(symbol);
    size_t end = length;
    while (end && isdigit((unsigned char)symbol[end - 1]))
        end--;
    return end && symbol[end - 1] == '.' ? end - 1 : length;
}

static uint64_t key_of(const DigestFunction *function, unsigned parts)
{
    uint64_t key = parts & BY_CODE ? function->fingerprint : 0;
    if (parts & BY_SYMBOL)
        key = hash_bytes(key, function->name, length_without_number(function->name));
    if ((parts & BY_FILE) && function->place.file)
        key = hash_string(key, file_base_name(function->place.file));
    if (parts & BY_QUALIFIED_NAME) {
        char *name = bridge_symbol_qualified_name(function->name);
        key = hash_string(key, name);
        LLVMDisposeMessage(name);
    }
    return key;
}

static void pair(Matching *matching, uint32_t before, uint32_t after)
{
    matching->before.partners[before] = after;
    matching->after.partners[after] = before;
}

static void pair_by_key(Matching *matching, unsigned parts)
{
    Arena arena = {0};
    Map first = {0};
    uint32_t *next = ARENA_NEW(&arena, uint32_t, matching->before.count);
    for (uint32_t i = (uint32_t)matching->before.count; i-- > 0;) {
        if (matching->before.partners[i] != NO_INDEX)
            continue;
        uint64_t key = key_of(&matching->before.functions[i], parts);
        next[i] = map_get(&first, key);
        map_put(&arena, &first, key, i);
    }
    for (uint32_t i = 0; i < matching->after.count; i++) {
        if (matching->after.partners[i] != NO_INDEX)
            continue;
        uint64_t key = key_of(&matching->after.functions[i], parts);
        uint32_t found = map_get(&first, key);
        if (found == NO_INDEX)
            continue;
        pair(matching, found, i);
        map_put(&arena, &first, key, next[found]);
    }
    arena_release(&arena);
}

static uint32_t only_unmatched_callee(const Version *version, uint32_t caller)
{
    const DigestFunction *function = &version->functions[caller];
    uint32_t found = NO_INDEX;
    for (size_t i = 0; i < function->callees.count; i++) {
        if (!diff_absorbs(version, &function->callees.items[i]))
            continue;
        if (found != NO_INDEX)
            return NO_INDEX;
        found = function->callees.items[i].callee;
    }
    return found;
}

/* A function that was both renamed and edited is still what its unchanged caller calls. */
static void pair_by_callers(Matching *matching)
{
    for (uint32_t i = 0; i < matching->after.count; i++) {
        uint32_t partner = matching->after.partners[i];
        if (partner == NO_INDEX || matching->before.functions[partner].fingerprint !=
                                       matching->after.functions[i].fingerprint)
            continue;
        uint32_t before = only_unmatched_callee(&matching->before, partner);
        uint32_t after = only_unmatched_callee(&matching->after, i);
        if (before != NO_INDEX && after != NO_INDEX)
            pair(matching, before, after);
    }
}

static Version unmatched_version(Arena *arena, const Digest *digest, bool is_old)
{
    size_t count = digest->functions.count;
    Version version = {digest->functions.items, count, ARENA_NEW(arena, uint32_t, count), is_old};
    for (size_t i = 0; i < count; i++)
        version.partners[i] = NO_INDEX;
    return version;
}

Matching diff_match(Arena *arena, const Digest *before, const Digest *after)
{
    Matching matching = {unmatched_version(arena, before, true),
                         unmatched_version(arena, after, false)};
    for (size_t i = 0; i < COUNT_OF(ROUNDS); i++)
        pair_by_key(&matching, ROUNDS[i]);
    pair_by_callers(&matching);
    return matching;
}
