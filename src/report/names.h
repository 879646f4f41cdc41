/* Symbols of C++ and Rust as people read them. Results are printable, and keep suffixes such as
 * `.merged.3`. */
#ifndef TAILOR_REPORT_NAMES_H
#define TAILOR_REPORT_NAMES_H

#include "support/arena.h"

/* `std::vector<geo::Polygon, std::allocator<geo::Polygon>>::at(unsigned long) const` */
const char *name_in_full(Arena *arena, const char *symbol);
/* `std::vector<…>::at`. A short name keeps its template arguments. */
const char *name_in_brief(Arena *arena, const char *symbol);

#endif
