/* Shorthand for walking and classifying IR through LLVM-C. */
#ifndef TAILOR_LLVM_WALK_H
#define TAILOR_LLVM_WALK_H

#include "support/arena.h"

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <string.h>

/* The loop body must not erase the current element. */
#define FOR_EACH_FUNCTION(name, module)                                                            \
    for (LLVMValueRef name = LLVMGetFirstFunction(module); name; (name) = LLVMGetNextFunction(name))
#define FOR_EACH_BLOCK(name, function)                                                             \
    for (LLVMBasicBlockRef name = LLVMGetFirstBasicBlock(function); name;                          \
         (name) = LLVMGetNextBasicBlock(name))
#define FOR_EACH_INSTRUCTION(name, block)                                                          \
    for (LLVMValueRef name = LLVMGetFirstInstruction(block); name;                                 \
         (name) = LLVMGetNextInstruction(name))
#define FOR_EACH_USE(name, value)                                                                  \
    for (LLVMUseRef name = LLVMGetFirstUse(value); name; (name) = LLVMGetNextUse(name))

typedef VECTOR(LLVMValueRef) ValueList;

static inline bool is_call(LLVMValueRef value)
{
    return LLVMIsACallInst(value) || LLVMIsAInvokeInst(value);
}

static inline bool is_jump(LLVMValueRef instruction)
{
    return LLVMIsABranchInst(instruction) && !LLVMIsConditional(instruction);
}

static inline bool has_local_linkage(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

static inline LLVMTypeKind type_kind_of(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value));
}

static inline bool is_vector(LLVMValueRef value)
{
    LLVMTypeKind kind = type_kind_of(value);
    return kind == LLVMVectorTypeKind || kind == LLVMScalableVectorTypeKind;
}

static inline LLVMValueRef function_of(LLVMValueRef instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

/* Whether the code may go into a shared library. */
static inline bool is_for_library(LLVMModuleRef module)
{
    return LLVMGetModuleFlag(module, "PIC Level", strlen("PIC Level")) &&
           !LLVMGetModuleFlag(module, "PIE Level", strlen("PIE Level"));
}

static inline bool is_for_x86_64(LLVMModuleRef module)
{
    return strncmp(LLVMGetTarget(module), "x86_64", strlen("x86_64")) == 0;
}

static inline bool is_for_wasm(LLVMModuleRef module)
{
    return strncmp(LLVMGetTarget(module), "wasm", strlen("wasm")) == 0;
}

/* Empty for a value without a name. */
static inline const char *name_of(LLVMValueRef value)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

/* The name of the intrinsic that `instruction` calls, or NULL if it calls none. */
static inline const char *intrinsic_name(LLVMValueRef instruction)
{
    if (!is_call(instruction))
        return NULL;
    LLVMValueRef callee = LLVMGetCalledValue(instruction);
    if (!LLVMIsAFunction(callee) || strncmp(name_of(callee), "llvm.", strlen("llvm.")) != 0)
        return NULL;
    return name_of(callee);
}

#endif
