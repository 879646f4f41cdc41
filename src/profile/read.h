/* Finds profiles on disk and combines them. profile_read, in profile.h, takes a single path. */
#ifndef TAILOR_PROFILE_READ_H
#define TAILOR_PROFILE_READ_H

#include "profile/profile.h"

/* Drops rare values only once all paths are in, so their order does not matter. */
bool profile_read_all(Profile *profile, StringList paths, Error *error);

#endif
