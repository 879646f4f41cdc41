/* Region allocation: many small blocks, released together.
 *
 * Running out of memory aborts, as it does in the LLVM that hosts us.
 */
#ifndef TAILOR_SUPPORT_ARENA_H
#define TAILOR_SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

/* A zeroed Arena is empty and ready for use. */
typedef struct {
    ArenaChunk *chunks;
} Arena;

/* Returns `count * size` zeroed bytes, aligned for any type, and never NULL. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
/* Copies `length` bytes and adds a terminator. */
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Frees every block and leaves the arena empty. */
void arena_release(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))

/* A growable array whose storage lives in an arena. Zeroed, it is empty. */
#define VECTOR(Type)                                                                               \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Returns `items`, or a larger copy if it has no room for one more. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

/* Appends a value. Evaluates `vector` several times and may move its items. */
#define VECTOR_PUSH(arena, vector, ...)                                                            \
    do {                                                                                           \
        (vector)->items = (__typeof__((vector)->items))arena_grow(                                 \
            (arena), (void *)(vector)->items, (vector)->count, &(vector)->capacity,                \
            sizeof(__typeof__(*(vector)->items)));                                                 \
        (vector)->items[(vector)->count] = (__VA_ARGS__);                                          \
        (vector)->count++;                                                                         \
    } while (0)

typedef VECTOR(const char *) StringList;

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for qsort. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline double square(double value)
{
    return value * value;
}

#endif
