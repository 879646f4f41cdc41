#include "merge/summary.h"

#include "support/hash.h"

#include <llvm-c/Target.h>

/* These do nothing for a function without landing pads. */
static const char *const PASSIVE_PERSONALITIES[] = {
    "__gxx_personality_v0",
    "__gcc_personality_v0",
    "rust_eh_personality",
};

static LLVMValueRef personality_in_effect(const Body *body)
{
    if (!LLVMHasPersonalityFn(body->function))
        return NULL;
    LLVMValueRef personality = LLVMGetPersonalityFn(body->function);
    for (size_t i = 0; i < body->steps.count; i++)
        if (body->steps.items[i].kind == STEP_LABEL && body->steps.items[i].instruction)
            return personality;
    for (size_t i = 0; i < COUNT_OF(PASSIVE_PERSONALITIES); i++)
        if (strcmp(name_of(personality), PASSIVE_PERSONALITIES[i]) == 0)
            return NULL;
    return personality;
}

/* On x86, how a vector of over 256 bits travels depends on the widest one that the caller uses. */
static bool has_wide_vector(LLVMTargetDataRef layout, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        return LLVMSizeOfTypeInBits(layout, type) > 256;
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            if (has_wide_vector(layout, LLVMStructGetTypeAtIndex(type, i)))
                return true;
    return false;
}

static bool passes_wide_vector(LLVMValueRef function)
{
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
    bool found = has_wide_vector(layout, LLVMGetReturnType(LLVMGlobalGetValueType(function)));
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        found |= has_wide_vector(layout, LLVMTypeOf(LLVMGetParam(function, i)));
    return found;
}

static void add_family(const Body *body, const Rules *rules, Key *key)
{
    LLVMValueRef function = body->function;
    const char *section = LLVMGetSection(function);
    unsigned convention = LLVMGetFunctionCallConv(function);
    key_add_text(key, section ? section : "");
    /* A shared body is internal, so it can take either of these two. */
    key_add_number(key, convention == LLVMFastCallConv ? LLVMCCallConv : convention);
    key_add_value(key, body->personality);
    key_add_number(key, passes_wide_vector(function));
    /* A by-value parameter is copied on every call, so no member can leave one unused. */
    for (int index = 1; index <= attributes_last_index(function); index++) {
        LLVMAttributeRef byval = attribute_find(function, index, "byval");
        if (byval) {
            key_add_attribute(key, byval);
            key_add_attribute(key, attribute_find(function, index, "align"));
        }
    }
    shape_add_settings(rules, key, function, -1, -1);
}

typedef void OperandVisitor(Key *key, const Operand *operand);

static void visit_operands(const Body *body, const Step *step, Key *key, OperandVisitor *visit)
{
    for (uint32_t i = 0; i < step->operand_count; i++)
        visit(key, &step->operands[i]);
    for (uint32_t i = 0; i < step->edge_count; i++)
        for (uint32_t j = 0; j < body->steps.items[step->edges[i].target].phi_count; j++)
            visit(key, &step->edges[i].incoming[j]);
}

static void add_local_number(Key *key, const Operand *operand)
{
    key_add_number(key, operand->local + 1); /* a constant wraps to 0, which packs well */
}

static void add_constant(Key *key, const Operand *operand)
{
    if (operand->constant)
        key_add_value(key, operand->constant);
}

static void add_structure(const Body *body, Key *key)
{
    key_add_word(key, body->family, 0);
    key_add_type(key, LLVMGlobalGetValueType(body->function));
    for (int index = 1; index <= attributes_last_index(body->function); index++)
        key_add_number(key, attribute_find(body->function, index, "byval") != NULL);
    key_add_number(key, body->locals.count);
    for (size_t at = 0; at < body->steps.count; at++) {
        const Step *step = &body->steps.items[at];
        key_add_word(key, step->shape, step->hash);
        key_add_number(key, step->result + 1);
        key_add_number(key, step->phi_count);
        for (uint32_t i = 0; i < step->phi_count; i++) {
            key_add_number(key, step->first_phi);
            key_add_type(key, LLVMTypeOf(body->locals.items[step->first_phi + i].value));
        }
        for (uint32_t i = 0; i < step->edge_count; i++)
            key_add_number(key, step->edges[i].target);
        visit_operands(body, step, key, add_local_number);
    }
}

static void add_identity(const Body *body, const Rules *rules, Key *key)
{
    key_add_word(key, body->structure, 0);
    key_add_number(key, LLVMGetFunctionCallConv(body->function));
    /* The plain stack protector chooses by type which functions to guard. */
    bool types_matter = attribute_find(body->function, -1, "ssp") != NULL;
    for (size_t i = 0; i < body->locals.count; i++) {
        if (body->locals.items[i].kind != LOCAL_SLOT)
            continue;
        key_add_number(key, body->locals.items[i].size_bytes);
        if (types_matter)
            key_add_type(key, LLVMGetAllocatedType(body->locals.items[i].value));
    }
    for (size_t at = 0; at < body->steps.count; at++) {
        const Step *step = &body->steps.items[at];
        visit_operands(body, step, key, add_constant);
        for (uint32_t i = 0; i < step->marker_count; i++) {
            key_add_number(key, at);
            key_add_number(key, (uint64_t)step->markers[i].slot << 1U | step->markers[i].starts);
        }
    }
    shape_add_settings(rules, key, body->function, 0, attributes_last_index(body->function));
}

/* Blind to types and casts, since a pointer and an integer compile alike. */
static uint64_t machine_hash(const Body *body)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < body->steps.count; at++) {
        const Step *step = &body->steps.items[at];
        if (!step->instruction || LLVMIsACastInst(step->instruction))
            continue;
        hash = hash_add(hash, LLVMGetInstructionOpcode(step->instruction));
        for (uint32_t i = 0; i < step->operand_count; i++)
            if (step->operands[i].constant && !LLVMIsNull(step->operands[i].constant))
                hash = hash_add(hash, stable_value_hash(step->operands[i].constant));
    }
    return hash;
}

void summary_fill(Body *body, const BodySettings *settings, Key *key)
{
    body->personality = personality_in_effect(body);
    body->has_unwind_entry = body->personality || attribute_find(body->function, -1, "uwtable") ||
                             !attribute_find(body->function, -1, "nounwind");
    add_family(body, settings->rules, key);
    body->family = key_finish(settings->keys, key);
    add_structure(body, key);
    body->structure_hash = key->hash;
    body->structure = key_finish(settings->keys, key);
    add_identity(body, settings->rules, key);
    body->identity = key_finish(settings->keys, key);
    body->machine_hash = machine_hash(body);
}
