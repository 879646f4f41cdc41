/* Finds regions that occur more than once. It only proposes: extent.h says what is legal.
 *
 * All items of one shape grow into regions in lockstep, and the group splits wherever they differ.
 * On straight code that builds a suffix tree; unlike one, it also follows branches and cleanups.
 */
#ifndef TAILOR_REGION_SEARCH_H
#define TAILOR_REGION_SEARCH_H

#include "region/chart.h"

/* Where a region grows: along this link of this node. */
typedef struct {
    uint16_t node;
    uint16_t link;
} Bud;

typedef struct {
    uint32_t *entries; /* items; part of an array that other proposals share, in any order */
    uint32_t entry_count;
    uint32_t node_count;
    const Bud *buds; /* for each node after the first */
    int64_t gain;    /* a guess from a few of them */
} Proposal;

typedef VECTOR(Proposal) ProposalList;

ProposalList search_regions(Chart *chart, Arena *arena);
/* Lists the items of the region at one entry. */
void search_replay(const Chart *chart, const Proposal *proposal, uint32_t entry, uint32_t *items);

#endif
