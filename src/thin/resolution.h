/* What lld decided about the symbols of its bitcode inputs, from --save-temps=resolution. */
#ifndef TAILOR_THIN_RESOLUTION_H
#define TAILOR_THIN_RESOLUTION_H

#include "support/arena.h"
#include "support/error.h"

#include <stdint.h>

typedef struct {
    uint64_t name;   /* by hash_string */
    bool is_exposed; /* to native objects, the dynamic loader, --wrap or a linker script */
} ResolvedSymbol;

typedef struct {
    const char *module_id;
    VECTOR(ResolvedSymbol) symbols; /* defined or not */
} ResolvedInput;

/* In link order. */
typedef VECTOR(ResolvedInput) Resolution;

bool resolution_read(Arena *arena, const char *path, Resolution *resolution, Error *error);

#endif
