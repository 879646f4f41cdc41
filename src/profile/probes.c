/* There is one probe for each number of operands:
 *
 *     if (site->countdown != 0) site->countdown--; else tailor_profile_sample(site, count, ...);
 */
#include "profile/probes.h"

#include "runtime/layout.h"
#include "llvm/attributes.h"
#include "llvm/flow.h"

#include <assert.h>
#include <llvm-c/DebugInfo.h>
#include <stdio.h>

enum {
    PROBE_NAME_BYTES = sizeof PROBE_PREFIX + 10,
    /* LLVM's encoding of memory(argmem: readwrite, inaccessiblemem: readwrite). */
    TOUCHES_ONLY_ITS_SITE = 0xf,
    /* Most executions of a site that matters are passed over. */
    SKIPS_PER_SAMPLE = 1000,
    /* A function with more calls its probes. Inlined, they take LLVM quadratic time: it scans the
     * function anew after each countdown, and all dominators at each use of a frozen value. */
    MOST_INLINED_IN_A_FUNCTION = 256,
};

/* The promises let the optimizer treat the program's own memory as it would without the call. */
static LLVMValueRef declare(LLVMModuleRef module, const char *name, LLVMTypeRef type)
{
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    if (function)
        return function;
    function = LLVMAddFunction(module, name, type);
    attribute_set(function, "nounwind", true);
    attribute_set(function, "willreturn", true);
    attribute_add(
        function, -1,
        attribute_create_number(LLVMGetModuleContext(module), "memory", TOUCHES_ONLY_ITS_SITE));
    return function;
}

static LLVMValueRef declare_probe(LLVMModuleRef module, unsigned operand_count)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef parameters[1 + MAX_OPERANDS] = {LLVMPointerTypeInContext(context, 0)};
    for (unsigned i = 0; i < operand_count; i++)
        parameters[1 + i] = LLVMInt64TypeInContext(context);
    char name[PROBE_NAME_BYTES];
    snprintf(name, sizeof name, PROBE_PREFIX "%u", operand_count);
    return declare(
        module, name,
        LLVMFunctionType(LLVMVoidTypeInContext(context), parameters, 1 + operand_count, false));
}

static LLVMValueRef build_bits(LLVMBuilderRef builder, LLVMValueRef value)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(value));
    LLVMTypeRef word = LLVMInt64TypeInContext(context);
    LLVMValueRef bits = value;
    switch (type_kind_of(value)) {
    case LLVMPointerTypeKind:
        return LLVMBuildPtrToInt(builder, bits, word, "");
    case LLVMFloatTypeKind:
        bits = LLVMBuildBitCast(builder, bits, LLVMInt32TypeInContext(context), "");
        break;
    default:
        break;
    }
    return LLVMBuildZExtOrBitCast(builder, bits, word, "");
}

static LLVMValueRef insert_probe(LLVMBuilderRef builder, LLVMModuleRef module, const Site *site,
                                 LLVMValueRef state)
{
    unsigned count = (unsigned)site->operands.count;
    static_assert((int)MAX_SITE_OPERANDS <= (int)MAX_OPERANDS, "the runtime takes any site");
    LLVMPositionBuilderBefore(
        builder, site->kind == SITE_LOAD ? LLVMGetNextInstruction(site->anchor) : site->anchor);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(site->anchor));
    LLVMValueRef arguments[1 + MAX_OPERANDS] = {state};
    for (unsigned i = 0; i < count; i++)
        arguments[1 + i] = build_bits(builder, site->operands.items[i].value);
    LLVMValueRef probe = declare_probe(module, count);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(probe), probe, arguments, 1 + count, "");
}

/* The index past the sites that share a function with the first. */
static size_t end_of_function(SiteList sites, size_t first)
{
    size_t end = first;
    while (end < sites.count &&
           function_of(sites.items[end].anchor) == function_of(sites.items[first].anchor))
        end++;
    return end;
}

LLVMValueRef probes_insert(LLVMModuleRef module, SiteList sites)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef byte = LLVMInt8TypeInContext(context);
    uint64_t total_bytes = 0;
    for (size_t i = 0; i < sites.count; i++)
        total_bytes += site_state_bytes(sites.items[i].operands.count);
    LLVMTypeRef type = LLVMArrayType2(byte, total_bytes);
    LLVMValueRef states = LLVMAddGlobal(module, type, "tailor.sites");
    LLVMSetInitializer(states, LLVMConstNull(type));
    LLVMSetLinkage(states, LLVMInternalLinkage);
    LLVMSetAlignment(states, sizeof(uint64_t));

    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    uint64_t offset_bytes = 0;
    size_t first = 0;
    size_t end = 0;
    for (size_t i = 0; i < sites.count; i++) {
        LLVMValueRef offset = LLVMConstInt(LLVMInt64TypeInContext(context), offset_bytes, false);
        LLVMValueRef call = insert_probe(builder, module, &sites.items[i],
                                         LLVMConstInBoundsGEP2(byte, states, &offset, 1));
        if (i == end) {
            first = i;
            end = end_of_function(sites, first);
        }
        if (end - first > MOST_INLINED_IN_A_FUNCTION)
            attribute_set(call, "noinline", true);
        offset_bytes += site_state_bytes(sites.items[i].operands.count);
    }
    LLVMDisposeBuilder(builder);
    return states;
}

/* Leaves the builder in the block that runs when the countdown is over. */
static void build_countdown(LLVMBuilderRef builder, LLVMValueRef probe)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(probe));
    LLVMTypeRef type = LLVMInt32TypeInContext(context);
    LLVMBasicBlockRef skip = LLVMAppendBasicBlockInContext(context, probe, "skip");
    LLVMBasicBlockRef sample = LLVMAppendBasicBlockInContext(context, probe, "sample");
    LLVMValueRef site = LLVMGetParam(probe, 0);
    LLVMValueRef countdown = LLVMBuildLoad2(builder, type, site, "countdown");
    LLVMValueRef branch =
        LLVMBuildCondBr(builder, LLVMBuildIsNotNull(builder, countdown, ""), skip, sample);
    bridge_set_branch_weights(branch, SKIPS_PER_SAMPLE, 1);

    LLVMPositionBuilderAtEnd(builder, skip);
    LLVMBuildStore(builder, LLVMBuildSub(builder, countdown, LLVMConstInt(type, 1, false), ""),
                   site);
    LLVMBuildRetVoid(builder);
    LLVMPositionBuilderAtEnd(builder, sample);
}

static void define_probe(LLVMModuleRef module, LLVMValueRef probe, bool census)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMSetLinkage(probe, LLVMInternalLinkage);
    attribute_set(probe, "alwaysinline", true);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, probe, ""));
    if (!census)
        build_countdown(builder, probe);

    unsigned count = LLVMCountParams(probe) - 1;
    LLVMTypeRef fixed[] = {LLVMPointerTypeInContext(context, 0), LLVMInt32TypeInContext(context)};
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), fixed, 2, true);
    LLVMValueRef entry =
        declare(module, census ? "tailor_profile_record" : "tailor_profile_sample", type);
    LLVMSetVisibility(entry, LLVMHiddenVisibility);
    LLVMValueRef arguments[2 + MAX_OPERANDS] = {LLVMGetParam(probe, 0),
                                                LLVMConstInt(fixed[1], count, false)};
    for (unsigned i = 0; i < count; i++)
        arguments[2 + i] = LLVMBuildFreeze(builder, LLVMGetParam(probe, 1 + i), "");
    LLVMBuildCall2(builder, type, entry, arguments, 2 + count, "");
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
}

bool probes_include(LLVMValueRef function)
{
    return strncmp(name_of(function), PROBE_PREFIX, strlen(PROBE_PREFIX)) == 0;
}

void probes_define(LLVMModuleRef module, bool census)
{
    FOR_EACH_FUNCTION (function, module)
        if (probes_include(function))
            define_probe(module, function, census);
}
