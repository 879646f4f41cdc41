/* The entry points of libFuzzer. FUZZ_TARGET names the target. */
#include "fuzz/mutate.h"

#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    /* Words have little syntax to keep, and the others little to gain from random bytes. */
    Syntax syntax = target_find(getenv("FUZZ_TARGET"))->syntax;
    bool is_seldom = seed % 4 == 0;
    if (is_seldom != (syntax == SYNTAX_WORDS))
        return LLVMFuzzerMutate(bytes, size, capacity);
    Arena arena = {0};
    FileContents input = {arena_string(&arena, (const char *)bytes, size), size};
    FileContents output = mutate(&arena, syntax, input, seed);
    size = MIN(output.size, capacity);
    memcpy(bytes, output.bytes, size);
    arena_release(&arena);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    target_run(target_find(getenv("FUZZ_TARGET")), bytes, size);
    return 0;
}
