/* Reads what a training run wrote. The format is described in docs/runtime.md. Needs no LLVM. */
#ifndef TAILOR_PROFILE_RAW_H
#define TAILOR_PROFILE_RAW_H

#include "profile/profile.h"

/* Whether the bytes start like a raw profile, of any version. */
bool raw_recognize(const void *bytes, size_t size);
/* The same for all files of one run: those of a process, its shared libraries and its forked
 * children. 0 when unknown. */
uint64_t raw_run_id(const void *bytes, size_t size);
/* Reads one file, as one run, into an empty profile. Damaged records are skipped and counted.
 * Fails only for another version or too many counters. A file with nothing usable in it gives no
 * run. */
bool raw_parse(Profile *empty, const void *bytes, size_t size, const char *path, Error *error);

#endif
