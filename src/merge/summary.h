/* The numbers and hashes by which whole bodies are compared. */
#ifndef TAILOR_MERGE_SUMMARY_H
#define TAILOR_MERGE_SUMMARY_H

#include "merge/body.h"

/* Sets personality, family, structure, identity and the hashes. `key` is empty, for scratch. */
void summary_fill(Body *body, const BodySettings *settings, Key *key);

#endif
