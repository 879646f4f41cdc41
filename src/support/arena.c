#include "support/arena.h"

#include <sanitizer/asan_interface.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Chunks start small because most arenas serve one candidate, and double up to the limit. */
enum {
    FIRST_CHUNK_BYTES = 2048,
    LARGEST_CHUNK_BYTES = 1 << 20,
    FIRST_VECTOR_CAPACITY = 4,
};

struct ArenaChunk {
    ArenaChunk *next;
    size_t used;
    size_t capacity;
    alignas(max_align_t) unsigned char bytes[];
};

static ArenaChunk *add_chunk(Arena *arena, size_t needed)
{
    size_t usual = arena->chunks ? arena->chunks->capacity * 2 : FIRST_CHUNK_BYTES;
    size_t capacity = MAX(needed, MIN(usual, (size_t)LARGEST_CHUNK_BYTES));
    ArenaChunk *chunk = malloc(sizeof *chunk + capacity);
    if (!chunk)
        abort();
    chunk->next = arena->chunks;
    chunk->used = 0;
    chunk->capacity = capacity;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, capacity);
    arena->chunks = chunk;
    return chunk;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        abort();
    size_t bytes = count * size;
    /* At least one spare byte, which stays poisoned so that ASan sees overruns. */
    size_t padded = (bytes / alignof(max_align_t) + 1) * alignof(max_align_t);
    ArenaChunk *chunk = arena->chunks;
    if (!chunk || chunk->capacity - chunk->used < padded)
        chunk = add_chunk(arena, padded);
    void *block = chunk->bytes + chunk->used;
    chunk->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
    return memset(block, 0, bytes);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_alloc(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1, 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = (size_t)MAX(length, 0) + 1;
    char *text = arena_alloc(arena, size, 1);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity)
        return items;
    *capacity = MAX(count * 2, (size_t)FIRST_VECTOR_CAPACITY);
    void *larger = arena_alloc(arena, *capacity, size);
    return items ? memcpy(larger, items, count * size) : larger;
}

void arena_release(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
}
