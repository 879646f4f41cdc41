/* What `tailor` says on standard error: one line for each message. */
#ifndef TAILOR_CLI_MESSAGE_H
#define TAILOR_CLI_MESSAGE_H

#include "cli/command.h"
#include "support/error.h"

#include <stdint.h>

/* The ending of a noun that follows `count`. */
const char *message_plural(uint64_t count);
/* Relative to `folder` if `path` lies within it. */
const char *message_short_path(const char *path, const char *folder);

void message_warning(const char *text);
/* Returns STATUS_FAILED. */
Status message_failure(const Error *error);
/* Points to the help of `command`, or of `tailor` if it is NULL. Returns STATUS_USAGE. */
Status message_usage(const Command *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
