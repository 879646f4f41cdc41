/* How a profile names a function, so that a later build finds it again. */
#ifndef TAILOR_PROFILE_IDENTITY_H
#define TAILOR_PROFILE_IDENTITY_H

#include "profile/profile.h"

#include <llvm-c/Types.h>

/* Fills `name`, `source` and `body_hash` of a defined function. They do not depend on the run, on
 * -g, on where the source tree lies, or on the suffixes that linking gives to statics. `source` is
 * the base name of the compiled file, or empty, so only all three together tell functions apart. */
void identity_describe(Arena *arena, LLVMValueRef function, ProfileFunction *record);

/* The symbol without such a suffix. */
const char *identity_name(Arena *arena, LLVMValueRef function);
/* The base name of a static's file, and empty for any other function. */
const char *identity_static_source(Arena *arena, LLVMValueRef function);

/* The name under which a pointer to the function is stored: "file.c:name" for a static, else the
 * symbol. */
const char *identity_symbol(Arena *arena, LLVMValueRef function);

#endif
