#include "fuzz/promise.h"

#include "fuzz/target.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

bool promise_clear_refusal(bool ok, const Error *error)
{
    if (!ok)
        promise(strstr(error->message, INPUT_PATH) != NULL, error->message);
    return ok;
}

/* glibc lets a program assign to stdout. */
void capture_start(Capture *capture)
{
    capture->original = stdout;
    stdout = open_memstream(&capture->text.bytes, &capture->text.size);
}

static FileContents capture_end(Capture *capture)
{
    promise(fclose(stdout) == 0, "output fits in memory");
    stdout = capture->original;
    return capture->text;
}

void promise_printable(Capture *capture)
{
    FileContents text = capture_end(capture);
    promise(!u8_check((const uint8_t *)text.bytes, text.size), "output is UTF-8");
    for (size_t i = 0; i < text.size; i++)
        promise(text.bytes[i] == '\n' || !iscntrl((unsigned char)text.bytes[i]),
                "output has no control character");
    free(text.bytes);
}

void promise_json(Capture *capture)
{
    FileContents text = capture_end(capture);
    json_error_t cause;
    json_t *json = json_loadb(text.bytes, text.size, JSON_DECODE_INT_AS_REAL, &cause);
    promise(json != NULL, cause.text);
    json_decref(json);
    free(text.bytes);
}
