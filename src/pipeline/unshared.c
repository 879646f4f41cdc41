/* A store through a `char` pointer may change any field, so a loop that writes bytes reloads its
 * bounds and has no invariants to guard. It has them if the bytes or the struct are known to be a
 * caller's variable or fresh allocation, whose address is never kept and is passed only once.
 */
#include "pipeline/unshared.h"

#include "pipeline/known_calls.h"
#include "llvm/attributes.h"
#include "llvm/ir.h"

typedef enum {
    SHARED,
    UNSHARED,
    /* After a longjmp a caller may read it, which `noalias` does not allow for. */
    UNSHARED_UNTIL_JUMP,
} Sharing;

typedef enum {
    CALLS_NOTHING,
    CALLS_FUNCTIONS,
    CALLS_SETJMP,
} Calling;

typedef struct {
    Arena arena;
    Map objects;          /* to their places in `pointers` */
    VECTOR(Map) pointers; /* of each object; empty if its address may be kept */
    Map sharing;          /* of parameters */
    Map calling;          /* of functions */
} Marker;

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
    /* LLVM overlooks that some library functions, such as ctermid, return their argument. */
    return !bridge_is_uncaptured_argument(use) ||
           (type_kind_of(user) == LLVMPointerTypeKind && LLVMGetFirstUse(user));
}

/* All that may point into the object, or nothing if that cannot be known. */
static Map pointers_into(Arena *arena, LLVMValueRef object, bool may_return)
{
    Map pointers = {0};
    ValueList pending = {0};
    map_put(arena, &pointers, map_key(object), 0);
    VECTOR_PUSH(arena, &pending, object);
    for (size_t i = 0; i < pending.count; i++) {
        FOR_EACH_USE (use, pending.items[i]) {
            LLVMValueRef user = LLVMGetUser(use);
            if (!derives_pointer(user)) {
                if (!(may_return && LLVMIsAReturnInst(user)) && may_keep_address(use))
                    return (Map){0};
            } else if (map_get(&pointers, map_key(user)) == NO_INDEX) {
                map_put(arena, &pointers, map_key(user), 0);
                VECTOR_PUSH(arena, &pending, user);
            }
        }
    }
    return pointers;
}

/* A `noalias` result is not enough: pools and replacements of `new` keep their blocks' addresses.
 */
static bool calls_allocator(LLVMValueRef value)
{
    static const char *const NAMES[] = {"aligned_alloc", "calloc", "malloc", "strdup"};
    LLVMValueRef callee = is_call(value) ? LLVMGetCalledValue(value) : NULL;
    if (!callee || !LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee) ||
        !attribute_find(callee, 0, "noalias"))
        return false;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(name_of(callee), NAMES[i]) == 0)
            return true;
    return false;
}

static bool calls_allocator_wrapper(Arena *arena, LLVMValueRef value)
{
    LLVMValueRef callee = is_call(value) ? LLVMGetCalledValue(value) : NULL;
    if (!callee || !LLVMIsAFunction(callee) || !has_local_linkage(callee) ||
        !attribute_find(callee, 0, "noalias"))
        return false;
    FOR_EACH_BLOCK (block, callee) {
        LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
        LLVMValueRef result = LLVMIsAReturnInst(last) ? LLVMGetOperand(last, 0) : NULL;
        if (result && (!calls_allocator(result) || !pointers_into(arena, result, true).count))
            return false;
    }
    return true;
}

static Calling calling_of_instruction(LLVMValueRef instruction)
{
    if (!is_call(instruction))
        return CALLS_NOTHING;
    if (call_may_return_twice(instruction))
        return CALLS_SETJMP;
    return intrinsic_name(instruction) ? CALLS_NOTHING : CALLS_FUNCTIONS;
}

static Calling calling_of(Marker *marker, LLVMValueRef function)
{
    uint32_t known = map_get(&marker->calling, map_key(function));
    if (known != NO_INDEX)
        return (Calling)known;
    Calling most = CALLS_NOTHING;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            most = MAX(most, calling_of_instruction(instruction));
    map_put(&marker->arena, &marker->calling, map_key(function), most);
    return most;
}

static Sharing sharing_of_object(Marker *marker, LLVMValueRef object)
{
    uint32_t known = map_get(&marker->sharing, map_key(object));
    if (known != NO_INDEX)
        return (Sharing)known;
    return LLVMIsAAllocaInst(object) || calls_allocator(object) ||
                   calls_allocator_wrapper(&marker->arena, object)
               ? UNSHARED
               : SHARED;
}

static Sharing sharing_of_argument(Marker *marker, LLVMValueRef call, unsigned position)
{
    LLVMValueRef object = LLVMGetOperand(call, position);
    while (LLVMIsAGetElementPtrInst(object))
        object = LLVMGetOperand(object, 0);
    Sharing sharing = sharing_of_object(marker, object);
    if (sharing == SHARED)
        return SHARED;
    uint32_t number = map_get(&marker->objects, map_key(object));
    if (number >= marker->pointers.count) {
        number = (uint32_t)marker->pointers.count;
        map_put(&marker->arena, &marker->objects, map_key(object), number);
        VECTOR_PUSH(&marker->arena, &marker->pointers,
                    pointers_into(&marker->arena, object, false));
    }
    const Map *pointers = &marker->pointers.items[number];
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(call); i++)
        if ((map_get(pointers, map_key(LLVMGetOperand(call, i))) != NO_INDEX) != (i == position))
            return SHARED;
    return calling_of(marker, function_of(call)) == CALLS_SETJMP ? UNSHARED_UNTIL_JUMP : sharing;
}

static void mark_parameter(Marker *marker, LLVMValueRef parameter)
{
    LLVMValueRef function = LLVMGetParamParent(parameter);
    Sharing worst = UNSHARED;
    FOR_EACH_USE (use, function) {
        Sharing sharing =
            sharing_of_argument(marker, LLVMGetUser(use), known_calls_position(parameter));
        if (sharing == SHARED)
            return;
        worst = MAX(worst, sharing);
    }
    map_put(&marker->arena, &marker->sharing, map_key(parameter), worst);
    Calling calling = calling_of(marker, function);
    if (calling == CALLS_NOTHING || (calling == CALLS_FUNCTIONS && worst == UNSHARED))
        known_calls_add_attribute(parameter, "noalias", 0);
}

void unshared_mark_parameters(LLVMModuleRef module)
{
    Marker marker = {0};
    ValueList parameters = known_calls_pointer_parameters(&marker.arena, module);
    for (size_t i = 0; i < parameters.count; i++)
        mark_parameter(&marker, parameters.items[i]);
    arena_release(&marker.arena);
}
