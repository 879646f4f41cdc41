/* How large and how deep an input may be. docs/limits.md lists them for users. Each is far above
 * real use, and keeps a wrong or damaged file from exhausting memory or time.
 */
#ifndef TAILOR_SUPPORT_INPUT_LIMITS_H
#define TAILOR_SUPPORT_INPUT_LIMITS_H

#include <stdint.h>

#define MEBIBYTE (UINT64_C(1) << 20)

/* Any file that is read whole. Programs with debug information reach gigabytes. */
#define MAX_FILE_BYTES (8192 * MEBIBYTE)
/* A pipe or a device tells no size, so it is refused only after this much has been read. */
#define MAX_STREAM_BYTES (256 * MEBIBYTE)
/* A plan, a model or timings, of which model/ holds none above 100 kB. Also the response files
 * that one argument leads to, together. */
#define MAX_TEXT_BYTES (64 * MEBIBYTE)
/* A report, of which real programs give a few megabytes. Parsing takes ten times as much memory. */
#define MAX_REPORT_BYTES (1024 * MEBIBYTE)

enum {
    /* Builds nest two or three deep. */
    MAX_RESPONSE_DEPTH = 64,
    /* That one argument leads to. Files that each name the next one twice reach billions. */
    MAX_RESPONSE_FILES = 10000,
    /* Of a link's linker scripts, with those that they include. One may include itself. */
    MAX_LINKER_SCRIPTS = 100,
    /* A link has at most a few hundred candidates, as each must do 0.4% of the work. */
    MAX_PLAN_ENTRIES = 10000,
    /* Training goes no deeper than ten. */
    MAX_TREE_DEPTH = 64,
    /* Tailor has fewer than a hundred. */
    MAX_FEATURES = 1000,
    /* In one raw profile, which states their number without holding them. There are fewer
     * counters than basic blocks. */
    MAX_RAW_COUNTERS = 1 << 25,
};

#endif
