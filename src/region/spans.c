#include "region/spans.h"

#include "llvm/ir.h"
#include "llvm/silent.h"

enum {
    MOST_SLOTS = 64,
    /* A slot that is followed through more blocks than this is taken to be alive. */
    LONGEST_LIFE = 2000,
};

static bool is_marker_of(LLVMValueRef instruction, LLVMValueRef slot, Silence kind)
{
    return LLVMIsACallInst(instruction) && LLVMGetNumArgOperands(instruction) &&
           silent_marked_slot(instruction) == slot && silence_of(instruction) == kind;
}

static bool outlives_block(LLVMValueRef from, LLVMValueRef slot)
{
    for (LLVMValueRef at = from; at; at = LLVMGetNextInstruction(at))
        if (is_marker_of(at, slot, SILENT_END))
            return false;
    return true;
}

/* The answer does not depend on the order of the slot's uses. */
static bool may_be_alive_at(LLVMValueRef slot, LLVMBasicBlockRef entry)
{
    Arena arena = {0};
    ValueList places = {0};
    Map seen = {0};
    FOR_EACH_USE (use, slot)
        if (is_marker_of(LLVMGetUser(use), slot, SILENT_START))
            VECTOR_PUSH(&arena, &places, LLVMGetUser(use));
    for (size_t at = 0; at < MIN(places.count, (size_t)LONGEST_LIFE); at++) {
        if (!outlives_block(places.items[at], slot))
            continue;
        LLVMValueRef end = LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(places.items[at]));
        for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++) {
            LLVMBasicBlockRef next = LLVMGetSuccessor(end, i);
            if (map_get(&seen, map_key(next)) == NO_INDEX)
                VECTOR_PUSH(&arena, &places, LLVMGetFirstInstruction(next));
            map_put(&arena, &seen, map_key(next), 0);
        }
    }
    bool is_alive = places.count > LONGEST_LIFE || map_get(&seen, map_key(entry)) != NO_INDEX;
    arena_release(&arena);
    return is_alive;
}

static uint64_t bit_of(const Spans *spans, LLVMValueRef slot)
{
    for (size_t i = 0; i < spans->slots.count; i++)
        if (spans->slots.items[i] == slot)
            return (uint64_t)1 << i;
    return 0;
}

static void note_marker(Arena *arena, Spans *spans, LLVMValueRef marker, ValueList *unmarked)
{
    LLVMValueRef slot = silent_marked_slot(marker);
    if (!bit_of(spans, slot) && spans->slots.count < MOST_SLOTS)
        VECTOR_PUSH(arena, &spans->slots, slot);
    uint64_t bit = bit_of(spans, slot);
    if (silence_of(marker) != SILENT_START || spans->started & bit)
        return;
    /* Starting it early would lose what it holds. */
    if (!bit || may_be_alive_at(slot, spans->blocks.items[0]))
        VECTOR_PUSH(arena, unmarked, slot);
    spans->started |= bit;
}

uint64_t spans_pass(const Spans *spans, LLVMBasicBlockRef block, uint64_t alive)
{
    FOR_EACH_INSTRUCTION (instruction, block) {
        Silence silence = silence_of(instruction);
        if (silence == SILENT_START)
            alive |= bit_of(spans, silent_marked_slot(instruction));
        if (silence == SILENT_END)
            alive &= ~bit_of(spans, silent_marked_slot(instruction));
    }
    return alive;
}

uint64_t spans_alive_at(const Spans *spans, LLVMBasicBlockRef target)
{
    uint64_t alive = 0;
    for (size_t i = 0; i < spans->blocks.count; i++) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(spans->blocks.items[i]);
        for (unsigned j = 0; j < LLVMGetNumSuccessors(end); j++)
            alive |= LLVMGetSuccessor(end, j) == target ? spans->alive_after[i] : 0;
    }
    return alive;
}

Spans spans_find(Arena *arena, BlockList blocks, ValueList *unmarked)
{
    Spans spans = {.blocks = blocks, .alive_after = ARENA_NEW(arena, uint64_t, blocks.count)};
    for (size_t i = 0; i < blocks.count; i++)
        FOR_EACH_INSTRUCTION (instruction, blocks.items[i])
            if (silence_of(instruction) == SILENT_START || silence_of(instruction) == SILENT_END)
                note_marker(arena, &spans, instruction, unmarked);
    for (bool changed = spans.slots.count > 0; changed;) {
        changed = false;
        for (size_t i = 0; i < blocks.count; i++) {
            uint64_t before = i ? spans_alive_at(&spans, blocks.items[i]) : ~spans.started;
            uint64_t after = spans_pass(&spans, blocks.items[i], before);
            changed |= after != spans.alive_after[i];
            spans.alive_after[i] = after;
        }
    }
    return spans;
}

static void build_markers(const Spans *spans, LLVMBuilderRef builder, uint64_t chosen, bool starts)
{
    for (size_t i = 0; i < spans->slots.count; i++)
        if (chosen >> i & 1U)
            bridge_build_lifetime(builder, spans->slots.items[i], starts);
}

void spans_build_starts(const Spans *spans, LLVMBuilderRef builder)
{
    build_markers(spans, builder, spans->started, true);
}

void spans_build_ends(const Spans *spans, LLVMBuilderRef builder, uint64_t alive)
{
    build_markers(spans, builder, ~alive, false);
}
