#include "merge/calls.h"

#include "merge/locations.h"
#include "merge/signature.h"
#include "llvm/ir.h"

#include <llvm-c/DebugInfo.h>

static void fill_own_constants(const Route *route, LLVMValueRef *arguments)
{
    const Plan *plan = route->plan;
    if (plan->has_identifier)
        arguments[plan->parameters.count] =
            LLVMConstInt(signature_identifier_type(plan), route->member, false);
    for (size_t i = 0; i < plan->columns.count; i++) {
        const Column *column = &plan->columns.items[i];
        if (column->delivery == DELIVER_ARGUMENT && column->values[route->member])
            arguments[column->place] = column->values[route->member];
    }
}

static void fill_arguments(LLVMBuilderRef builder, const Route *route, const CallRequest *request,
                           LLVMValueRef *arguments)
{
    const Plan *plan = route->plan;
    for (unsigned i = 0; i < LLVMCountParams(route->function); i++) {
        LLVMValueRef parameter = LLVMGetParam(route->function, i);
        if (!plan)
            arguments[i] = request->arguments[i];
        else if (request->keeps_identity && i >= plan->parameters.count)
            arguments[i] = parameter;
        else
            arguments[i] = LLVMGetPoison(LLVMTypeOf(parameter));
    }
    if (!plan)
        return;
    const Member *member = &plan->members[route->member];
    for (unsigned i = 0; i < LLVMCountParams(member->body->function); i++) {
        uint32_t place = member->parameters[i];
        arguments[place] =
            signature_convert(builder, request->arguments[i], plan->parameters.items[place].type);
    }
    if (!request->keeps_identity)
        fill_own_constants(route, arguments);
}

static void add_abi_attributes(const Route *route, Arena *scratch, LLVMValueRef call)
{
    for (int index = 0; index <= attributes_last_index(call); index++) {
        AttributeList list = attributes_at(scratch, route->function, index);
        bool by_value = attribute_find(route->function, index, "byval") != NULL;
        for (unsigned i = 0; i < list.count; i++)
            if (rules_attribute(route->rules, list.items[i]) == ROLE_SETTING ||
                (by_value && attribute_is(list.items[i], "align")))
                attribute_add(call, index, list.items[i]);
    }
}

/* Copies what `owner`, a member or a call to it, says about the call as a whole. */
static void inherit_call_attributes(LLVMValueRef call, LLVMValueRef owner)
{
    static const char *const NAMES[] = {"cold", "nomerge", "noreturn", "nounwind", "strictfp"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        LLVMAttributeRef attribute = attribute_find(owner, -1, NAMES[i]);
        if (attribute)
            attribute_add(call, -1, attribute);
    }
}

LLVMValueRef calls_build(LLVMBuilderRef builder, const Route *route, const CallRequest *request)
{
    Arena scratch = {0};
    unsigned count = LLVMCountParams(route->function);
    LLVMTypeRef type = LLVMGlobalGetValueType(route->function);
    LLVMValueRef *arguments = ARENA_NEW(&scratch, LLVMValueRef, count);
    fill_arguments(builder, route, request, arguments);
    LLVMValueRef call = request->unwind
                            ? LLVMBuildInvoke2(builder, type, route->function, arguments, count,
                                               request->normal, request->unwind, "")
                            : LLVMBuildCall2(builder, type, route->function, arguments, count, "");
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(route->function));
    add_abi_attributes(route, &scratch, call);
    if (attribute_find(route->function, -1, "strictfp"))
        attribute_add(call, -1, attribute_create(route->rules->context, "strictfp"));
    arena_release(&scratch);
    return call;
}

LLVMValueRef calls_result(LLVMBuilderRef builder, const Route *route, LLVMValueRef call,
                          LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMVoidTypeKind)
        return NULL;
    if (route->plan && route->plan->results.count > 1)
        call = LLVMBuildExtractValue(builder, call, route->plan->members[route->member].result, "");
    return signature_convert(builder, call, type);
}

/* A result that is not the member's may lie on the x87 stack, and only its caller can pop it.
 * Such a call is marked `notail`, so that no later pass makes a jump of it. */
static bool may_jump(const Route *route)
{
    const Plan *plan = route->plan;
    if (!plan || !plan->results.count)
        return true;
    return plan->results.count == 1 &&
           (plan->members[route->member].result == 0 || plan->results.items[0].kind == NULL);
}

void calls_build_thunk(const Route *route, LLVMValueRef thunk)
{
    Arena scratch = {0};
    LLVMContextRef context = route->rules->context;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, thunk, ""));
    LLVMMetadataRef subprogram = LLVMGetSubprogram(thunk);
    if (subprogram)
        LLVMSetCurrentDebugLocation2(
            builder, LLVMDIBuilderCreateDebugLocation(context, LLVMDISubprogramGetLine(subprogram),
                                                      0, subprogram, NULL));
    LLVMValueRef *arguments = ARENA_NEW(&scratch, LLVMValueRef, LLVMCountParams(thunk));
    LLVMGetParams(thunk, arguments);
    LLVMValueRef call = calls_build(builder, route, &(CallRequest){.arguments = arguments});
    inherit_call_attributes(call, thunk);
    /* A by-value argument lies in the frame that a jump would give up. */
    LLVMSetTailCall(call, !attributes_have_by_value(thunk));
    if (!may_jump(route))
        LLVMSetTailCallKind(call, LLVMTailCallKindNoTail);
    LLVMValueRef result =
        calls_result(builder, route, call, LLVMGetReturnType(LLVMGlobalGetValueType(thunk)));
    if (result)
        LLVMBuildRet(builder, result);
    else
        LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    arena_release(&scratch);
}

void calls_redirect(const Route *route, LLVMValueRef call)
{
    locations_complete_call(call);
    if (!route->plan) {
        LLVMSetOperand(call, (unsigned)LLVMGetNumOperands(call) - 1, route->function);
        return;
    }
    Arena scratch = {0};
    LLVMValueRef *arguments = ARENA_NEW(&scratch, LLVMValueRef, LLVMGetNumArgOperands(call));
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        arguments[i] = LLVMGetOperand(call, i);
    CallRequest request = {.arguments = arguments};
    bool is_used = LLVMGetFirstUse(call) != NULL;
    bool converts = LLVMTypeOf(call) != LLVMGetReturnType(LLVMGlobalGetValueType(route->function));
    if (LLVMIsAInvokeInst(call)) {
        request.normal =
            is_used && converts ? bridge_split_normal_edge(call) : LLVMGetNormalDest(call);
        request.unwind = LLVMGetUnwindDest(call);
    }

    LLVMBuilderRef builder = LLVMCreateBuilderInContext(route->rules->context);
    LLVMPositionBuilderBefore(builder, call);
    LLVMValueRef redirected = calls_build(builder, route, &request);
    inherit_call_attributes(redirected, LLVMGetCalledValue(call));
    inherit_call_attributes(redirected, call);
    unsigned profile = LLVMGetMDKindIDInContext(route->rules->context, "prof", sizeof "prof" - 1);
    LLVMSetMetadata(redirected, profile, LLVMGetMetadata(call, profile));
    if (LLVMIsACallInst(call))
        LLVMSetTailCallKind(redirected,
                            may_jump(route) ? LLVMGetTailCallKind(call) : LLVMTailCallKindNoTail);
    if (LLVMIsAInvokeInst(call) && is_used && converts)
        LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(request.normal));
    if (is_used)
        LLVMReplaceAllUsesWith(call, calls_result(builder, route, redirected, LLVMTypeOf(call)));
    LLVMInstructionEraseFromParent(call);
    LLVMDisposeBuilder(builder);
    arena_release(&scratch);
}
