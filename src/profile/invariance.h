/* Which values held often enough to matter, by the definitions of the RIFS paper's section 3. */
#ifndef TAILOR_PROFILE_INVARIANCE_H
#define TAILOR_PROFILE_INVARIANCE_H

#include "profile/profile.h"

typedef enum {
    INVARIANCE_NONE,
    INVARIANCE_SEMI, /* in 10% of the samples or more */
    INVARIANCE_FULL, /* in every sample */
} Invariance;

Invariance invariance_of_count(const ProfileSite *site, uint64_t count);
Invariance invariance_of_operand(const ProfileSite *site, const ProfileOperand *operand);
/* That of its most invariant operand. */
Invariance invariance_of_site(const ProfileSite *site);

/* The paper's Table 1 and Figures 1 and 2. An argument counts once for each call site. */
typedef struct {
    uint64_t functions;  /* that ran */
    uint64_t call_sites; /* that ran */
    uint64_t calls;
    uint64_t invariant_calls;       /* at sites with a fully or semi-invariant integer argument */
    uint64_t fully_invariant_calls; /* at sites with a fully invariant argument of any type */
    uint64_t semi_invariant_integers;
    uint64_t fully_invariant_integers;
    uint64_t fully_invariant_floats;
    uint64_t fully_invariant_pointers;
} CensusTotals;

CensusTotals invariance_census_totals(const Profile *profile);

#endif
