/* Splits a text into lines of words, from which the drivers make documents. For C and C++. */
#ifndef BENCH_WORDS_H
#define BENCH_WORDS_H

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_WORDS = 16,
    MAX_WORD_BYTES = 32
};

typedef struct {
    int indent, count;
    char words[MAX_WORDS][MAX_WORD_BYTES];
} Line;

static inline void require(int holds, const char *problem)
{
    if (!holds) {
        fprintf(stderr, "%s\n", problem);
        exit(1);
    }
}

static inline FILE *open_argument(int argc, char **argv)
{
    require(argc == 2, "expected one file name");
    FILE *file = fopen(argv[1], "rb");
    require(file != NULL, "cannot open the input");
    return file;
}

/* Words are runs of printable ASCII, cut short where they do not fit. Returns 0 at the end. */
static inline int read_line(FILE *file, Line *line)
{
    char text[256];
    if (!fgets(text, sizeof text, file))
        return 0;
    const char *next = text;
    while (*next == ' ')
        next++;
    line->indent = (int)(next - text);
    line->count = 0;
    while (*next && line->count < MAX_WORDS) {
        char *word = line->words[line->count];
        int length = 0;
        while (*next > ' ' && *next <= '~' && length < MAX_WORD_BYTES - 1)
            word[length++] = *next++;
        word[length] = '\0';
        if (length > 0)
            line->count++;
        else
            next++;
    }
    return 1;
}

#endif
