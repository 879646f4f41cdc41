/* Users' text, on its way in and on its way out. */
#ifndef TAILOR_SUPPORT_TEXT_H
#define TAILOR_SUPPORT_TEXT_H

#include "support/file.h"

#include <stdio.h>

/* Makes what any editor saved into plain text, in place where it can: without a byte-order mark,
 * with line feeds for CRLF, and in UTF-8 if the mark was that of UTF-16. */
void text_decode(Arena *arena, FileContents *contents);
/* Reads and decodes a file of at most `most_bytes`. */
bool text_read(Arena *arena, const char *path, uint64_t most_bytes, FileContents *contents,
               Error *error);

/* With control characters and what is not UTF-8 spelled out, as in `\x1b`. */
const char *text_printable(Arena *arena, const char *text);
/* Prints one printable line and its end, so that no name in it can command the terminal. */
void text_print_line(FILE *stream, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
