/* Fuses runs into one copy that stays in their function. */
#ifndef TAILOR_REGION_FUSION_H
#define TAILOR_REGION_FUSION_H

#include "region/runs.h"

/* Runs with the same shapes, and where control goes after them. */
typedef struct {
    const Run *runs;
    uint32_t run_count;
    /* NULL if the runs end in terminators with the same successors. Otherwise each is in an arm of
     * this branch or switch, which is repeated after the fused code. */
    LLVMValueRef choice;
} Fusion;

/* An estimate of the bytes saved. Returns false if the runs cannot be fused. */
bool fusion_weigh(const Prices *prices, const Fusion *fusion, int32_t *gain);
/* For a fusion that has been weighed. */
void fusion_apply(Rules *rules, const Fusion *fusion);

#endif
