#include "cli/listing.h"

#include "profile/invariance.h"
#include "llvm/symbol_names.h"

#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <llvm-c/Core.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_locations(const void *left, const void *right)
{
    const ListedSite *a = left;
    const ListedSite *b = right;
    int order = strcmp(a->file, b->file);
    if (!order)
        order = COMPARE(a->site->line, b->site->line);
    if (!order)
        order = COMPARE(a->site->column, b->site->column);
    /* Functions and sites lie in sorted arrays. */
    if (!order)
        order = COMPARE(a->function, b->function);
    return order ? order : COMPARE(a->site, b->site);
}

Listing listing_create(Arena *arena, const Profile *profile, bool all)
{
    Listing listing = {.arena = arena, .profile = profile, .all = all};
    for (size_t i = 0; i < profile->functions.count; i++) {
        const ProfileFunction *function = &profile->functions.items[i];
        for (size_t j = 0; j < function->sites.count; j++) {
            const ProfileSite *site = &function->sites.items[j];
            const char *file = site->file ? site->file : function->source;
            listing.sites_reached += site->executions != 0;
            if (all || invariance_of_site(site) != INVARIANCE_NONE)
                VECTOR_PUSH(arena, &listing.sites, (ListedSite){function, site, file ? file : ""});
        }
    }
    if (listing.sites.count)
        qsort(listing.sites.items, listing.sites.count, sizeof(ListedSite), compare_locations);
    return listing;
}

bool listing_includes(const Listing *listing, const ProfileSite *site, uint64_t count)
{
    return listing->all || invariance_of_count(site, count) != INVARIANCE_NONE;
}

const char *listing_name(const Listing *listing, const char *symbol)
{
    if (!symbol)
        return NULL;
    char *signature = bridge_symbol_signature(symbol);
    const char *name = arena_string(listing->arena, signature, strlen(signature));
    LLVMDisposeMessage(signature);
    return name;
}

/* IR does not say whether an integer is signed. Negative numbers are the likelier meaning. */
static const char *integer_text(Arena *arena, uint64_t bits, uint32_t width_bits)
{
    unsigned unused_bits = width_bits > 1 && width_bits < 64 ? 64 - width_bits : 0;
    return arena_format(arena, "%" PRId64, (int64_t)(bits << unused_bits) >> unused_bits);
}

/* With the fewest digits that read back as the same number. */
static const char *float_text(Arena *arena, uint64_t bits, uint32_t width_bits)
{
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double number;
    } wide = {bits};
    bool is_narrow = width_bits == sizeof(float) * CHAR_BIT;
    double number = is_narrow ? narrow.number : wide.number;
    if (isnan(number))
        return arena_format(arena, "nan(0x%" PRIx64 ")", bits);
    for (int digits = FLT_DIG;; digits++) {
        const char *text = arena_format(arena, "%.*g", digits, number);
        if (digits == DBL_DECIMAL_DIG ||
            (is_narrow ? strtof(text, NULL) : strtod(text, NULL)) == number)
            return text;
    }
}

const char *listing_value(const Listing *listing, const ProfileOperand *operand, ProfileValue value)
{
    switch (operand->kind) {
    case VALUE_INTEGER:
        return integer_text(listing->arena, value.bits, operand->width_bits);
    case VALUE_FLOAT:
        return float_text(listing->arena, value.bits, operand->width_bits);
    case VALUE_FUNCTION:
    case VALUE_POINTER:
        break;
    }
    return value.symbol ? listing_name(listing, value.symbol)
                        : arena_format(listing->arena, "pointer #%" PRIu64, value.bits);
}

double listing_share(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

bool listing_takes_part(const ProfileCombination *combination, size_t operand)
{
    return operand < sizeof combination->operands * CHAR_BIT &&
           (combination->operands >> operand & 1);
}
