/* `tailor profile show`, for people. */
#include "cli/listing.h"
#include "cli/message.h"
#include "profile/invariance.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdio.h>

static const char *printable(const Listing *listing, const char *text)
{
    return text_printable(listing->arena, text);
}

static void print_heading(const Listing *listing, const ListedSite *listed)
{
    const ProfileSite *site = listed->site;
    printf("\n%s", *listed->file ? printable(listing, listed->file) : "<unknown file>");
    if (site->line)
        printf(":%" PRIu32 ":%" PRIu32, site->line, site->column);
    printf(": %s", printable(listing, listing_name(listing, listed->function->name)));
    if (site->kind == SITE_CALL && site->callee)
        printf(" calls %s", printable(listing, listing_name(listing, site->callee)));
    else if (site->kind == SITE_LOOP)
        fputs(" enters a loop", stdout);
    else
        fputs(site->kind == SITE_LOAD ? " loads a value" : " calls through a pointer", stdout);
    printf(", %" PRIu64 " time%s", site->executions, message_plural(site->executions));
    if (site->samples != site->executions)
        printf(" (%" PRIu64 " sampled)", site->samples);
    if (site->runs < listing->profile->runs)
        printf(", in %" PRIu32 " run%s", site->runs, message_plural(site->runs));
    putchar('\n');
}

/* Starts the line of a value or a combination. */
static void print_count(const Listing *listing, const ProfileSite *site, uint64_t count,
                        uint32_t runs)
{
    static const char *const NAMES[] = {
        [INVARIANCE_NONE] = "rare", [INVARIANCE_SEMI] = "semi", [INVARIANCE_FULL] = "fully"};
    Invariance invariance = invariance_of_count(site, count);
    double percent = 100 * listing_share(count, site->samples);
    /* Rounding must not make a value look as if it always held. */
    printf("  %-5s %5.1f%% %12" PRIu64 "  ", NAMES[invariance],
           invariance == INVARIANCE_FULL ? percent : MIN(percent, 99.9), count);
    if (listing->profile->runs > 1)
        printf("%-12s ", runs >= site->runs
                             ? "all runs"
                             : arena_format(listing->arena, "%" PRIu32 " of %" PRIu32 " runs", runs,
                                            site->runs));
}

static void print_value(const Listing *listing, const ProfileOperand *operand, ProfileValue value)
{
    printf("%s = %s", operand->description ? printable(listing, operand->description) : "value",
           printable(listing, listing_value(listing, operand, value)));
}

static void print_operand(const Listing *listing, const ProfileSite *site,
                          const ProfileOperand *operand)
{
    for (size_t i = 0; i < operand->values.count; i++) {
        const ProfileCount *counted = &operand->values.items[i];
        if (!listing_includes(listing, site, counted->count))
            continue;
        print_count(listing, site, counted->count, counted->runs);
        print_value(listing, operand, counted->value);
        putchar('\n');
    }
}

static void print_combination(const Listing *listing, const ProfileSite *site,
                              const ProfileCombination *combination)
{
    print_count(listing, site, combination->count, combination->runs);
    const char *separator = "together: ";
    for (size_t i = 0; i < site->operands.count; i++) {
        if (!listing_takes_part(combination, i))
            continue;
        fputs(separator, stdout);
        print_value(listing, &site->operands.items[i], combination->values[i]);
        separator = ", ";
    }
    putchar('\n');
}

static void print_total(const char *label, uint64_t count)
{
    printf("  %-52s%12" PRIu64 "\n", label, count);
}

static void print_part(const char *label, uint64_t part, uint64_t whole)
{
    printf("  %-52s%12" PRIu64 " %5.1f%%\n", label, part, 100 * listing_share(part, whole));
}

static void print_census(const Profile *profile)
{
    CensusTotals totals = invariance_census_totals(profile);
    uint64_t arguments = totals.fully_invariant_integers + totals.fully_invariant_floats +
                         totals.fully_invariant_pointers;
    puts("\nCensus:");
    print_total("functions that ran", totals.functions);
    print_total("call sites that ran", totals.call_sites);
    print_total("calls", totals.calls);
    print_part("  with a fully or semi-invariant integer argument", totals.invariant_calls,
               totals.calls);
    print_part("  with a fully invariant argument of any type", totals.fully_invariant_calls,
               totals.calls);
    print_total("semi-invariant integer arguments", totals.semi_invariant_integers);
    print_total("fully invariant arguments", arguments);
    print_part("  integers", totals.fully_invariant_integers, arguments);
    print_part("  floating-point numbers", totals.fully_invariant_floats, arguments);
    print_part("  pointers", totals.fully_invariant_pointers, arguments);
}

void listing_print_text(const Listing *listing)
{
    const Profile *profile = listing->profile;
    printf("%" PRIu32 " run%s, %zu function%s, %zu site%s reached, %zu listed\n", profile->runs,
           message_plural(profile->runs), profile->functions.count,
           message_plural(profile->functions.count), listing->sites_reached,
           message_plural(listing->sites_reached), listing->sites.count);
    for (size_t i = 0; i < listing->sites.count; i++) {
        const ProfileSite *site = listing->sites.items[i].site;
        print_heading(listing, &listing->sites.items[i]);
        for (size_t j = 0; j < site->operands.count; j++)
            print_operand(listing, site, &site->operands.items[j]);
        for (size_t j = 0; j < site->combinations.count; j++)
            if (listing_includes(listing, site, site->combinations.items[j].count))
                print_combination(listing, site, &site->combinations.items[j]);
    }
    if (profile->is_census)
        print_census(profile);
}
