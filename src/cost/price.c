#include "cost/price.h"

#include "cost/essential.h"
#include "cost/library.h"
#include "llvm/facts.h"
#include "llvm/prices.h"

/* Machine instructions for one of LLVM's. A fraction is an instruction that the code generator
 * often folds into another or leaves out. Weighted by real profiles, the sums come within 30% of
 * callgrind's counts for the `fit` programs of bench/cost.py on x86-64. */
static const double PHI = 0.3;
static const double JUMP = 0.3;
static const double LOAD = 0.8;
static const double SLOT_LOAD = 0.7;
static const double ARITHMETIC = 1.1;
static const double COMPARISON = 0.9;
static const double EXTENSION = 0.5;
static const double INDEXING = 0.5;
static const double SELECT = 1.5;
static const double DIVISION = 4;
static const double JUMP_TABLE = 6;
static const double CALL = 1.5;
static const double ARGUMENT = 0.8;
static const double REGISTER_ARGUMENTS = 6;
static const double STACK_ARGUMENT = 2; /* on top of ARGUMENT */
static const double FRAME = 2;
/* The pushes and pops of a large function, and the size of one that needs half of them. */
static const double SAVED_REGISTERS = 8;
static const double SAVING_SIZE = 40;
static const double LEAF_SAVING_SIZE = 160;

typedef struct {
    const Program *program;
    Values *values;
    const Amount *parameters;
    BridgePrices *target; /* made when first needed */
    bool makes_calls;
} Pricer;

static BridgePriceKind bridge_kind(PriceKind kind)
{
    switch (kind) {
    case PRICE_LATENCY:
        return BRIDGE_PRICE_LATENCY;
    case PRICE_THROUGHPUT:
        return BRIDGE_PRICE_THROUGHPUT;
    default:
        return BRIDGE_PRICE_CODE_SIZE;
    }
}

double *price_by_target(const Program *program, const Routine *routine)
{
    const Body *body = &routine->body;
    BridgePrices *model = bridge_prices_create(program->machine, body->function);
    double *prices = ARENA_NEW(program->arena, double, body->graph.nodes.count);
    for (uint32_t node = 0; node < body->graph.nodes.count; node++)
        FOR_EACH_INSTRUCTION (instruction, body->blocks[node])
            prices[node] += bridge_price(model, instruction, bridge_kind(program->settings->price));
    bridge_prices_destroy(model);
    return prices;
}

static double ask_target(Pricer *pricer, LLVMValueRef instruction, BridgePriceKind kind)
{
    if (!pricer->target)
        pricer->target = bridge_prices_create(pricer->program->machine, function_of(instruction));
    return bridge_price(pricer->target, instruction, kind);
}

/* What runs outside the module because of the call. */
static double outside_price(Pricer *pricer, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (!LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee))
        return 0;
    return library_price(pricer->program->settings, pricer->values, pricer->parameters, call);
}

static double call_price(Pricer *pricer, LLVMValueRef call)
{
    if (intrinsic_name(call)) {
        if (bridge_is_annotation(call) || LLVMIsAMemIntrinsic(call))
            return 0;
        return ask_target(pricer, call, BRIDGE_PRICE_THROUGHPUT);
    }
    pricer->makes_calls = true;
    double count = LLVMGetNumArgOperands(call);
    return CALL + ARGUMENT * count + STACK_ARGUMENT * MAX(count - REGISTER_ARGUMENTS, 0);
}

static double address_price(LLVMValueRef address)
{
    double price = 0;
    for (int i = 1; i < LLVMGetNumOperands(address); i++)
        price += LLVMIsAConstantInt(LLVMGetOperand(address, (unsigned)i)) ? 0 : INDEXING;
    return price;
}

static double scalar_price(LLVMValueRef instruction, LLVMOpcode opcode)
{
    switch (opcode) {
    case LLVMAlloca:
    case LLVMFreeze:
    case LLVMTrunc:
    case LLVMBitCast:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMExtractValue:
    case LLVMInsertValue:
    case LLVMUnreachable:
        return 0;
    case LLVMPHI:
        return LLVMCountIncoming(instruction) > 1 ? PHI : 0;
    case LLVMZExt:
    case LLVMSExt:
        return LLVMIsALoadInst(LLVMGetOperand(instruction, 0)) ? 1 - LOAD : EXTENSION;
    case LLVMGetElementPtr:
        return address_price(instruction);
    case LLVMLoad:
        return LLVMIsAAllocaInst(LLVMGetOperand(instruction, 0)) ? SLOT_LOAD : LOAD;
    case LLVMStore:
        return 1;
    case LLVMICmp:
        return COMPARISON;
    case LLVMSelect:
        return SELECT;
    case LLVMBr:
        return LLVMIsConditional(instruction) ? 1 : JUMP;
    case LLVMSwitch:
        return MIN(1 + LLVMGetNumSuccessors(instruction), JUMP_TABLE);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
    case LLVMFDiv:
        return DIVISION;
    default:
        return ARITHMETIC;
    }
}

/* Without what it runs outside the module. */
static double own_price(Pricer *pricer, LLVMValueRef instruction, LLVMOpcode opcode)
{
    PriceKind kind = pricer->program->settings->price;
    if (kind != PRICE_DEFAULT)
        return ask_target(pricer, instruction, bridge_kind(kind));
    if (opcode == LLVMCall || opcode == LLVMInvoke)
        return call_price(pricer, instruction);
    /* How many instructions a vector operation takes is the target's to say. */
    bool reads_vector = (opcode == LLVMStore || opcode == LLVMExtractElement) &&
                        is_vector(LLVMGetOperand(instruction, 0));
    if (reads_vector || is_vector(instruction))
        return ask_target(pricer, instruction, BRIDGE_PRICE_THROUGHPUT);
    return scalar_price(instruction, opcode);
}

static void price_block(Pricer *pricer, Routine *routine, uint32_t node)
{
    FOR_EACH_INSTRUCTION (instruction, routine->body.blocks[node]) {
        LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
        double outside = 0;
        if (opcode == LLVMCall || opcode == LLVMInvoke) {
            outside = outside_price(pricer, instruction);
            routine->is_cold[node] |= bridge_call_is_cold(instruction);
        }
        routine->prices[node] += outside + own_price(pricer, instruction, opcode);
        routine->essentials[node] += essential_operations(instruction, opcode, outside);
    }
}

/* What the code generator adds that no instruction of the IR stands for. */
static void add_overheads(Routine *routine, bool makes_calls)
{
    const Graph *graph = &routine->body.graph;
    double size = 0;
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        size += routine->prices[node];
    double saving = size / (size + (makes_calls ? SAVING_SIZE : LEAF_SAVING_SIZE));
    routine->prices[0] += FRAME * makes_calls + SAVED_REGISTERS * saving;
    /* Most jumps vanish when blocks are laid out, but not one that closes a loop. */
    for (size_t i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        if (edge->is_back && graph->nodes.items[edge->from].edge_count == 1)
            routine->prices[edge->from] += 1 - JUMP;
    }
}

void price_in_instructions(const Program *program, Routine *routine, Values *values,
                           const Amount *parameters)
{
    size_t count = routine->body.graph.nodes.count;
    routine->prices = ARENA_NEW(program->arena, double, count);
    routine->essentials = ARENA_NEW(program->arena, double, count);
    routine->is_cold = ARENA_NEW(program->arena, bool, count);
    Pricer pricer = {.program = program, .values = values, .parameters = parameters};
    for (uint32_t node = 0; node < count; node++)
        price_block(&pricer, routine, node);
    bridge_prices_destroy(pricer.target);
    if (program->settings->price == PRICE_DEFAULT)
        add_overheads(routine, pricer.makes_calls);
}
