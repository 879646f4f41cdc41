/* Pointers and integers no wider than a pointer travel in the same registers, so they share
 * places. A place is a pointer if any of its values is one: a pointer is never turned into an
 * integer and back, which would lose what it may point to.
 */
#include "merge/signature.h"

#include "pipeline/hold_back.h"

#include <llvm-c/Target.h>

static const void *kind_of(const Plan *plan, LLVMTypeRef type)
{
    unsigned pointer_bits = 8 * LLVMPointerSize(LLVMGetModuleDataLayout(plan->module));
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    bool is_word = (kind == LLVMPointerTypeKind && LLVMGetPointerAddressSpace(type) == 0) ||
                   (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= pointer_bits);
    return is_word ? NULL : type;
}

static bool is_wider(LLVMTypeRef a, LLVMTypeRef b)
{
    if (a == b || LLVMGetTypeKind(b) == LLVMPointerTypeKind)
        return false;
    return LLVMGetTypeKind(a) == LLVMPointerTypeKind ||
           LLVMGetIntTypeWidth(a) > LLVMGetIntTypeWidth(b);
}

/* The first place of the kind from `start` on, which is added if there is none. */
static uint32_t take_place(const Plan *plan, PlaceList *places, uint32_t start, Place wanted)
{
    uint32_t at = start;
    while (at < places->count && places->items[at].kind != wanted.kind)
        at++;
    if (at == places->count)
        VECTOR_PUSH(plan->arena, places, wanted);
    else if (is_wider(wanted.type, places->items[at].type))
        places->items[at].type = wanted.type;
    return at;
}

static void place_member(Plan *plan, Member *member)
{
    LLVMValueRef function = member->body->function;
    Map next_of_kind = {0};
    member->parameters = ARENA_NEW(plan->arena, uint32_t, LLVMCountParams(function));
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, i));
        /* Members of a family have the same by-value parameters, in the same order. */
        const void *kind =
            attribute_find(function, (int)i + 1, "byval") ? plan : kind_of(plan, type);
        uint32_t start = map_get(&next_of_kind, map_key(kind)) + 1;
        member->parameters[i] = take_place(plan, &plan->parameters, start, (Place){type, kind});
        map_put(plan->arena, &next_of_kind, map_key(kind), member->parameters[i]);
    }
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    member->result =
        LLVMGetTypeKind(result) == LLVMVoidTypeKind
            ? NO_INDEX
            : take_place(plan, &plan->results, 0, (Place){result, kind_of(plan, result)});
}

void signature_place(Plan *plan)
{
    for (uint32_t i = 0; i < plan->member_count; i++) {
        Member *member = &plan->members[i];
        if (member->leader == i) {
            place_member(plan, member);
        } else {
            member->parameters = plan->members[member->leader].parameters;
            member->result = plan->members[member->leader].result;
        }
    }
}

LLVMValueRef signature_convert(LLVMBuilderRef builder, LLVMValueRef value, LLVMTypeRef type)
{
    if (LLVMTypeOf(value) == type)
        return value;
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return LLVMBuildIntToPtr(builder, value, type, "");
    if (type_kind_of(value) == LLVMPointerTypeKind)
        return LLVMBuildPtrToInt(builder, value, type, "");
    return LLVMBuildIntCast2(builder, value, type, false, "");
}

/* The paper's identifier has log2(N) bits. A full register is set and tested in fewer bytes. */
LLVMTypeRef signature_identifier_type(const Plan *plan)
{
    return LLVMInt32TypeInContext(LLVMGetModuleContext(plan->module));
}

static LLVMTypeRef function_type(const Plan *plan)
{
    LLVMContextRef context = LLVMGetModuleContext(plan->module);
    LLVMTypeRef *types =
        ARENA_NEW(plan->arena, LLVMTypeRef, plan->results.count + plan->parameter_count);
    for (size_t i = 0; i < plan->results.count; i++)
        types[i] = plan->results.items[i].type;
    LLVMTypeRef result = plan->results.count ? types[0] : LLVMVoidTypeInContext(context);
    if (plan->results.count > 1)
        result = LLVMStructTypeInContext(context, types, (unsigned)plan->results.count, false);

    for (size_t i = 0; i < plan->parameters.count; i++)
        types[i] = plan->parameters.items[i].type;
    if (plan->has_identifier)
        types[plan->parameters.count] = signature_identifier_type(plan);
    for (size_t i = 0; i < plan->columns.count; i++)
        if (plan->columns.items[i].delivery == DELIVER_ARGUMENT)
            types[plan->columns.items[i].place] = plan->columns.items[i].type;
    return LLVMFunctionType(result, types, plan->parameter_count, false);
}

/* The member's attribute index for one of the shared body's, or -2 if it puts nothing there or a
 * value of another type. */
static int counterpart(const Member *member, LLVMValueRef shared, int index)
{
    LLVMValueRef function = member->body->function;
    if (index == -1)
        return index;
    if (index == 0)
        return LLVMGetReturnType(LLVMGlobalGetValueType(function)) ==
                       LLVMGetReturnType(LLVMGlobalGetValueType(shared))
                   ? 0
                   : -2;
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        if (member->parameters[i] == (unsigned)index - 1 &&
            LLVMTypeOf(LLVMGetParam(function, i)) ==
                LLVMTypeOf(LLVMGetParam(shared, (unsigned)index - 1)))
            return (int)i + 1;
    return -2;
}

static bool all_have(const Plan *plan, LLVMValueRef shared, int index, LLVMAttributeRef attribute)
{
    bool is_sret = attribute_is(attribute, "sret");
    for (uint32_t i = 0; i < plan->member_count; i++) {
        LLVMValueRef function = plan->members[i].body->function;
        int own = counterpart(&plan->members[i], shared, index);
        if (own == -2)
            return false;
        LLVMAttributeRef sret = is_sret ? attribute_find(function, own, "sret") : NULL;
        if (sret ? attribute_sret_bytes(function, sret) != attribute_sret_bytes(shared, attribute)
                 : !attribute_is_on(function, own, attribute))
            return false;
    }
    return true;
}

/* Every call is ours, so an ABI attribute that only some members have can simply be left out. */
static void add_attributes(const Plan *plan, const Rules *rules, LLVMValueRef shared)
{
    const Member *first = &plan->members[0];
    for (int index = -1; index <= (int)plan->parameters.count; index++) {
        int own = counterpart(first, shared, index);
        AttributeList list = {0};
        if (own != -2)
            list = attributes_at(plan->arena, first->body->function, own);
        for (unsigned i = 0; i < list.count; i++) {
            LLVMAttributeRef attribute = list.items[i];
            Role role = rules_attribute(rules, attribute);
            if (role == ROLE_OWN || role == ROLE_SYMBOL ||
                !all_have(plan, shared, index, attribute))
                continue;
            if (attribute_is(attribute, "sret"))
                attribute = attribute_untyped_sret(shared, attribute);
            attribute_add(shared, index, attribute);
        }
    }
    /* Passes that run later must not inline the body back into its thunks. */
    bool is_barred = false;
    for (uint32_t i = 0; i < plan->member_count; i++)
        is_barred |= hold_back_is_barred(plan->members[i].body->function);
    if (is_barred)
        hold_back_bar(shared);
    else
        hold_back_mark(shared);
}

LLVMValueRef signature_declare(const Plan *plan, const Rules *rules)
{
    const Body *first = plan->members[0].body;
    LLVMValueRef shared = LLVMAddFunction(plan->module, "", function_type(plan));
    LLVMSetLinkage(shared, LLVMInternalLinkage);
    LLVMSetUnnamedAddress(shared, LLVMGlobalUnnamedAddr);
    add_attributes(plan, rules, shared);
    if (first->personality)
        LLVMSetPersonalityFn(shared, first->personality);

    unsigned convention = LLVMGetFunctionCallConv(first->function);
    for (uint32_t i = 0; i < plan->member_count; i++)
        if (LLVMGetFunctionCallConv(plan->members[i].body->function) != convention)
            convention = LLVMCCallConv;
    LLVMSetFunctionCallConv(shared, convention);

    const char *section = LLVMGetSection(first->function);
    if (section && *section) {
        LLVMSetSection(shared, section);
        /* Code in a named section, RAM perhaps, must not come to need a table elsewhere. */
        static const char NO_TABLES[] = "no-jump-tables";
        if (plan->dispatch_count)
            attribute_add(shared, -1,
                          LLVMCreateStringAttribute(rules->context, NO_TABLES, sizeof NO_TABLES - 1,
                                                    "true", sizeof "true" - 1));
    }
    return shared;
}
