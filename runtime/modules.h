/* The instrumented modules of one program or shared library, which has its own runtime. */
#ifndef TAILOR_RUNTIME_MODULES_H
#define TAILOR_RUNTIME_MODULES_H

#include "layout.h"

/* The first of a list, or NULL. */
const ProfiledModule *tailor_modules(void);
/* Zeroes every count. Nothing may be recording meanwhile. */
void tailor_modules_reset(void);

/* Documented in tailor/profile.h. */
size_t tailor_profile_size(void);
size_t tailor_profile_dump(void *buffer, size_t size);

#endif
