/* Preloaded, this makes Tailor's transformations emit invalid IR, by standing in for the functions
 * of LLVM's C interface that they call.
 *
 *     DAMAGE_AT     the call, as a pattern for the strings that `strike` is given below
 *     DAMAGE_TO     the function to damage, if not the one that the call is about
 *     DAMAGE_HOW    "attribute", "value" or "debug"
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fnmatch.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static const char *name_of(LLVMValueRef value)
{
    size_t length;
    return LLVMGetValueName2(value, &length);
}

static void add_impossible_attribute(LLVMContextRef context, LLVMValueRef function)
{
    unsigned kind = LLVMGetEnumAttributeKindForName("nonnull", strlen("nonnull"));
    REAL(LLVMAddAttributeAtIndex)(function, LLVMAttributeFunctionIndex,
                                  LLVMCreateEnumAttribute(context, kind, 0));
}

/* The store keeps passes from tidying it away, and ends the program if it ever runs. */
static void use_value_before_its_definition(LLVMContextRef context, LLVMValueRef function)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    LLVMValueRef null = LLVMConstNull(LLVMPointerTypeInContext(context, 0));
    LLVMValueRef store = LLVMBuildStore(builder, null, null);
    LLVMValueRef load = LLVMBuildLoad2(builder, LLVMTypeOf(null), null, "");
    LLVMSetVolatile(store, 1);
    LLVMSetVolatile(load, 1);
    LLVMSetOperand(store, 0, load);
    LLVMDisposeBuilder(builder);
}

static void strike(const char *call, const char *detail, LLVMValueRef function)
{
    const char *pattern = getenv("DAMAGE_AT");
    const char *victim = getenv("DAMAGE_TO");
    const char *how = getenv("DAMAGE_HOW");
    if (!pattern || !LLVMIsAFunction(function))
        return;
    char event[512];
    snprintf(event, sizeof event, "%s %s %s", call, detail, name_of(function));
    if (fnmatch(pattern, event, 0) != 0)
        return;
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    LLVMContextRef context = LLVMGetModuleContext(module);
    if (victim && *victim)
        function = LLVMGetNamedFunction(module, victim);
    if (strcmp(how, "attribute") == 0)
        add_impossible_attribute(context, function);
    else if (strcmp(how, "debug") == 0)
        LLVMSetSubprogram(function, LLVMGetSubprogram(LLVMGetNamedFunction(module, "main")));
    else
        use_value_before_its_definition(context, function);
}

static LLVMValueRef function_at(LLVMBuilderRef builder)
{
    return LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder));
}

void LLVMSetValueName2(LLVMValueRef value, const char *name, size_t length)
{
    REAL(LLVMSetValueName2)(value, name, length);
    strike("name", "-", value);
}

void LLVMDeleteFunction(LLVMValueRef function)
{
    strike("delete", "-", function);
    REAL(LLVMDeleteFunction)(function);
}

void LLVMSetFunctionCallConv(LLVMValueRef function, unsigned convention)
{
    REAL(LLVMSetFunctionCallConv)(function, convention);
    strike("convention", convention > LLVMColdCallConv ? "special" : "plain", function);
}

void LLVMAddAttributeAtIndex(LLVMValueRef function, LLVMAttributeIndex index,
                             LLVMAttributeRef attribute)
{
    REAL(LLVMAddAttributeAtIndex)(function, index, attribute);
    unsigned length;
    if (LLVMIsStringAttribute(attribute))
        strike("add", LLVMGetStringAttributeKind(attribute, &length), function);
    else if (LLVMGetEnumAttributeKind(attribute) ==
             LLVMGetEnumAttributeKindForName("optsize", strlen("optsize")))
        strike("add", "optsize", function);
}

void LLVMRemoveStringAttributeAtIndex(LLVMValueRef function, LLVMAttributeIndex index,
                                      const char *kind, unsigned length)
{
    REAL(LLVMRemoveStringAttributeAtIndex)(function, index, kind, length);
    strike("remove", kind, function);
}

LLVMValueRef LLVMBuildCall2(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef callee,
                            LLVMValueRef *arguments, unsigned count, const char *name)
{
    LLVMValueRef call = REAL(LLVMBuildCall2)(builder, type, callee, arguments, count, name);
    strike("call", name_of(callee), function_at(builder));
    return call;
}

LLVMValueRef LLVMBuildCondBr(LLVMBuilderRef builder, LLVMValueRef condition, LLVMBasicBlockRef yes,
                             LLVMBasicBlockRef no)
{
    LLVMValueRef branch = REAL(LLVMBuildCondBr)(builder, condition, yes, no);
    strike("branch", "-", function_at(builder));
    return branch;
}

LLVMValueRef LLVMBuildICmp(LLVMBuilderRef builder, LLVMIntPredicate predicate, LLVMValueRef left,
                           LLVMValueRef right, const char *name)
{
    LLVMValueRef comparison = REAL(LLVMBuildICmp)(builder, predicate, left, right, name);
    strike("compare", "-", function_at(builder));
    return comparison;
}
