/* A store through a `char` pointer may change any field, so a loop that writes bytes reloads its
 * bounds and has no invariants to guard. It has them if the bytes or the struct are known to be a
 * caller's variable or fresh allocation, whose address is never kept and is passed only once.
 */
#include "pipeline/unshared.h"

#include "pipeline/known_calls.h"
#include "llvm/ir.h"

typedef struct {
    Arena arena;

    Map objects; /* to their places in `pointers` */
    Map marked;
    VECTOR(Map) pointers; /* of each object; empty if its address may be kept */
} Marker;

static bool is_fresh(const Marker *marker, LLVMValueRef object)
{
    return LLVMIsAAllocaInst(object) || bridge_returns_fresh_memory(object) ||
           map_get(&marker->marked, map_key(object)) != NO_INDEX;
}

static bool derives_pointer(LLVMValueRef user)
{
    return LLVMIsAGetElementPtrInst(user) || LLVMIsAPHINode(user) || LLVMIsASelectInst(user);
}

static bool may_keep_address(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAStoreInst(user))
        return LLVMGetOperand(user, 0) == LLVMGetUsedValue(use) || LLVMGetVolatile(user);
    if (LLVMIsALoadInst(user))
        return LLVMGetVolatile(user);
    /* Any other pointer that is found equal to this one may be used in its place. */
    if (LLVMIsAICmpInst(user))
        return !LLVMIsAConstantPointerNull(LLVMGetOperand(user, 1));
    return !bridge_is_uncaptured_argument(use);
}

/* All that may point into the object, or nothing if that cannot be known. */
static Map pointers_into(Arena *arena, LLVMValueRef object)
{
    Map pointers = {0};
    ValueList pending = {0};
    map_put(arena, &pointers, map_key(object), 0);
    VECTOR_PUSH(arena, &pending, object);
    for (size_t i = 0; i < pending.count; i++) {
        FOR_EACH_USE (use, pending.items[i]) {
            LLVMValueRef user = LLVMGetUser(use);
            if (!derives_pointer(user)) {
                if (may_keep_address(use))
                    return (Map){0};
            } else if (map_get(&pointers, map_key(user)) == NO_INDEX) {
                map_put(arena, &pointers, map_key(user), 0);
                VECTOR_PUSH(arena, &pending, user);
            }
        }
    }
    return pointers;
}

static bool is_only_way_in(Marker *marker, LLVMValueRef call, unsigned position)
{
    LLVMValueRef object = LLVMGetOperand(call, position);
    while (LLVMIsAGetElementPtrInst(object))
        object = LLVMGetOperand(object, 0);
    if (!is_fresh(marker, object))
        return false;
    uint32_t number = map_get(&marker->objects, map_key(object));
    if (number >= marker->pointers.count) {
        number = (uint32_t)marker->pointers.count;
        map_put(&marker->arena, &marker->objects, map_key(object), number);
        VECTOR_PUSH(&marker->arena, &marker->pointers, pointers_into(&marker->arena, object));
    }
    const Map *pointers = &marker->pointers.items[number];
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(call); i++)
        if ((map_get(pointers, map_key(LLVMGetOperand(call, i))) != NO_INDEX) != (i == position))
            return false;
    return true;
}

void unshared_mark_parameters(LLVMModuleRef module)
{
    Marker marker = {0};
    ValueList parameters = known_calls_pointer_parameters(&marker.arena, module);
    for (size_t i = 0; i < parameters.count; i++) {
        LLVMValueRef parameter = parameters.items[i];
        bool is_unshared = true;
        FOR_EACH_USE (use, LLVMGetParamParent(parameter))
            is_unshared = is_unshared && is_only_way_in(&marker, LLVMGetUser(use),
                                                        known_calls_position(parameter));
        if (is_unshared) {
            known_calls_add_attribute(parameter, "noalias", 0);
            map_put(&marker.arena, &marker.marked, map_key(parameter), 0);
        }
    }
    arena_release(&marker.arena);
}
