/* Whether each small function is smaller with a frame pointer or without. */
#ifndef TAILOR_SHRINK_BACKEND_FRAMES_H
#define TAILOR_SHRINK_BACKEND_FRAMES_H

#include "shrink/shrinker.h"

void backend_choose_frames(Shrinker *shrinker);

#endif
