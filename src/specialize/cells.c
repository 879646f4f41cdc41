/* Follows an address back through offsets and arguments to the objects that it may lie in, then
 * forward to all that is made from those, and likewise from the other side of a copy. It never
 * turns back after going forward: two pointers are not one for being passed to one function, and in
 * a large program that would join every field with every other.
 *
 * An address that is itself kept in memory is not followed. Nor is an element of an array at a
 * variable index, except to a constant table: any buffer is given some literal somewhere, and
 * heeding that would leave no filter to specialize.
 */
#include "specialize/cells.h"

#include "profile/folding.h"
#include "llvm/ir.h"
#include "llvm/surgery.h"

enum {
    /* Stands for a variable offset too, and ends a recursion over an array. */
    FAR_BYTES = 1024,
    /* In SQLite a search takes under 14,000, or millions and then finds a risk anyway. */
    MOST_VIEWS = 100000,
};

typedef enum {
    FORWARD,
    BOTH_WAYS,
} Way;

typedef struct {
    LLVMValueRef pointer;
    int64_t offset; /* of the place, from the pointer */
    Way way;
} View;

typedef struct {
    Arena *arena;
    Map *seen;
    VECTOR(View) pending;
    ValueList found;
} Search;

static void visit(Search *search, LLVMValueRef pointer, int64_t offset, Way way)
{
    if (offset < 0 || LLVMIsAConstantPointerNull(pointer) || LLVMIsUndef(pointer))
        return;
    View view = {pointer, MIN(offset, FAR_BYTES), way};
    uint64_t key = 2 * (map_key(pointer) * (FAR_BYTES + 1) + (uint64_t)view.offset) + way;
    if (map_get(search->seen, key) != NO_INDEX)
        return;
    map_put(search->arena, search->seen, key, 0);
    VECTOR_PUSH(search->arena, &search->pending, view);
}

static bool is_address_of_part(LLVMValueRef value)
{
    return LLVMIsAGetElementPtrInst(value) ||
           (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr);
}

/* The offset after a step along `part`: towards its base if `direction` is 1, away if it is -1. */
static int64_t shift(int64_t offset, LLVMValueRef part, int direction)
{
    int64_t whole = 0;
    int64_t base = 0;
    if (offset == FAR_BYTES ||
        bridge_strip_offset(part, &whole) != bridge_strip_offset(LLVMGetOperand(part, 0), &base))
        return FAR_BYTES;
    int64_t step = (int64_t)((uint64_t)whole - (uint64_t)base);
    return step <= -FAR_BYTES || step >= FAR_BYTES ? FAR_BYTES : offset + direction * step;
}

static void visit_origins(Search *search, View view)
{
    LLVMValueRef pointer = view.pointer;
    if (is_address_of_part(pointer)) {
        visit(search, LLVMGetOperand(pointer, 0), shift(view.offset, pointer, 1), BOTH_WAYS);
    } else if (LLVMIsAPHINode(pointer) || LLVMIsASelectInst(pointer)) {
        for (int i = LLVMIsASelectInst(pointer) ? 1 : 0; i < LLVMGetNumOperands(pointer); i++)
            visit(search, LLVMGetOperand(pointer, (unsigned)i), FAR_BYTES, BOTH_WAYS);
    } else if (LLVMIsAArgument(pointer)) {
        ValueList passed = folding_arguments(search->arena, pointer);
        for (size_t i = 0; i < passed.count; i++)
            visit(search, passed.items[i], view.offset, BOTH_WAYS);
    } else if (LLVMIsAGlobalVariable(pointer) && LLVMIsGlobalConstant(pointer)) {
        VECTOR_PUSH(search->arena, &search->found, pointer);
    }
}

static bool is_plain_access(LLVMValueRef user, LLVMValueRef pointer)
{
    return (LLVMIsALoadInst(user) ||
            (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 1) == pointer)) &&
           !LLVMGetVolatile(user);
}

static void visit_user(Search *search, View view, LLVMValueRef user)
{
    LLVMValueRef callee = is_call(user) ? folding_callee(user) : NULL;
    if (is_address_of_part(user)) {
        visit(search, user, shift(view.offset, user, -1), FORWARD);
    } else if (LLVMIsAMemCpyInst(user) || LLVMIsAMemMoveInst(user)) {
        visit(search, LLVMGetOperand(user, LLVMGetOperand(user, 0) == view.pointer), view.offset,
              BOTH_WAYS);
    } else if (callee) {
        for (unsigned i = 0; i < LLVMCountParams(callee); i++)
            if (LLVMGetOperand(user, i) == view.pointer)
                visit(search, LLVMGetParam(callee, i), view.offset, FORWARD);
    } else if (view.offset == 0 && is_plain_access(user, view.pointer)) {
        VECTOR_PUSH(search->arena, &search->found, user);
    }
}

bool cells_find(Arena *arena, Map *seen, LLVMValueRef pointer, ValueList *cells)
{
    Search search = {.arena = arena, .seen = seen};
    visit(&search, pointer, 0, BOTH_WAYS);
    while (search.pending.count && seen->count <= MOST_VIEWS) {
        View view = search.pending.items[--search.pending.count];
        if (view.way == BOTH_WAYS)
            visit_origins(&search, view);
        if (view.offset == FAR_BYTES)
            continue;
        FOR_EACH_USE (use, view.pointer)
            visit_user(&search, view, LLVMGetUser(use));
    }
    *cells = search.found;
    return !search.pending.count;
}
