/* Where calls may go, and where a run begins. */
#ifndef TAILOR_COST_TARGETS_H
#define TAILOR_COST_TARGETS_H

#include "cost/program.h"

/* Finds the groups and each routine's sites, given the roots. The published methods share an
 * indirect call among all address-taken functions of its type. The default narrows those to the
 * live ones and to a virtual call's slot, and follows functions handed to the C library. */
void targets_find(Program *program);

#endif
