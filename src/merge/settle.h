/* The last word on a group: choosing its members and its policy by true bytes. */
#ifndef TAILOR_MERGE_SETTLE_H
#define TAILOR_MERGE_SETTLE_H

#include "merge/group.h"

/* Merges the part of the group that saves most, if any does. Returns whether it merged. */
bool settle_group(Group *group);

#endif
