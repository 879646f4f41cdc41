/* Failure in library code: a function returns false and leaves a message for its caller. */
#ifndef TAILOR_SUPPORT_ERROR_H
#define TAILOR_SUPPORT_ERROR_H

#include <stdbool.h>

enum {
    ERROR_MESSAGE_BYTES = 8192,
};

/* One line that names the input, the cause and the remedy. Front ends add their own prefix. */
typedef struct {
    char message[ERROR_MESSAGE_BYTES];
} Error;

/* Always returns false, so that callers can `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
