/* The merged profile: JSON Lines, with a header and then one function a line. docs/profiles.md
 * describes it. profile_write, declared in profile.h, is the other half.
 */
#ifndef TAILOR_PROFILE_FORMAT_H
#define TAILOR_PROFILE_FORMAT_H

#include "profile/profile.h"

bool format_recognize(const char *bytes, size_t size);
/* Skips and counts damaged records. Fails on a damaged header or a newer format. */
bool format_parse(Profile *empty, const char *bytes, size_t size, const char *path, Error *error);

/* Whether the operand is wide enough to have had this value. */
bool format_bits_fit(const ProfileOperand *operand, uint64_t bits);

const char *format_site_kind(SiteKind kind);
const char *format_value_kind(ValueKind kind);

#endif
