/* A profile in memory: block counts, and the values seen at each site. Needs no LLVM. */
#ifndef TAILOR_PROFILE_PROFILE_H
#define TAILOR_PROFILE_PROFILE_H

#include "support/arena.h"
#include "support/error.h"

#include <stdint.h>

typedef enum {
    SITE_CALL,   /* arguments of a direct call */
    SITE_TARGET, /* the callee of an indirect call */
    SITE_LOOP,   /* values that do not change within a loop, on entry to it */
    SITE_LOAD,   /* a field or global, just after it is loaded */
} SiteKind;

typedef enum {
    VALUE_INTEGER,  /* of up to 64 bits, zero-extended */
    VALUE_FLOAT,    /* the bits of a float or double */
    VALUE_FUNCTION, /* by symbol; one that has none is not listed */
    VALUE_POINTER,  /* census only: told apart within a run, and never stored as an address */
} ValueKind;

typedef enum {
    ORIGIN_OPERAND,     /* `index` is an operand of the site's call: an argument, or the callee */
    ORIGIN_PARAMETER,   /* of the site's function */
    ORIGIN_INSTRUCTION, /* its ordinal in the site's function, not counting debug intrinsics */
} Origin;

typedef struct {
    uint64_t bits;
    const char *symbol; /* for VALUE_FUNCTION */
} ProfileValue;

typedef struct {
    ProfileValue value;
    uint64_t count; /* out of the site's `samples`; never an overestimate */
    uint32_t runs;  /* in how many of the site's `runs` it was seen */
} ProfileCount;

typedef struct {
    Origin origin;
    uint32_t index;
    ValueKind kind;
    uint32_t width_bits;
    const char *description;     /* for people: "argument 2", "load at 14:9", "global stride" */
    VECTOR(ProfileCount) values; /* the most frequent first */
} ProfileOperand;

/* Values that occurred together. */
typedef struct {
    uint32_t operands;    /* a bit for each operand that takes part; at least two */
    ProfileValue *values; /* for each of the site's operands */
    uint64_t count;
    uint32_t runs;
} ProfileCombination;

typedef struct {
    SiteKind kind;
    uint32_t anchor;    /* the ordinal of the call, the load or the preheader's branch */
    const char *callee; /* of a SITE_CALL */
    const char *file;   /* NULL when unknown */
    uint32_t line;
    uint32_t column;
    uint64_t executions;
    uint64_t samples; /* the weight of those that were looked at; near `executions` */
    uint32_t runs;    /* that reached it */
    VECTOR(ProfileOperand) operands;
    VECTOR(ProfileCombination) combinations; /* the most frequent first */
} ProfileSite;

typedef struct {
    const char *name;        /* without the suffix that linking gives to clashing statics */
    const char *source;      /* tells statics apart, and survives moving the source tree */
    uint64_t body_hash;      /* of signature and instructions; the sites hold only while it does */
    uint64_t flow_hash;      /* LLVM's, under which the counts hold */
    VECTOR(uint64_t) counts; /* LLVM's counters */
    VECTOR(ProfileSite) sites;
} ProfileFunction;

/* A zeroed Profile is empty. All that it points to lives in `arena`. */
typedef struct {
    Arena arena;
    uint32_t runs;
    bool is_census;
    uint32_t damaged_records; /* skipped while reading */
    VECTOR(ProfileFunction) functions;
} Profile;

/* Adds a merged profile, a raw one, or a folder of either. Fails if the path is missing, holds no
 * profile, or is of a newer format. */
bool profile_read(Profile *profile, const char *path, Error *error);
/* Writes the merged format, atomically. */
bool profile_write(const Profile *profile, const char *path, Error *error);

#endif
