#include "cost/price.h"

#include "cost/library.h"
#include "llvm/facts.h"
#include "llvm/prices.h"

static const double PHI = 0.3;
static const double JUMP = 0.3;
static const double BACK_JUMP = 1;
static const double LOAD = 0.8;
static const double SLOT_ACCESS = 0.8;
static const double STORE = 1;
static const double ARITHMETIC = 1.1;
static const double COMPARISON = 0.9;
static const double EXTENSION = 0.5;
static const double INDEXING = 0.5;
static const double SELECT = 1.5;
static const double DIVISION = 4;
static const double JUMP_TABLE = 6;
static const double CALL = 1.5;
static const double ARGUMENT = 0.8;
static const double FRAME = 2;
static const double SAVED_REGISTERS = 8;
static const double SAVING_SIZE = 40;

typedef struct {
    const Program *program;
    Values *values;
    const Amount *parameters;
    BridgePrices *target; /* made when first needed */
    bool makes_calls;
    bool is_cold; /* the present block */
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

static bool is_vector(LLVMValueRef value)
{
    LLVMTypeKind kind = type_kind_of(value);
    return kind == LLVMVectorTypeKind || kind == LLVMScalableVectorTypeKind;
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
    return CALL + ARGUMENT * LLVMGetNumArgOperands(call);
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
        return LLVMIsAAllocaInst(LLVMGetOperand(instruction, 0)) ? SLOT_ACCESS : LOAD;
    case LLVMStore:
        return STORE;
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

static const double W_COMPARE = 1;
static const double W_ACCESS = 1;
static const double W_OUTSIDE = 0.125;
static double lanes_of(LLVMValueRef value)
{
    return is_vector(value) ? LLVMGetVectorSize(LLVMTypeOf(value)) : 1;
}

static double instruction_work(Pricer *pricer, LLVMValueRef instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    switch (opcode) {
    case LLVMCall:
    case LLVMInvoke:
        return W_OUTSIDE * outside_price(pricer, instruction) +
               (intrinsic_name(instruction) && !bridge_is_annotation(instruction)
                    ? 2 * lanes_of(instruction)
                    : 0);
    case LLVMLoad:
    case LLVMStore: {
        LLVMValueRef address = LLVMGetOperand(instruction, opcode == LLVMStore);
        if (LLVMIsAAllocaInst(address) || LLVMIsAArgument(address))
            return 0;
        return W_ACCESS *
               lanes_of(opcode == LLVMStore ? LLVMGetOperand(instruction, 0) : instruction);
    }
    case LLVMICmp:
    case LLVMFCmp:
        return W_COMPARE * lanes_of(instruction);
    case LLVMSwitch:
        return 2 * W_COMPARE;
    default:
        return LLVMIsABinaryOperator(instruction) ? lanes_of(instruction) : 0;
    }
}

static double instruction_price(Pricer *pricer, LLVMValueRef instruction)
{
    PriceKind kind = pricer->program->settings->price;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    bool calls = opcode == LLVMCall || opcode == LLVMInvoke;
    double outside = calls ? outside_price(pricer, instruction) : 0;
    pricer->is_cold |= calls && bridge_call_is_cold(instruction);
    if (kind != PRICE_DEFAULT)
        return outside + ask_target(pricer, instruction, bridge_kind(kind));
    if (calls)
        return outside + call_price(pricer, instruction);
    /* How many instructions a vector operation takes is the target's to say. */
    bool reads_vector = (opcode == LLVMStore || opcode == LLVMExtractElement) &&
                        is_vector(LLVMGetOperand(instruction, 0));
    if (reads_vector || is_vector(instruction))
        return ask_target(pricer, instruction, BRIDGE_PRICE_THROUGHPUT);
    return scalar_price(instruction, opcode);
}

void price_in_instructions(const Program *program, Routine *routine, Values *values,
                           const Amount *parameters)
{
    const Graph *graph = &routine->body.graph;
    Pricer pricer = {.program = program, .values = values, .parameters = parameters};
    routine->prices = ARENA_NEW(program->arena, double, graph->nodes.count);
    routine->work = ARENA_NEW(program->arena, double, graph->nodes.count);
    routine->is_cold = ARENA_NEW(program->arena, bool, graph->nodes.count);
    double size = 0;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        pricer.is_cold = false;
        FOR_EACH_INSTRUCTION (instruction, routine->body.blocks[node]) {
            routine->prices[node] += instruction_price(&pricer, instruction);
            routine->work[node] += instruction_work(&pricer, instruction);
        }
        routine->is_cold[node] = pricer.is_cold;
        size += routine->prices[node];
    }
    bridge_prices_destroy(pricer.target);
    if (program->settings->price != PRICE_DEFAULT)
        return;
    /* Most jumps vanish when blocks are laid out, but not one that closes a loop tested at its top.
     */
    for (size_t i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        if (edge->is_back && graph->nodes.items[edge->from].edge_count == 1)
            routine->prices[edge->from] += BACK_JUMP - JUMP;
    }
    /* A function saves more registers the larger it is, and sooner if it makes calls. */
    double saving_size = pricer.makes_calls ? SAVING_SIZE : 4 * SAVING_SIZE;
    routine->prices[0] +=
        FRAME * pricer.makes_calls + SAVED_REGISTERS * size / (size + saving_size);
}
