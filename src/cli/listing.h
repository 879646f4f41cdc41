/* What `tailor profile show` lists, in the order and the spelling that text and JSON share. */
#ifndef TAILOR_CLI_LISTING_H
#define TAILOR_CLI_LISTING_H

#include "profile/profile.h"

typedef struct {
    const ProfileFunction *function;
    const ProfileSite *site;
    const char *file; /* the site's, or else the function's source */
} ListedSite;

typedef struct {
    Arena *arena;
    const Profile *profile;
    bool all;                 /* variable sites and rare values too */
    VECTOR(ListedSite) sites; /* by source location */
    size_t sites_reached;     /* listed or not */
} Listing;

Listing listing_create(Arena *arena, const Profile *profile, bool all);
bool listing_includes(const Listing *listing, const ProfileSite *site, uint64_t count);

/* Demangled; NULL for NULL. */
const char *listing_name(const Listing *listing, const char *symbol);
const char *listing_value(const Listing *listing, const ProfileOperand *operand,
                          ProfileValue value);
/* From 0 to 1, and 0 if `whole` is. */
double listing_share(uint64_t part, uint64_t whole);
bool listing_takes_part(const ProfileCombination *combination, size_t operand);

/* Both write to standard output. */
void listing_print_text(const Listing *listing);
void listing_print_json(const Listing *listing);

#endif
