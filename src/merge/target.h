/* What the merger needs to know of the target, besides its code generator. */
#ifndef TAILOR_MERGE_TARGET_H
#define TAILOR_MERGE_TARGET_H

#include "cost/size.h"
#include "pipeline/options.h"

typedef struct {
    Sizer *size;
    uint32_t pointer_bytes;
    uint32_t argument_registers; /* for integers; 0 if unknown, or if all go on the stack */
    bool divides_in_hardware;
    bool has_relative_tables;
} Target;

bool target_create(Target *target, LLVMModuleRef module, const Options *options, Error *error);
void target_destroy(Target *target);

#endif
