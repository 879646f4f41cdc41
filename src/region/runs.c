#include "region/runs.h"

#include "merge/legality.h"
#include "llvm/silent.h"

enum {
    LONGEST_RUN = 100,
    /* Finding what a phi gets from one block takes as long as the phi is wide. */
    WIDEST_JOIN = 500,
};

void runs_start_reading(RunReader *reader, Arena *arena, Rules *rules, const Prices *prices,
                        const Target *target)
{
    *reader = (RunReader){
        .arena = arena, .rules = rules, .prices = prices, .keys.arena = arena, .key.arena = arena};
    reader->shaper = (Shaper){.rules = rules,
                              .key = &reader->key,
                              .keeps_tail_calls = true,
                              .divides_in_hardware = target->divides_in_hardware,
                              .is_for_copies = true};
}

static bool leads_to_wide_join(LLVMValueRef terminator)
{
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetSuccessor(terminator, i));
        if (LLVMIsAPHINode(first) && LLVMCountIncoming(first) > WIDEST_JOIN)
            return true;
    }
    return false;
}

/* A run holds no lifetime marker. The code generator takes a slot's life to begin where its address
 * is first named, so a phi must not name it before its marker. */
static bool read_line(RunReader *reader, LLVMValueRef instruction, Line *line)
{
    bool ends_block = LLVMIsATerminatorInst(instruction) != NULL;
    if (silence_of(instruction) != SILENT_NOT || LLVMIsAPHINode(instruction) ||
        LLVMIsALandingPadInst(instruction) || (ends_block && leads_to_wide_join(instruction)) ||
        !legality_allows_sharing(reader->rules, reader->arena, instruction))
        return false;
    shape_of_copy(&reader->shaper, instruction);
    for (unsigned i = 0; ends_block && i < LLVMGetNumSuccessors(instruction); i++)
        key_add_word(&reader->key, map_key(LLVMGetSuccessor(instruction, i)), 0);
    uint32_t count = (uint32_t)reader->shaper.operands.count;
    *line = (Line){.instruction = instruction,
                   .positions = ARENA_NEW(reader->arena, uint32_t, count),
                   .operand_count = count,
                   .shape = key_finish(&reader->keys, &reader->key),
                   .bytes = price_of_instruction(reader->prices, instruction)};
    for (uint32_t i = 0; i < count; i++)
        line->positions[i] = reader->shaper.operands.items[i].position;
    return true;
}

Run runs_read(RunReader *reader, LLVMBasicBlockRef block)
{
    Line lines[LONGEST_RUN];
    uint32_t first = LONGEST_RUN;
    for (LLVMValueRef at = LLVMGetLastInstruction(block); at && first;
         at = LLVMGetPreviousInstruction(at)) {
        if (silence_of(at) == SILENT_OFFSET || silence_of(at) == SILENT_DEBUG)
            continue;
        if (!read_line(reader, at, &lines[first - 1]))
            break;
        first--;
    }
    return (Run){arena_copy(reader->arena, lines + first, LONGEST_RUN - first, sizeof(Line)),
                 LONGEST_RUN - first};
}
