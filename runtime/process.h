/* Saves the profile to a file, where there is a system to do it with. */
#ifndef TAILOR_RUNTIME_PROCESS_H
#define TAILOR_RUNTIME_PROCESS_H

#include <stddef.h>

#if __STDC_HOSTED__ && (defined(__linux__) || defined(__wasi__))
#define TAILOR_WRITES_FILES 1
#else
#define TAILOR_WRITES_FILES 0
#endif

#define DEFAULT_FOLDER "tailor-profile"

/* Chooses the file, and has it written at exit. An empty `folder` stands for the default. */
void tailor_process_start(const char *folder);

/* MemorySanitizer does not see the runtime's stores, and would report the bytes as uninitialized.
 */
void tailor_process_mark_written(const void *start, size_t size);

/* Documented in tailor/profile.h. */
__attribute__((visibility("default"))) int tailor_profile_flush(void);

#endif
