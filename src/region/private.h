/* Slots that belong to one extent alone. */
#ifndef TAILOR_REGION_PRIVATE_H
#define TAILOR_REGION_PRIVATE_H

#include "region/extent.h"

/* Whether, by its lifetime markers, no code outside the extent runs while the slot holds a value.
 * Then even a pointer to it that has escaped is of no use outside. */
bool private_lives_inside(Chart *chart, const Extent *extent, uint32_t slot);

#endif
