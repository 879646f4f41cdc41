/* References are found from the use lists of functions, which is cheaper than reading every
 * operand of every instruction. */
#include "cost/liveness.h"

typedef struct {
    LLVMValueRef value;
    IndexList uses; /* the holders that it refers to */
} Holder;

typedef struct {
    Arena *arena;
    Arena scratch;
    Liveness liveness;
    VECTOR(Holder) holders;
} Search;

static LLVMValueRef holder_of(LLVMValueRef user)
{
    return LLVMIsAInstruction(user) ? function_of(user) : user;
}

static uint32_t place_of(Search *search, LLVMValueRef value)
{
    uint32_t place = map_get(&search->liveness.index, map_key(value));
    if (place != NO_INDEX)
        return place;
    place = (uint32_t)search->holders.count;
    map_put(search->arena, &search->liveness.index, map_key(value), place);
    VECTOR_PUSH(&search->scratch, &search->holders, (Holder){.value = value});
    return place;
}

Liveness liveness_find(Arena *arena, LLVMModuleRef module, const ValueList *roots)
{
    Search search = {.arena = arena};
    IndexList pending = {0};
    for (size_t i = 0; i < roots->count; i++)
        VECTOR_PUSH(&search.scratch, &pending, place_of(&search, roots->items[i]));
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function))
            place_of(&search, function);
    for (uint32_t used = 0; used < search.holders.count; used++) {
        FOR_EACH_USE (use, search.holders.items[used].value) {
            uint32_t user = place_of(&search, holder_of(LLVMGetUser(use)));
            VECTOR_PUSH(&search.scratch, &search.holders.items[user].uses, used);
        }
    }

    bool *is_live = search.liveness.is_live = ARENA_NEW(arena, bool, search.holders.count);
    while (pending.count) {
        uint32_t place = pending.items[--pending.count];
        if (is_live[place])
            continue;
        is_live[place] = true;
        const IndexList *uses = &search.holders.items[place].uses;
        for (size_t i = 0; i < uses->count; i++)
            VECTOR_PUSH(&search.scratch, &pending, uses->items[i]);
    }
    arena_release(&search.scratch);
    return search.liveness;
}

bool liveness_holds(const Liveness *liveness, LLVMValueRef value)
{
    uint32_t place = map_get(&liveness->index, map_key(holder_of(value)));
    return place != NO_INDEX && liveness->is_live[place];
}
