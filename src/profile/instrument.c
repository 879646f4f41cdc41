/* Functions and sites are described before anything changes, because the final build will look for
 * them in the same untouched module. The description goes into the program, as the ProfiledModule
 * of runtime/layout.h, and a constructor hands it to the runtime.
 */
#include "profile/instrument.h"

#include "pipeline/global_list.h"
#include "pipeline/placed.h"
#include "profile/counters.h"
#include "profile/identity.h"
#include "profile/manifest.h"
#include "profile/probes.h"
#include "runtime/layout.h"
#include "llvm/attributes.h"
#include "llvm/ir.h"
#include "llvm/passes.h"
#include "llvm/source_path.h"

#include <assert.h>
#include <llvm-c/DebugInfo.h>

#define DESCRIPTOR_NAME "tailor.module"
#define CONSTRUCTORS "llvm.global_ctors"

typedef struct {
    Arena arena;
    LLVMModuleRef module;
    LLVMContextRef context;
    LLVMTargetDataRef layout;
    Manifest manifest;
    /* In the manifest's order. */
    ValueList functions;
    ValueList targets;
    SiteList sites;
} Instrumenter;

static const char *describe_instruction(Arena *arena, LLVMValueRef instruction, uint32_t ordinal)
{
    const char *what = "value";
    if (LLVMIsALoadInst(instruction)) {
        LLVMValueRef address = LLVMGetOperand(instruction, 0);
        LLVMValueRef global = LLVMIsConstant(address) ? bridge_underlying_global(address) : NULL;
        if (global)
            return arena_format(arena, "%sglobal %s", global == address ? "" : "field of ",
                                name_of(global));
        what = "load";
    } else if (is_call(instruction)) {
        what = "call result";
    }
    unsigned line = LLVMGetDebugLocLine(instruction);
    if (!line)
        return arena_format(arena, "%s at instruction %u", what, ordinal);
    return arena_format(arena, "%s at %u:%u", what, line, LLVMGetDebugLocColumn(instruction));
}

static const char *describe_operand(Arena *arena, const Site *site, const SiteOperand *operand)
{
    if (operand->origin == ORIGIN_INSTRUCTION)
        return describe_instruction(arena, operand->value, operand->index);
    if (operand->origin == ORIGIN_PARAMETER)
        return arena_format(arena, "parameter %u", operand->index + 1);
    if (operand->index >= LLVMGetNumArgOperands(site->anchor))
        return "callee";
    return arena_format(arena, "argument %u", operand->index + 1);
}

static ProfileSite describe_site(Instrumenter *instrumenter, const Site *site)
{
    Arena *arena = &instrumenter->arena;
    ProfileSite record = {
        .kind = site->kind,
        .anchor = site->ordinal,
        .line = LLVMGetDebugLocLine(site->anchor),
        .column = LLVMGetDebugLocColumn(site->anchor),
    };
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(site->anchor);
    if (location)
        record.file = source_path_of_scope(arena, LLVMDILocationGetScope(location));
    if (site->kind == SITE_CALL)
        record.callee = name_of(LLVMGetCalledValue(site->anchor));
    for (size_t i = 0; i < site->operands.count; i++) {
        const SiteOperand *operand = &site->operands.items[i];
        VECTOR_PUSH(arena, &record.operands,
                    (ProfileOperand){
                        .origin = operand->origin,
                        .index = operand->index,
                        .kind = operand->kind,
                        .width_bits = (uint32_t)LLVMSizeOfTypeInBits(instrumenter->layout,
                                                                     LLVMTypeOf(operand->value)),
                        .description = describe_operand(arena, site, operand),
                    });
    }
    return record;
}

static bool is_address_taken(LLVMValueRef function)
{
    FOR_EACH_USE (use, function)
        if (!bridge_is_callee(use))
            return true;
    return false;
}

static void describe_module(Instrumenter *instrumenter)
{
    Arena *arena = &instrumenter->arena;
    Manifest *manifest = &instrumenter->manifest;
    FoldingParameters folding = sites_find_folding_parameters(arena, instrumenter->module);
    FOR_EACH_FUNCTION (function, instrumenter->module) {
        if (!LLVMGetIntrinsicID(function) && is_address_taken(function)) {
            VECTOR_PUSH(arena, &instrumenter->targets, function);
            VECTOR_PUSH(arena, &manifest->targets, identity_symbol(arena, function));
        }
        if (LLVMIsDeclaration(function))
            continue;
        if (placed_is_function(function)) {
            attribute_set(function, "noprofile", true);
            continue;
        }
        ProfileFunction record = {0};
        identity_describe(arena, function, &record);
        SiteList sites = sites_find(arena, &folding, function, manifest->is_census);
        for (size_t i = 0; i < sites.count; i++) {
            VECTOR_PUSH(arena, &record.sites, describe_site(instrumenter, &sites.items[i]));
            VECTOR_PUSH(arena, &instrumenter->sites, sites.items[i]);
        }
        VECTOR_PUSH(arena, &instrumenter->functions, function);
        VECTOR_PUSH(arena, &manifest->functions, record);
    }
}

static bool may_call_instrumented(LLVMValueRef instruction)
{
    if (!is_call(instruction))
        return false;
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    return LLVMIsAFunction(callee) ? !LLVMIsDeclaration(callee) : !LLVMIsAInlineAsm(callee);
}

/* The function now writes to memory, whatever it or its calls promised. */
static void withdraw_promises(LLVMValueRef function)
{
    static const char *const PROMISES[] = {"memory", "speculatable"};
    for (size_t i = 0; i < COUNT_OF(PROMISES); i++) {
        unsigned kind = LLVMGetEnumAttributeKindForName(PROMISES[i], strlen(PROMISES[i]));
        LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, kind);
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_INSTRUCTION (instruction, block)
                if (may_call_instrumented(instruction))
                    LLVMRemoveCallSiteEnumAttribute(instruction, LLVMAttributeFunctionIndex, kind);
    }
}

static LLVMValueRef add_data(Instrumenter *instrumenter, const char *name, LLVMValueRef contents)
{
    LLVMValueRef global = LLVMAddGlobal(instrumenter->module, LLVMTypeOf(contents), name);
    LLVMSetInitializer(global, contents);
    LLVMSetLinkage(global, LLVMInternalLinkage);
    LLVMSetGlobalConstant(global, true);
    return global;
}

static LLVMValueRef add_text(Instrumenter *instrumenter, const char *name, const char *text)
{
    return add_data(instrumenter, name,
                    LLVMConstStringInContext2(instrumenter->context, text, strlen(text), false));
}

static LLVMValueRef add_counter_counts(Instrumenter *instrumenter)
{
    LLVMTypeRef type = LLVMInt32TypeInContext(instrumenter->context);
    size_t count = instrumenter->functions.count;
    LLVMValueRef *counts = ARENA_NEW(&instrumenter->arena, LLVMValueRef, count);
    for (size_t i = 0; i < count; i++)
        counts[i] = LLVMConstInt(type, instrumenter->manifest.functions.items[i].counts.count, 0);
    return add_data(instrumenter, "tailor.counter_counts", LLVMConstArray2(type, counts, count));
}

static char class_of(ValueKind kind)
{
    if (kind == VALUE_FUNCTION)
        return OPERAND_FUNCTION;
    return kind == VALUE_POINTER ? OPERAND_POINTER : OPERAND_BITS;
}

static LLVMValueRef add_shapes(Instrumenter *instrumenter)
{
    VECTOR(char) shapes = {0};
    for (size_t i = 0; i < instrumenter->sites.count; i++) {
        const Site *site = &instrumenter->sites.items[i];
        VECTOR_PUSH(&instrumenter->arena, &shapes, (char)site->operands.count);
        for (size_t j = 0; j < site->operands.count; j++)
            VECTOR_PUSH(&instrumenter->arena, &shapes, class_of(site->operands.items[j].kind));
    }
    return add_data(
        instrumenter, "tailor.shapes",
        LLVMConstStringInContext2(instrumenter->context, shapes.items, shapes.count, false));
}

static LLVMValueRef add_descriptor(Instrumenter *instrumenter, const char *folder,
                                   LLVMValueRef counters, LLVMValueRef states)
{
    LLVMTypeRef pointer = LLVMPointerTypeInContext(instrumenter->context, 0);
    LLVMTypeRef size = LLVMIntPtrTypeInContext(instrumenter->context, instrumenter->layout);
    const char *manifest = manifest_write(&instrumenter->arena, &instrumenter->manifest);
    ValueList targets = instrumenter->targets;
    /* Made one by one: the order in which initializers are evaluated is not defined. */
    LLVMValueRef folder_text = add_text(instrumenter, "tailor.folder", folder);
    LLVMValueRef manifest_text = add_text(instrumenter, "tailor.manifest", manifest);
    LLVMValueRef counter_counts = add_counter_counts(instrumenter);
    LLVMValueRef shapes = add_shapes(instrumenter);
    LLVMValueRef addresses = add_data(instrumenter, "tailor.targets",
                                      LLVMConstArray2(pointer, targets.items, targets.count));
    LLVMValueRef fields[] = {
        LLVMConstNull(pointer),
        folder_text,
        manifest_text,
        LLVMConstInt(size, strlen(manifest), false),
        counters,
        counter_counts,
        LLVMConstInt(size, instrumenter->functions.count, false),
        states,
        shapes,
        LLVMConstInt(size, instrumenter->sites.count, false),
        addresses,
        LLVMConstInt(size, targets.count, false),
    };
    static_assert(COUNT_OF(fields) * sizeof(void *) == sizeof(ProfiledModule), "one for each");
    LLVMValueRef descriptor =
        add_data(instrumenter, DESCRIPTOR_NAME,
                 LLVMConstStructInContext(instrumenter->context, fields, COUNT_OF(fields), false));
    LLVMSetGlobalConstant(descriptor, false);
    return descriptor;
}

/* Some targets choose their calling convention by a function's features. */
static void adopt_target(LLVMValueRef function, ValueList models)
{
    static const char *const KEYS[] = {"target-cpu", "target-features",
                                       "branch-target-enforcement"};
    for (size_t i = 0; models.count && i < COUNT_OF(KEYS); i++) {
        LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(
            models.items[0], LLVMAttributeFunctionIndex, KEYS[i], (unsigned)strlen(KEYS[i]));
        if (attribute)
            LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute);
    }
}

/* It runs before the program's own constructors, which may change folder or fork. */
static void add_constructor(Instrumenter *instrumenter, LLVMValueRef descriptor)
{
    LLVMModuleRef module = instrumenter->module;
    LLVMContextRef context = instrumenter->context;
    LLVMTypeRef nothing = LLVMVoidTypeInContext(context);
    LLVMTypeRef pointer = LLVMTypeOf(descriptor);
    LLVMTypeRef type = LLVMFunctionType(nothing, &pointer, 1, false);
    LLVMValueRef callee = LLVMGetNamedFunction(module, PROFILE_RUNTIME_SYMBOL);
    if (!callee)
        callee = LLVMAddFunction(module, PROFILE_RUNTIME_SYMBOL, type);
    LLVMSetVisibility(callee, LLVMHiddenVisibility);

    LLVMValueRef constructor =
        LLVMAddFunction(module, "tailor.register", LLVMFunctionType(nothing, NULL, 0, false));
    LLVMSetLinkage(constructor, LLVMInternalLinkage);
    adopt_target(constructor, instrumenter->functions);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, constructor, ""));
    LLVMBuildCall2(builder, type, callee, &descriptor, 1, "");
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);

    LLVMValueRef entry[] = {LLVMConstNull(LLVMInt32TypeInContext(context)), constructor,
                            LLVMConstNull(pointer)};
    GlobalList constructors = global_list_read(&instrumenter->arena, module, CONSTRUCTORS);
    VECTOR_PUSH(&instrumenter->arena, &constructors,
                LLVMConstStructInContext(context, entry, COUNT_OF(entry), false));
    global_list_write(module, CONSTRUCTORS, constructors);
    LLVMSetSection(LLVMGetNamedGlobal(module, CONSTRUCTORS), "");
}

static bool instrument(Instrumenter *instrumenter, LLVMTargetMachineRef machine, const char *folder)
{
    LLVMModuleRef module = instrumenter->module;
    describe_module(instrumenter);
    /* Probes come first, because placing counters may replace a phi that a site watches. */
    LLVMValueRef states = probes_insert(module, instrumenter->sites);
    LLVMValueRef counters =
        counters_insert(&instrumenter->arena, module, machine, instrumenter->functions,
                        instrumenter->manifest.functions.items, PROBE_PREFIX);
    if (!counters)
        return false;
    for (size_t i = 0; i < instrumenter->functions.count; i++)
        withdraw_promises(instrumenter->functions.items[i]);
    probes_define(module, instrumenter->manifest.is_census);
    add_constructor(instrumenter, add_descriptor(instrumenter, folder, counters, states));
    if (!bridge_run_module_passes(module, machine, "always-inline", (BridgeTuning){0}))
        return false;
    FOR_EACH_FUNCTION (function, module)
        if (probes_include(function))
            adopt_target(function, instrumenter->functions);
    return true;
}

bool instrument_module(LLVMModuleRef module, LLVMTargetMachineRef machine,
                       const char *profile_folder, bool census, Error *error)
{
    if (LLVMGetNamedGlobal(module, DESCRIPTOR_NAME))
        return error_set(error, "the input is instrumented already; start from the original");
    Instrumenter instrumenter = {
        .module = module,
        .context = LLVMGetModuleContext(module),
        .layout = LLVMGetModuleDataLayout(module),
        .manifest.is_census = census,
    };
    bool ok = instrument(&instrumenter, machine, profile_folder ? profile_folder : "");
    arena_release(&instrumenter.arena);
    return ok || error_set(error, "this LLVM lacks the passes that instrument a program");
}
