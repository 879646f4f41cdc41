#include "merge/key.h"

#include "support/hash.h"
#include "llvm/walk.h"

enum {
    BITS_PER_BYTE = 7,
    CONTINUES = 1 << BITS_PER_BYTE,
};

uint64_t stable_type_hash(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    uint64_t hash = kind;
    if (kind == LLVMIntegerTypeKind)
        return hash_add(hash, LLVMGetIntTypeWidth(type));
    if (kind == LLVMVectorTypeKind)
        return hash_add(stable_type_hash(LLVMGetElementType(type)), LLVMGetVectorSize(type));
    if (kind == LLVMStructTypeKind)
        return hash_add(hash, LLVMCountStructElementTypes(type));
    if (kind == LLVMFunctionTypeKind)
        return hash_add(stable_type_hash(LLVMGetReturnType(type)), LLVMCountParamTypes(type));
    return hash;
}

uint64_t stable_value_hash(LLVMValueRef value)
{
    uint64_t hash = LLVMGetValueKind(value);
    if (LLVMIsAGlobalValue(value))
        return hash_string(hash, name_of(value));
    if (type_kind_of(value) == LLVMIntegerTypeKind && LLVMIsAConstantInt(value) &&
        LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64)
        return hash_add(hash, LLVMConstIntGetZExtValue(value));
    if (LLVMIsAConstantExpr(value))
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            hash = hash_add(hash, stable_value_hash(LLVMGetOperand(value, (unsigned)i)));
    return hash;
}

void key_add_word(Key *key, uint64_t word, uint64_t stable)
{
    VECTOR_PUSH(key->arena, &key->words, word);
    key->hash = hash_add(key->hash, stable);
}

void key_add_number(Key *key, uint64_t number)
{
    key_add_word(key, number, number);
}

void key_add_text(Key *key, const char *text)
{
    do
        key_add_number(key, (unsigned char)*text);
    while (*text++);
}

void key_add_type(Key *key, LLVMTypeRef type)
{
    key_add_word(key, map_key(type), stable_type_hash(type));
}

void key_add_value(Key *key, LLVMValueRef value)
{
    key_add_word(key, map_key(value), value ? stable_value_hash(value) : 0);
}

void key_add_attribute(Key *key, LLVMAttributeRef attribute)
{
    key_add_word(key, map_key(attribute), 0);
}

/* Most words are small, and a function's keys have several for each of its instructions. */
static uint8_t *pack(uint8_t *bytes, uint64_t word)
{
    for (; word >= CONTINUES; word >>= BITS_PER_BYTE)
        *bytes++ = (uint8_t)(word | CONTINUES);
    *bytes++ = (uint8_t)word;
    return bytes;
}

static size_t packed_size(uint64_t word)
{
    size_t size = 1;
    for (; word >= CONTINUES; word >>= BITS_PER_BYTE)
        size++;
    return size;
}

static uint64_t unpack(const uint8_t **bytes)
{
    uint64_t word = 0;
    for (unsigned shift = 0;; shift += BITS_PER_BYTE) {
        uint8_t byte = *(*bytes)++;
        word |= (uint64_t)(byte % CONTINUES) << shift;
        if (byte < CONTINUES)
            return word;
    }
}

static bool holds(const uint8_t *packed, const WordList *words)
{
    bool equal = unpack(&packed) == words->count;
    for (size_t i = 0; equal && i < words->count; i++)
        equal = unpack(&packed) == words->items[i];
    return equal;
}

static const uint8_t *pack_all(Arena *arena, const WordList *words)
{
    size_t size = packed_size(words->count);
    for (size_t i = 0; i < words->count; i++)
        size += packed_size(words->items[i]);
    uint8_t *packed = ARENA_NEW(arena, uint8_t, size);
    uint8_t *end = pack(packed, words->count);
    for (size_t i = 0; i < words->count; i++)
        end = pack(end, words->items[i]);
    return packed;
}

uint32_t key_finish(KeyTable *table, Key *key)
{
    WordList words = key->words;
    key->words.count = 0;
    key->hash = 0;

    uint64_t place = hash_bytes(0, words.items, words.count * sizeof *words.items);
    for (uint32_t number; (number = map_get(&table->by_hash, place)) != NO_INDEX; place++)
        if (holds(table->keys.items[number], &words))
            return number;
    map_put(table->arena, &table->by_hash, place, (uint32_t)table->keys.count);
    VECTOR_PUSH(table->arena, &table->keys, pack_all(table->arena, &words));
    return (uint32_t)table->keys.count - 1;
}
