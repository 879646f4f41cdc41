/* The variants from which a model learns most: each choice alone, then random combinations. */
#ifndef TAILOR_TUNE_SAMPLER_H
#define TAILOR_TUNE_SAMPLER_H

#include "tune/random.h"
#include "tune/workspace.h"

typedef struct {
    Arena *arena;
    const Workspace *workspace;
    IndexList singles; /* in the order of trying */
    size_t next_single;
    IndexList combinable;
    Map drawn;
    Random random;
} Sampler;

Sampler sampler_create(Arena *arena, const Workspace *workspace);
/* Never gives the same compatible choices twice. False when it finds no more. */
bool sampler_draw(Sampler *sampler, IndexList *choices);
/* Keeps a choice out of later combinations. */
void sampler_avoid(Sampler *sampler, uint32_t choice);

#endif
