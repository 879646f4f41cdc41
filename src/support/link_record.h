/* One link of a build, as tailor-cc saw it, so that it can be repeated. */
#ifndef TAILOR_SUPPORT_LINK_RECORD_H
#define TAILOR_SUPPORT_LINK_RECORD_H

#include "support/arena.h"
#include "support/error.h"

/* Private, like TAILOR_HANDOFF: the folder in which tailor-cc leaves a record for each output. */
#define LINK_RECORD_VARIABLE "TAILOR_LINK_RECORDS"

typedef struct {
    const char *program; /* tailor-cc or tailor-c++ */
    const char *folder;  /* in which it ran */
    const char *output;
    StringList words;       /* with response files expanded */
    StringList settings;    /* from TAILOR_FLAGS */
    StringList environment; /* NAME=VALUE, of the few variables that clang reads */
} LinkRecord;

typedef VECTOR(LinkRecord) LinkRecordList;

/* Takes the record's folder and environment from this process, and makes its output absolute as a
 * report does. A later link of the same output replaces it. */
bool link_record_write(const LinkRecord *record, const char *records_folder, Error *error);
bool link_record_read_all(Arena *arena, const char *records_folder, LinkRecordList *records,
                          Error *error);

#endif
