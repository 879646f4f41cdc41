/* The file of timed variants that `tailor model collect` adds to. */
#ifndef TAILOR_TUNE_TIMINGS_FILE_H
#define TAILOR_TUNE_TIMINGS_FILE_H

#include "tune/variant.h"

typedef struct {
    Arena arena;
    const char *path;
    json_t *json;
    uint32_t *places; /* for each choice of the workspace, its index in the file or NO_INDEX */
    Map recorded;     /* the variant_key of each variant that the workspace can make */
} TimingsFile;

/* A missing file reads as an empty one. Call timings_file_release even if this fails. */
bool timings_file_open(TimingsFile *file, const char *path, Error *error);
/* Sets "program" or "workload": to `given`, else to the file's own, else to `fallback`. Fails if
 * the file has another than the given one. */
bool timings_file_name(TimingsFile *file, const char *key, const char *given, const char *fallback,
                       Error *error);
/* Finds the workspace's choices among the file's. Those of another profile or of older sources have
 * other features, and stay as they are. Required by the next two. */
bool timings_file_match(TimingsFile *file, const Workspace *workspace, Error *error);
bool timings_file_has(const TimingsFile *file, IndexList choices);
void timings_file_add(TimingsFile *file, const Workspace *workspace, const Variant *variant);

size_t timings_file_count(const TimingsFile *file);
bool timings_file_save(const TimingsFile *file, Error *error);
void timings_file_release(TimingsFile *file);

#endif
