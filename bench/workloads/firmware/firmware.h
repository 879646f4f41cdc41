/* What start.c gives a freestanding program in place of a board: one input, one output, an end. */
#ifndef FIRMWARE_H
#define FIRMWARE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The program. The input is followed by a zero byte. */
void firmware_run(char *input, size_t size);

void firmware_write(const void *data, size_t size);
/* Unless `holds`, writes the message and ends with status 1. */
void firmware_require(int holds, const char *message);

#ifdef __cplusplus
}
#endif

#endif
