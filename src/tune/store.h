/* A folder of built files, each named by the hash of its contents. Copies keep the permissions and
 * the time of change, which make goes by. */
#ifndef TAILOR_TUNE_STORE_H
#define TAILOR_TUNE_STORE_H

#include "support/error.h"
#include "support/map.h"

bool store_hash_file(const char *path, uint64_t *hash, Error *error);
bool store_add(const char *store, const char *path, uint64_t *hash, Error *error);
bool store_has(const char *store, uint64_t hash);
/* Replaces `path` atomically. */
bool store_copy_out(const char *store, uint64_t hash, const char *path, Error *error);
const char *store_path(Arena *arena, const char *store, uint64_t hash);
/* Removes the files whose hashes are not keys of `kept`. */
void store_prune(const char *store, const Map *kept);

#endif
