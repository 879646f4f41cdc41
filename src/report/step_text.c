/* LLVM's own printer walks the whole module for each instruction, numbers values function by
 * function, and is too wide for columns. This one leaves out attributes and most types, and shows a
 * phi as a parameter of its block.
 */
#include "report/step_text.h"

#include "llvm/ir.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    LONGEST_STRING = 48,
    LONGEST_CONSTANT = 200,
    /* Of operands or successors; a switch may have thousands. */
    LONGEST_LIST = 16,
};

static const char *const OPCODES[] = {
    [LLVMRet] = "ret",
    [LLVMBr] = "br",
    [LLVMSwitch] = "switch",
    [LLVMInvoke] = "invoke",
    [LLVMUnreachable] = "unreachable",
    [LLVMFNeg] = "fneg",
    [LLVMAdd] = "add",
    [LLVMFAdd] = "fadd",
    [LLVMSub] = "sub",
    [LLVMFSub] = "fsub",
    [LLVMMul] = "mul",
    [LLVMFMul] = "fmul",
    [LLVMUDiv] = "udiv",
    [LLVMSDiv] = "sdiv",
    [LLVMFDiv] = "fdiv",
    [LLVMURem] = "urem",
    [LLVMSRem] = "srem",
    [LLVMFRem] = "frem",
    [LLVMShl] = "shl",
    [LLVMLShr] = "lshr",
    [LLVMAShr] = "ashr",
    [LLVMAnd] = "and",
    [LLVMOr] = "or",
    [LLVMXor] = "xor",
    [LLVMLoad] = "load",
    [LLVMStore] = "store",
    [LLVMGetElementPtr] = "getelementptr",
    [LLVMTrunc] = "trunc",
    [LLVMZExt] = "zext",
    [LLVMSExt] = "sext",
    [LLVMFPToUI] = "fptoui",
    [LLVMFPToSI] = "fptosi",
    [LLVMUIToFP] = "uitofp",
    [LLVMSIToFP] = "sitofp",
    [LLVMFPTrunc] = "fptrunc",
    [LLVMFPExt] = "fpext",
    [LLVMPtrToInt] = "ptrtoint",
    [LLVMIntToPtr] = "inttoptr",
    [LLVMBitCast] = "bitcast",
    [LLVMAddrSpaceCast] = "addrspacecast",
    [LLVMICmp] = "icmp",
    [LLVMFCmp] = "fcmp",
    [LLVMCall] = "call",
    [LLVMSelect] = "select",
    [LLVMVAArg] = "va_arg",
    [LLVMExtractElement] = "extractelement",
    [LLVMInsertElement] = "insertelement",
    [LLVMShuffleVector] = "shufflevector",
    [LLVMExtractValue] = "extractvalue",
    [LLVMInsertValue] = "insertvalue",
    [LLVMFreeze] = "freeze",
    [LLVMFence] = "fence",
    [LLVMAtomicCmpXchg] = "cmpxchg",
    [LLVMAtomicRMW] = "atomicrmw",
    [LLVMResume] = "resume",
};
/* In the order of LLVMIntPredicate and LLVMRealPredicate. */
static const char *const INTEGER_TESTS[] = {"eq",  "ne",  "ugt", "uge", "ult",
                                            "ule", "sgt", "sge", "slt", "sle"};
static const char *const REAL_TESTS[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                         "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};

typedef struct {
    Arena *arena;
    const StepNames *names;
    VECTOR(char) text;
} Line;

static void add(Line *line, const char *text)
{
    for (; *text; text++)
        VECTOR_PUSH(line->arena, &line->text, *text);
}

/* Takes over a text that LLVM printed. */
static void add_printed(Line *line, char *text)
{
    add(line, strlen(text) > LONGEST_CONSTANT
                  ? arena_format(line->arena, "%.*s…", LONGEST_CONSTANT, text)
                  : text);
    LLVMDisposeMessage(text);
}

/* Returns whether the item at `place` is to be listed. */
static bool add_separator(Line *line, size_t place)
{
    add(line, !place || place > LONGEST_LIST ? "" : place == LONGEST_LIST ? ", …" : ", ");
    return place < LONGEST_LIST;
}

static void add_string(Line *line, const char *bytes, size_t size)
{
    add(line, "\"");
    for (size_t i = 0; i < MIN(size, LONGEST_STRING); i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\n')
            add(line, "\\n");
        else if (isascii(byte) && isprint(byte) && byte != '"' && byte != '\\')
            VECTOR_PUSH(line->arena, &line->text, bytes[i]);
        else
            add(line, arena_format(line->arena, "\\x%02x", byte));
    }
    add(line, size > LONGEST_STRING ? "…\"" : "\"");
}

/* A literal shows its text. If that is cut short, its name still tells it from others. */
static void add_global(Line *line, LLVMValueRef global)
{
    bool is_literal = LLVMIsAGlobalVariable(global) && LLVMIsGlobalConstant(global) &&
                      LLVMGetLinkage(global) == LLVMPrivateLinkage;
    LLVMValueRef array = is_literal ? LLVMIsAConstantDataArray(LLVMGetInitializer(global)) : NULL;
    size_t size = 0;
    const char *bytes = array && LLVMIsConstantString(array) ? LLVMGetAsString(array, &size) : NULL;
    size -= size && !bytes[size - 1];
    if (bytes)
        add_string(line, bytes, size);
    if (bytes && size <= LONGEST_STRING)
        return;
    add(line, bytes ? " @" : "@");
    add(line, name_of(global));
}

static void add_constant(Line *line, LLVMValueRef constant)
{
    LLVMBool loses = false;
    bool is_scalar = !is_vector(constant);
    if (LLVMIsAGlobalValue(constant))
        add_global(line, constant);
    else if (LLVMIsUndef(constant))
        add(line, "undef");
    else if (LLVMIsAConstantPointerNull(constant))
        add(line, "null");
    else if (is_scalar && LLVMIsAConstantInt(constant) &&
             LLVMGetIntTypeWidth(LLVMTypeOf(constant)) == 1)
        add(line, LLVMIsNull(constant) ? "false" : "true");
    else if (is_scalar && LLVMIsAConstantInt(constant) &&
             LLVMGetIntTypeWidth(LLVMTypeOf(constant)) <= 64)
        add(line, arena_format(line->arena, "%lld", LLVMConstIntGetSExtValue(constant)));
    else if (is_scalar && LLVMIsAConstantFP(constant))
        add(line, arena_format(line->arena, "%.17g", LLVMConstRealGetDouble(constant, &loses)));
    else
        add_printed(line, LLVMPrintValueToString(constant));
}

static void add_local(Line *line, uint32_t local)
{
    add(line, arena_format(line->arena, "%%%" PRIu32, line->names->values[local]));
}

static void add_value(Line *line, LLVMValueRef value)
{
    uint32_t local = map_get(&line->names->locals, map_key(value));
    if (local != NO_INDEX)
        add_local(line, local);
    else if (LLVMIsConstant(value))
        add_constant(line, value);
    else
        add(line, LLVMIsAInlineAsm(value) ? "asm" : "metadata");
}

static void add_operand(Line *line, const Operand *operand)
{
    if (operand->constant)
        add_constant(line, operand->constant);
    else
        add_local(line, operand->local);
}

static void add_operands(Line *line, LLVMValueRef instruction, unsigned count)
{
    for (unsigned i = 0; i < count && add_separator(line, i); i++)
        add_value(line, LLVMGetOperand(instruction, i));
}

/* With the values that `edge` brings, or without one, with the phis that take them. */
static void add_label(Line *line, uint32_t step, const Edge *edge)
{
    const Step *label = &line->names->body->steps.items[step];
    add(line, arena_format(line->arena, "L%" PRIu32 "%s", line->names->labels[step],
                           label->phi_count ? "(" : ""));
    for (uint32_t i = 0; i < label->phi_count && add_separator(line, i); i++) {
        if (edge)
            add_operand(line, &edge->incoming[i]);
        else
            add_local(line, label->first_phi + i);
    }
    add(line, label->phi_count ? ")" : "");
}

static void add_edges(Line *line, const Step *step)
{
    add(line, step->edge_count ? " → " : "");
    for (uint32_t i = 0; i < step->edge_count && add_separator(line, i); i++) {
        if (LLVMIsASwitchInst(step->instruction) && i) {
            add_constant(line, bridge_switch_case_value(step->instruction, i));
            add(line, ": ");
        }
        add_label(line, step->edges[i].target, &step->edges[i]);
    }
}

static void add_address(Line *line, const Step *step)
{
    static const char *const JOINTS[] = {"address ", " + ", " + ", " * "};
    for (size_t i = 0; i < MIN(step->operand_count, COUNT_OF(JOINTS)); i++) {
        add(line, JOINTS[i]);
        add_operand(line, &step->operands[i]);
    }
}

static void add_operation(Line *line, const Step *step)
{
    LLVMValueRef instruction = step->instruction;
    size_t opcode = LLVMGetInstructionOpcode(instruction);
    add(line, opcode < COUNT_OF(OPCODES) && OPCODES[opcode] ? OPCODES[opcode] : "instruction");
    if (opcode == LLVMICmp || opcode == LLVMFCmp) {
        add(line, " ");
        add(line, opcode == LLVMICmp ? INTEGER_TESTS[LLVMGetICmpPredicate(instruction) - LLVMIntEQ]
                                     : REAL_TESTS[LLVMGetFCmpPredicate(instruction)]);
    } else if (opcode == LLVMLoad || opcode == LLVMStore || LLVMIsACastInst(instruction)) {
        add(line, " ");
        LLVMValueRef typed = opcode == LLVMStore ? LLVMGetOperand(instruction, 0) : instruction;
        add_printed(line, LLVMPrintTypeToString(LLVMTypeOf(typed)));
    }
}

static void add_instruction(Line *line, const Step *step)
{
    LLVMValueRef instruction = step->instruction;
    add_operation(line, step);
    if (is_call(instruction)) {
        add(line, " ");
        if (step->kind == STEP_SELF_CALL)
            add(line, "itself");
        else
            add_value(line, LLVMGetCalledValue(instruction));
        add(line, "(");
        add_operands(line, instruction, LLVMGetNumArgOperands(instruction));
        add(line, ")");
    } else {
        unsigned count =
            step->edge_count ? !is_jump(instruction) : (unsigned)LLVMGetNumOperands(instruction);
        add(line, count ? " " : "");
        add_operands(line, instruction, count);
    }
    if (LLVMIsAExtractValueInst(instruction) || LLVMIsAInsertValueInst(instruction))
        for (unsigned i = 0; i < LLVMGetNumIndices(instruction); i++)
            add(line, arena_format(line->arena, ", %u", LLVMGetIndices(instruction)[i]));
    add_edges(line, step);
}

StepNames step_names_create(Arena *arena, const Body *body, const uint32_t *values,
                            const uint32_t *labels)
{
    StepNames names = {.body = body, .values = values, .labels = labels};
    for (uint32_t i = 0; i < body->locals.count; i++)
        map_put(arena, &names.locals, map_key(body->locals.items[i].value), i);
    return names;
}

const char *step_text(Arena *arena, const StepNames *names, const Step *step)
{
    Line line = {.arena = arena, .names = names};
    if (step->kind == STEP_LABEL) {
        add_label(&line, (uint32_t)(step - names->body->steps.items), NULL);
        add(&line, step->instruction ? ": " : ":");
    }
    if (step->result != NO_INDEX) {
        add_local(&line, step->result);
        add(&line, " = ");
    }
    if (step->kind == STEP_LABEL)
        add(&line, step->instruction ? "landingpad" : "");
    else if (step->kind == STEP_ADDRESS)
        add_address(&line, step);
    else
        add_instruction(&line, step);
    VECTOR_PUSH(arena, &line.text, '\0');
    return line.text.items;
}
