#include "profile/invariance.h"

#include "profile/combine.h"

enum {
    SEMI_INVARIANT_ONE_IN = 10,
};

Invariance invariance_of_count(const ProfileSite *site, uint64_t count)
{
    if (!count || (__uint128_t)count * SEMI_INVARIANT_ONE_IN < site->samples)
        return INVARIANCE_NONE;
    return count >= site->samples ? INVARIANCE_FULL : INVARIANCE_SEMI;
}

Invariance invariance_of_operand(const ProfileSite *site, const ProfileOperand *operand)
{
    return invariance_of_count(site, operand->values.count ? operand->values.items[0].count : 0);
}

Invariance invariance_of_site(const ProfileSite *site)
{
    Invariance most = INVARIANCE_NONE;
    for (size_t i = 0; i < site->operands.count; i++)
        most = MAX(most, invariance_of_operand(site, &site->operands.items[i]));
    return most;
}

static void count_call_site(CensusTotals *totals, const ProfileSite *site)
{
    bool has_invariant_integer = false;
    for (size_t i = 0; i < site->operands.count; i++) {
        const ProfileOperand *operand = &site->operands.items[i];
        Invariance invariance = invariance_of_operand(site, operand);
        if (operand->kind == VALUE_INTEGER) {
            has_invariant_integer |= invariance != INVARIANCE_NONE;
            totals->semi_invariant_integers += invariance == INVARIANCE_SEMI;
            totals->fully_invariant_integers += invariance == INVARIANCE_FULL;
        } else if (operand->kind == VALUE_FLOAT) {
            totals->fully_invariant_floats += invariance == INVARIANCE_FULL;
        } else {
            totals->fully_invariant_pointers += invariance == INVARIANCE_FULL;
        }
    }
    totals->call_sites++;
    totals->calls = count_add(totals->calls, site->executions);
    if (has_invariant_integer)
        totals->invariant_calls = count_add(totals->invariant_calls, site->executions);
    if (invariance_of_site(site) == INVARIANCE_FULL)
        totals->fully_invariant_calls = count_add(totals->fully_invariant_calls, site->executions);
}

static bool has_run(const ProfileFunction *function)
{
    bool ran = false;
    for (size_t i = 0; i < function->counts.count; i++)
        ran |= function->counts.items[i] != 0;
    for (size_t i = 0; i < function->sites.count; i++)
        ran |= function->sites.items[i].executions != 0;
    return ran;
}

CensusTotals invariance_census_totals(const Profile *profile)
{
    CensusTotals totals = {0};
    for (size_t i = 0; i < profile->functions.count; i++) {
        const ProfileFunction *function = &profile->functions.items[i];
        totals.functions += has_run(function);
        for (size_t j = 0; j < function->sites.count; j++) {
            const ProfileSite *site = &function->sites.items[j];
            if (site->kind == SITE_CALL && site->executions)
                count_call_site(&totals, site);
        }
    }
    return totals;
}
