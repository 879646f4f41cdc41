/* Calling a shared body in place of a member: from call sites, from thunks and from itself. */
#ifndef TAILOR_MERGE_CALLS_H
#define TAILOR_MERGE_CALLS_H

#include "merge/plan.h"

/* The way to `function` for one member. Without a plan, `function` has the member's signature. */
typedef struct {
    const Rules *rules;
    LLVMValueRef function;
    const Plan *plan;
    uint32_t member;
} Route;

typedef struct {
    const LLVMValueRef *arguments; /* the member's */
    bool keeps_identity;      /* within the shared body: pass on its identifier and constants */
    LLVMBasicBlockRef normal; /* with `unwind`, makes it an invoke */
    LLVMBasicBlockRef unwind;
} CallRequest;

/* Returns the call instruction. */
LLVMValueRef calls_build(LLVMBuilderRef builder, const Route *route, const CallRequest *request);
/* The member's result, of `type`, out of what the call returned; NULL if that is void. */
LLVMValueRef calls_result(LLVMBuilderRef builder, const Route *route, LLVMValueRef call,
                          LLVMTypeRef type);
/* Fills a function that has the member's signature and no blocks. */
void calls_build_thunk(const Route *route, LLVMValueRef thunk);
/* Replaces a direct call to the member. */
void calls_redirect(const Route *route, LLVMValueRef call);

#endif
