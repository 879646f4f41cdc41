/* A hash of the profile, plan and model that the options name, by their contents. */
#ifndef TAILOR_PIPELINE_INPUTS_HASH_H
#define TAILOR_PIPELINE_INPUTS_HASH_H

#include "pipeline/options.h"

/* Each adds to `*hash`. */
bool inputs_hash(const Options *options, uint64_t *hash, Error *error);
bool inputs_hash_file(const char *path, uint64_t *hash, Error *error);

#endif
