/* Command-line words, as GNU response files spell them.
 *
 * White space separates words, single or double quotes group them, and a backslash takes the next
 * character literally, inside quotes too.
 */
#ifndef TAILOR_SUPPORT_WORDS_H
#define TAILOR_SUPPORT_WORDS_H

#include "support/arena.h"
#include "support/error.h"

/* Appends the words of `text`. It is decoded as by text_decode, and an open quote ends with it. */
void words_split(Arena *arena, const char *text, StringList *words);
/* The text that words_split turns back into `words`. */
char *words_join(Arena *arena, StringList words);

/* Appends `word`, or if it is `@FILE`, the words of that file, expanded in turn. As in clang, a
 * word that names no file stays as it is. */
bool words_expand(Arena *arena, const char *word, StringList *words, Error *error);

/* What follows `prefix` in `word`, or NULL if `word` starts otherwise. */
const char *word_after(const char *word, const char *prefix);
/* Reads `NAME VALUE` or `NAME=VALUE`, and leaves `*cursor` on the last word that it used. A missing
 * value is empty. */
bool words_read_option(char ***cursor, const char *name, const char **value);
bool words_contain(StringList words, const char *word);
void words_append(Arena *arena, StringList *words, StringList more);
/* The command that has the shell run `line`. */
StringList words_for_shell(Arena *arena, const char *line);

#endif
