/* Which functions may have parts merged, and which of them are worth compiling for it. */
#ifndef TAILOR_REGION_HOSTS_H
#define TAILOR_REGION_HOSTS_H

#include "shrink/shrinker.h"

/* Whether it is legal, and some of the function is in scope. */
bool hosts_admit(Shrinker *shrinker, LLVMValueRef function);

/* Whether a changed copy, whose size follows the function's own, may take its place. If not, the
 * report says why. */
bool hosts_accept_copy(Shrinker *shrinker, LLVMValueRef function, bool is_recursive,
                       const TrueSize *sizes);
/* For a copy that failed verification. */
void hosts_refuse_copy(Shrinker *shrinker, LLVMValueRef function, LLVMValueRef copy);

typedef struct {
    LLVMValueRef function;
    int64_t gain; /* an estimate */
    bool is_accepted;
} Bid;

typedef VECTOR(Bid) BidList;

/* Gives the budget to those that promise most for what compiling them, before and after, costs. */
void hosts_accept_bids(const Shrinker *shrinker, BidList bids, uint64_t budget);

#endif
