/* What must hold for every input. Each aborts if it does not. */
#ifndef TAILOR_FUZZ_PROMISE_H
#define TAILOR_FUZZ_PROMISE_H

#include "support/file.h"

#include <stdio.h>
#include <stdlib.h>

static inline void promise(bool holds, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "broken promise: %s\n", what);
    abort();
}

/* Passes `ok` on. A refusal must name the input. */
bool promise_clear_refusal(bool ok, const Error *error);

/* Takes the place of standard output until one of the promises below ends it. */
typedef struct {
    FILE *original;
    FileContents text;
} Capture;

void capture_start(Capture *capture);
/* UTF-8, with no control character but the line feed. */
void promise_printable(Capture *capture);
void promise_json(Capture *capture);

#endif
