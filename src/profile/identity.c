/* The body hash covers what a site's ordinals depend on: the operations, their types and how they
 * are wired. It leaves out whatever another file or function can change without changing this one:
 * the names of types and strings, attributes, flags and metadata.
 */
#include "profile/identity.h"

#include "pipeline/exclude.h"
#include "profile/sites.h"
#include "support/file.h"
#include "support/hash.h"

#include <ctype.h>

/* Drops suffixes such as that of `helper.12`. */
static size_t stem_length(const char *name)
{
    size_t length = strlen(name);
    for (;;) {
        size_t digits = length;
        while (digits && isdigit((unsigned char)name[digits - 1]))
            digits--;
        if (digits == length || digits < 2 || name[digits - 1] != '.')
            return length;
        length = digits - 1;
    }
}

const char *identity_name(Arena *arena, LLVMValueRef function)
{
    return arena_string(arena, name_of(function), stem_length(name_of(function)));
}

static uint64_t hash_type(uint64_t hash, LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    hash = hash_add(hash, kind);
    if (kind == LLVMIntegerTypeKind)
        return hash_add(hash, LLVMGetIntTypeWidth(type));
    if (kind == LLVMVectorTypeKind)
        return hash_add(hash, LLVMGetVectorSize(type));
    return hash;
}

static uint64_t hash_constant(uint64_t hash, LLVMValueRef constant)
{
    hash = hash_type(hash_add(hash, LLVMGetValueKind(constant)), LLVMTypeOf(constant));
    if (LLVMIsAConstantInt(constant) && type_kind_of(constant) == LLVMIntegerTypeKind &&
        LLVMGetIntTypeWidth(LLVMTypeOf(constant)) <= 64)
        return hash_add(hash, LLVMConstIntGetZExtValue(constant));
    if (LLVMIsAConstantFP(constant) && type_kind_of(constant) != LLVMVectorTypeKind) {
        LLVMBool is_rounded;
        double value = LLVMConstRealGetDouble(constant, &is_rounded);
        return hash_bytes(hash, &value, sizeof value);
    }
    /* An intrinsic's name may spell a type, and private names are numbered by the compiler. */
    if (LLVMIsAFunction(constant) && LLVMGetIntrinsicID(constant))
        return hash_add(hash, LLVMGetIntrinsicID(constant));
    if (LLVMIsAGlobalValue(constant) && LLVMGetLinkage(constant) != LLVMPrivateLinkage)
        return hash_bytes(hash, name_of(constant), stem_length(name_of(constant)));
    return hash;
}

/* An assertion passes its line number, which moves with every edit above it. */
static bool may_pass_line_number(LLVMValueRef instruction)
{
    LLVMValueRef callee =
        is_call(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
    return callee && LLVMIsDeclaration(callee);
}

static uint64_t hash_instruction(uint64_t hash, const Map *numbers, LLVMValueRef instruction)
{
    hash = hash_add(hash, LLVMGetInstructionOpcode(instruction));
    hash = hash_type(hash, LLVMTypeOf(instruction));
    if (LLVMIsAICmpInst(instruction))
        hash = hash_add(hash, LLVMGetICmpPredicate(instruction));
    else if (LLVMIsAFCmpInst(instruction))
        hash = hash_add(hash, LLVMGetFCmpPredicate(instruction));

    bool skips_integers = may_pass_line_number(instruction);
    unsigned count = (unsigned)LLVMGetNumOperands(instruction);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (!operand || (skips_integers && LLVMIsAConstantInt(operand)))
            continue;
        hash = LLVMIsAConstant(operand) ? hash_constant(hash, operand)
                                        : hash_add(hash, map_get(numbers, map_key(operand)));
    }
    return hash;
}

static uint64_t hash_body(LLVMValueRef function)
{
    Arena arena = {0};
    Map numbers = {0};
    uint32_t next = 0;
    uint64_t hash = hash_type(0, LLVMGetReturnType(LLVMGlobalGetValueType(function)));
    for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter;
         parameter = LLVMGetNextParam(parameter)) {
        hash = hash_type(hash, LLVMTypeOf(parameter));
        map_put(&arena, &numbers, map_key(parameter), next++);
    }
    FOR_EACH_BLOCK (block, function)
        map_put(&arena, &numbers, map_key(LLVMBasicBlockAsValue(block)), next++);
    ValueList instructions = sites_number_instructions(&arena, function);
    for (size_t i = 0; i < instructions.count; i++)
        map_put(&arena, &numbers, map_key(instructions.items[i]), next++);

    for (size_t i = 0; i < instructions.count; i++)
        hash = hash_instruction(hash, &numbers, instructions.items[i]);
    arena_release(&arena);
    return hash;
}

void identity_describe(Arena *arena, LLVMValueRef function, ProfileFunction *record)
{
    FunctionSource source = function_source(arena, function);
    record->name = identity_name(arena, function);
    record->source = source.path ? file_base_name(source.path) : "";
    record->body_hash = hash_body(function);
}

const char *identity_static_source(Arena *arena, LLVMValueRef function)
{
    FunctionSource source = function_source(arena, function);
    return source.is_static ? file_base_name(source.path) : "";
}

const char *identity_symbol(Arena *arena, LLVMValueRef function)
{
    FunctionSource source = function_source(arena, function);
    if (!source.is_static)
        return arena_string(arena, name_of(function), strlen(name_of(function)));
    return arena_format(arena, "%s:%s", file_base_name(source.path),
                        identity_name(arena, function));
}
