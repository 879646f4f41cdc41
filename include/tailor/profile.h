/* Saves the profile of a training run that does not end by `exit` or by returning from `main`.
 *
 * The calls can stay in the source: in a build without the profile runtime they return 0.
 */
#ifndef TAILOR_PROFILE_H
#define TAILOR_PROFILE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Writes all that the process and its shared libraries have recorded so far, replacing what they
 * wrote before. Returns 0, or the error number of a failure. Leaves `errno` alone. */
__attribute__((weak, visibility("default"))) int tailor_profile_flush(void);

/* The most bytes that a dump can take. It does not change while the program runs. */
__attribute__((weak, visibility("hidden"))) size_t tailor_profile_size(void);

/* Copies the profile of the calling program or shared library into `buffer`. Returns the bytes
 * used, or 0 if they do not fit. Saved as a file, they are a raw profile. */
__attribute__((weak, visibility("hidden"))) size_t tailor_profile_dump(void *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#define tailor_profile_flush() (tailor_profile_flush ? tailor_profile_flush() : 0)
#define tailor_profile_size() (tailor_profile_size ? tailor_profile_size() : 0)
#define tailor_profile_dump(buffer, size)                                                          \
    (tailor_profile_dump ? tailor_profile_dump(buffer, size) : 0)

#endif
