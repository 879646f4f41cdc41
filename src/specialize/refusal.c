#include "specialize/refusal.h"

static const struct {
    const char *name;
    const char *sentence;
} REFUSALS[] = {
    [REFUSAL_NONE] = {"none", "nothing stands in the way"},
    [REFUSAL_NOT_COPYABLE] =
        {"not-copyable", "its code must exist only once, or may be replaced at link or load time"},
    [REFUSAL_OBSERVABLE] =
        {"observable",
         "a constant could change its rounding, or the answer of __builtin_constant_p"},
    [REFUSAL_TOO_LARGE] = {"too-large", "its code is too large to copy"},
    [REFUSAL_INPUT_DEPENDENT] = {"input-dependent",
                                 "its values held in too few of the training runs"},
    [REFUSAL_COLD] = {"cold", "too little of the program's time is spent there"},
    [REFUSAL_NO_GAIN] = {"no-gain",
                         "the optimized copy is not enough faster than the generic code"},
    [REFUSAL_COSTLY_GUARD] = {"costly-guard", "its guards would slow other inputs too much"},
    [REFUSAL_GROWTH] = {"growth", "its gain does not pay for its bytes, or max-growth is used up"},
    [REFUSAL_OVERLAP] = {"overlap", "a better candidate covers the same code"},
    [REFUSAL_EFFORT] = {"effort", "the trials ended before its turn; a higher effort goes further"},
    [REFUSAL_BISECT] = {"bisect", "it comes after the limit that bisect sets"},
    [REFUSAL_POLICY] = {"policy", "it is not of the sort that the chosen policy takes"},
    [REFUSAL_PLAN] = {"plan", "the plan does not list it"},
    [REFUSAL_INVALID_IR] = {"invalid-ir", "its result failed verification"},
};

const char *refusal_name(Refusal refusal)
{
    return REFUSALS[refusal].name;
}

const char *refusal_sentence(Refusal refusal)
{
    return REFUSALS[refusal].sentence;
}
