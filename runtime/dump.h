/* Writes what has been recorded in the raw format. Recording may go on meanwhile. */
#ifndef TAILOR_RUNTIME_DUMP_H
#define TAILOR_RUNTIME_DUMP_H

#include "layout.h"

#include <stdbool.h>

typedef struct Output {
    unsigned char *buffer;
    size_t capacity;
    size_t used;
    /* Empties a full buffer. Without it, or if it returns false, the dump fails. */
    bool (*drain)(struct Output *output);
    bool failed;
    uint64_t checksum; /* of the record being written */
} Output;

/* Both take a list of modules. The end of the dump is left in the buffer. */
bool tailor_dump(const ProfiledModule *modules, uint64_t run_id, Output *output);
size_t tailor_dump_bound(const ProfiledModule *modules);

#endif
