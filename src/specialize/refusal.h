/* Why a candidate was not specialized. */
#ifndef TAILOR_SPECIALIZE_REFUSAL_H
#define TAILOR_SPECIALIZE_REFUSAL_H

typedef enum {
    REFUSAL_NONE,
    REFUSAL_NOT_COPYABLE,
    REFUSAL_OBSERVABLE,
    REFUSAL_TOO_LARGE,
    REFUSAL_INPUT_DEPENDENT,
    REFUSAL_COLD,
    REFUSAL_NO_GAIN,
    REFUSAL_COSTLY_GUARD,
    REFUSAL_GROWTH,
    REFUSAL_OVERLAP,
    REFUSAL_EFFORT,
    REFUSAL_BISECT,
    REFUSAL_POLICY,
    REFUSAL_PLAN,
    REFUSAL_INVALID_IR,
} Refusal;

/* The stable name that reports and remarks use. */
const char *refusal_name(Refusal refusal);
const char *refusal_sentence(Refusal refusal);

#endif
