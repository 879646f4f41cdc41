#include "llvm/attributes.h"

#include "llvm/walk.h"

#include <llvm-c/Target.h>
#include <string.h>

static unsigned kind_named(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

int attributes_last_index(LLVMValueRef owner)
{
    return (int)(LLVMIsAFunction(owner) ? LLVMCountParams(owner) : LLVMGetNumArgOperands(owner));
}

AttributeList attributes_at(Arena *arena, LLVMValueRef owner, int index)
{
    bool is_function = LLVMIsAFunction(owner) != NULL;
    AttributeList list = {0};
    list.count = is_function ? LLVMGetAttributeCountAtIndex(owner, (unsigned)index)
                             : LLVMGetCallSiteAttributeCount(owner, (unsigned)index);
    if (!list.count)
        return list;
    list.items = ARENA_NEW(arena, LLVMAttributeRef, list.count);
    if (is_function)
        LLVMGetAttributesAtIndex(owner, (unsigned)index, list.items);
    else
        LLVMGetCallSiteAttributes(owner, (unsigned)index, list.items);
    return list;
}

static LLVMAttributeRef find_kind(LLVMValueRef owner, int index, unsigned kind)
{
    return LLVMIsAFunction(owner) ? LLVMGetEnumAttributeAtIndex(owner, (unsigned)index, kind)
                                  : LLVMGetCallSiteEnumAttribute(owner, (unsigned)index, kind);
}

static LLVMAttributeRef find_string(LLVMValueRef owner, int index, const char *name,
                                    unsigned length)
{
    return LLVMIsAFunction(owner)
               ? LLVMGetStringAttributeAtIndex(owner, (unsigned)index, name, length)
               : LLVMGetCallSiteStringAttribute(owner, (unsigned)index, name, length);
}

LLVMAttributeRef attribute_find(LLVMValueRef owner, int index, const char *name)
{
    unsigned kind = kind_named(name);
    return kind ? find_kind(owner, index, kind) : NULL;
}

bool attributes_have_by_value(LLVMValueRef owner)
{
    for (int index = 1; index <= attributes_last_index(owner); index++)
        if (attribute_find(owner, index, "byval"))
            return true;
    return false;
}

bool attribute_is(LLVMAttributeRef attribute, const char *name)
{
    return !LLVMIsStringAttribute(attribute) &&
           LLVMGetEnumAttributeKind(attribute) == kind_named(name);
}

bool attribute_is_on(LLVMValueRef owner, int index, LLVMAttributeRef attribute)
{
    if (!LLVMIsStringAttribute(attribute))
        return find_kind(owner, index, LLVMGetEnumAttributeKind(attribute)) == attribute;
    unsigned length = 0;
    const char *name = LLVMGetStringAttributeKind(attribute, &length);
    return find_string(owner, index, name, length) == attribute;
}

void attribute_add(LLVMValueRef owner, int index, LLVMAttributeRef attribute)
{
    if (LLVMIsAFunction(owner))
        LLVMAddAttributeAtIndex(owner, (unsigned)index, attribute);
    else
        LLVMAddCallSiteAttribute(owner, (unsigned)index, attribute);
}

void attribute_remove(LLVMValueRef owner, int index, LLVMAttributeRef attribute)
{
    if (LLVMIsStringAttribute(attribute)) {
        unsigned length = 0;
        const char *name = LLVMGetStringAttributeKind(attribute, &length);
        if (LLVMIsAFunction(owner))
            LLVMRemoveStringAttributeAtIndex(owner, (unsigned)index, name, length);
        else
            LLVMRemoveCallSiteStringAttribute(owner, (unsigned)index, name, length);
    } else if (LLVMIsAFunction(owner)) {
        LLVMRemoveEnumAttributeAtIndex(owner, (unsigned)index, LLVMGetEnumAttributeKind(attribute));
    } else {
        LLVMRemoveCallSiteEnumAttribute(owner, (unsigned)index,
                                        LLVMGetEnumAttributeKind(attribute));
    }
}

LLVMAttributeRef attribute_create(LLVMContextRef context, const char *name)
{
    return attribute_create_number(context, name, 0);
}

LLVMAttributeRef attribute_create_number(LLVMContextRef context, const char *name, uint64_t value)
{
    return LLVMCreateEnumAttribute(context, kind_named(name), value);
}

uint64_t attribute_sret_bytes(LLVMValueRef owner, LLVMAttributeRef sret)
{
    LLVMModuleRef module = LLVMGetGlobalParent(LLVMIsAFunction(owner) ? owner : function_of(owner));
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(module), LLVMGetTypeAttributeValue(sret));
}

LLVMAttributeRef attribute_untyped_sret(LLVMValueRef owner, LLVMAttributeRef sret)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(owner));
    return LLVMCreateTypeAttribute(
        context, kind_named("sret"),
        LLVMArrayType2(LLVMInt8TypeInContext(context), attribute_sret_bytes(owner, sret)));
}

LLVMAttributeRef attribute_find_string(LLVMValueRef owner, const char *name)
{
    return find_string(owner, -1, name, (unsigned)strlen(name));
}

LLVMAttributeRef attribute_create_string(LLVMContextRef context, const char *name,
                                         const char *value)
{
    return LLVMCreateStringAttribute(context, name, (unsigned)strlen(name), value,
                                     (unsigned)strlen(value));
}

void attribute_set(LLVMValueRef owner, const char *name, bool is_present)
{
    LLVMAttributeRef attribute = attribute_create(LLVMGetTypeContext(LLVMTypeOf(owner)), name);
    if (is_present)
        attribute_add(owner, -1, attribute);
    else
        attribute_remove(owner, -1, attribute);
}

bool attribute_applies_to_call(LLVMValueRef call, const char *name)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    return attribute_find(call, -1, name) ||
           (LLVMIsAFunction(callee) && attribute_find(callee, -1, name));
}

bool call_may_return_twice(LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    const char *name = LLVMIsAFunction(callee) ? name_of(callee) : "";
    /* With -ffreestanding, setjmp has no attribute to tell it by. */
    return attribute_applies_to_call(call, "returns_twice") || strstr(name, "setjmp") ||
           strstr(name, "llvm.eh.sjlj");
}
