/* Finding similar functions without comparing all pairs, as in F3M (Stirling et al., "Fast
 * Focused Function Merging").
 *
 * A MinHash fingerprint estimates the share of short instruction sequences that two bodies have in
 * common. Locality-sensitive hashing puts bodies that agree on a band of it into one bucket, and a
 * query looks at a bounded number of entries in each of its buckets.
 */
#ifndef TAILOR_MERGE_SIMILAR_H
#define TAILOR_MERGE_SIMILAR_H

#include "merge/body.h"

enum {
    FINGERPRINT_LENGTH = 64,
};

/* The same in every module. */
typedef struct {
    uint32_t minima[FINGERPRINT_LENGTH];
} Fingerprint;

typedef struct {
    uint32_t item;
    uint32_t agreement; /* equal minima, out of FINGERPRINT_LENGTH */
} Neighbour;

/* All that the search needs of a body until it forms a group, in far less memory. */
typedef struct {
    Fingerprint fingerprint;
    uint64_t structure_hash;
    uint64_t machine_hash;
    uint32_t structure;
    uint32_t identity;
    uint32_t step_count;
} Sketch;

typedef VECTOR(Neighbour) NeighbourList;
typedef struct SimilarIndex SimilarIndex;

Sketch sketch_of(const Body *body);
uint32_t fingerprint_agreement(const Fingerprint *a, const Fingerprint *b);

/* Items are places in `sketches`, where NULL is skipped. The index does not keep the sketches. */
SimilarIndex *similar_index_build(Arena *arena, const Sketch *const *sketches, uint32_t count);
/* Takes an item out of all later answers. */
void similar_index_remove(SimilarIndex *index, uint32_t item);
/* The most similar first. The list is valid until the next query. */
NeighbourList similar_index_query(SimilarIndex *index, uint32_t item, uint32_t min_agreement);

#endif
