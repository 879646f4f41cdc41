/* The combinations that the choices' conflicts allow. */
#ifndef TAILOR_TUNE_SEARCH_SPACE_H
#define TAILOR_TUNE_SEARCH_SPACE_H

#include "tune/search.h"

typedef struct {
    IndexList *conflicts; /* for each choice; both sides name the other, once */
    size_t count;
} SearchSpace;

typedef VECTOR(IndexList) CombinationList;

SearchSpace space_create(Arena *arena, const SearchChoice *choices, size_t count);

/* Lists every combination, the empty one too. False if there are more than `most`. */
bool space_enumerate(const SearchSpace *space, Arena *arena, size_t most, CombinationList *all);

/* A combination whose sum of `costs` no single exchange lowers. It has only negative costs. */
IndexList space_cheapest(const SearchSpace *space, Arena *arena, const double *costs);

IndexList combination_copy(Arena *arena, IndexList combination);
bool combination_has(IndexList combination, uint32_t choice);

#endif
