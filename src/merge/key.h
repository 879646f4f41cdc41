/* Keys: exact descriptions that turn into small numbers.
 *
 * Two keys get the same number only if all their words are equal, so no merge rests on a hash.
 * The words include addresses, which makes the numbers fit for equality alone. Whatever orders or
 * approximates uses `hash`, which is the same in every run and every module.
 */
#ifndef TAILOR_MERGE_KEY_H
#define TAILOR_MERGE_KEY_H

#include "support/map.h"

#include <llvm-c/Core.h>

typedef VECTOR(uint64_t) WordList;

typedef struct {
    Arena *arena;
    WordList words;
    uint64_t hash;
} Key;

typedef struct {
    Arena *arena;
    VECTOR(const uint8_t *) keys; /* each as its length and its words, seven bits to a byte */
    Map by_hash;
} KeyTable;

void key_add_number(Key *key, uint64_t number);
/* A word that counts for equality, with what stands for it in the hash. */
void key_add_word(Key *key, uint64_t word, uint64_t stable);
void key_add_text(Key *key, const char *text);
void key_add_type(Key *key, LLVMTypeRef type);
/* For constants, inline assembly and metadata; NULL is allowed. */
void key_add_value(Key *key, LLVMValueRef value);
void key_add_attribute(Key *key, LLVMAttributeRef attribute);
/* Returns the key's number, and leaves the key empty. */
uint32_t key_finish(KeyTable *table, Key *key);

uint64_t stable_type_hash(LLVMTypeRef type);
uint64_t stable_value_hash(LLVMValueRef value);

#endif
