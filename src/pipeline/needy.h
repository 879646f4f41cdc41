/* Functions that may compile, link or check their bounds only once they have been inlined. */
#ifndef TAILOR_PIPELINE_NEEDY_H
#define TAILOR_PIPELINE_NEEDY_H

#include "support/map.h"

#include <llvm-c/Types.h>

typedef enum {
    NEED_NOTHING,
    NEED_TO_CHECK, /* or to use a body that is only on loan */
    NEED_TO_LINK,
} Need;

Map needy_find(Arena *arena, LLVMModuleRef module);
Need needy_level(const Map *needs, LLVMValueRef function);

#endif
