/* Chooses among proposals that overlap: the one that gains most first. */
#ifndef TAILOR_REGION_SELECT_H
#define TAILOR_REGION_SELECT_H

#include "region/pattern.h"

typedef VECTOR(Pattern) PatternList;

/* No two of their extents share an item. The best come first. */
PatternList select_patterns(Chart *chart, Arena *arena);

#endif
