#include "merge/reason.h"

static const struct {
    const char *name;
    const char *sentence;
} REASONS[] = {
    [REASON_NONE] = {"none", "nothing stands in the way"},
    [REASON_EXCLUDED] = {"excluded", "it is excluded by a pattern or an annotation"},
    [REASON_OPTNONE] = {"optnone", "it is marked optnone"},
    [REASON_VARARGS] = {"varargs", "variadic arguments cannot be forwarded"},
    [REASON_MUSTTAIL] = {"musttail", "its guaranteed tail calls fix its signature"},
    [REASON_RETURNS_TWICE] = {"returns-twice", "it calls setjmp or another returns_twice function"},
    [REASON_COMPUTED_GOTO] = {"computed-goto", "the address of one of its labels is taken"},
    [REASON_RETURN_ADDRESS] = {"return-address", "it reads its own return or frame address"},
    [REASON_COROUTINE] = {"coroutine", "it is a coroutine that has not been split"},
    [REASON_CALLING_CONVENTION] = {"calling-convention",
                                   "its calling convention or entry code is special"},
    [REASON_DYNAMIC_STACK] = {"dynamic-stack", "its stack frame has no fixed size"},
    [REASON_COMDAT] = {"comdat", "it refers to a local symbol that the linker may discard"},
    [REASON_ATTRIBUTE] = {"attribute", "it has an attribute that merging might not honour"},
    [REASON_METADATA] = {"metadata", "it has metadata that merging might not honour"},
    [REASON_INSTRUCTION] = {"instruction", "it has an instruction that cannot be shared safely"},
    [REASON_DIFFERENT_SECTION] = {"different-section", "a similar function is in another section"},
    [REASON_DIFFERENT_SETTINGS] = {"different-settings",
                                   "a similar function has other target features, code "
                                   "generation settings, exception handling or by-value "
                                   "parameters"},
    [REASON_TAIL_RECURSION] = {"tail-recursion",
                               "it may loop through tail calls, which have to stay jumps"},
    [REASON_SPEED] =
        {"speed", "it is compiled for speed, and the time that merging adds outweighs the bytes"},
    [REASON_NO_SAVING] = {"no-saving", "merging it with similar functions saves no bytes"},
    [REASON_FRAME_GROWTH] = {"frame-growth", "its stack use would grow past max-frame-growth"},
    [REASON_EFFORT] = {"effort", "the search ended before its turn; a higher effort goes further"},
    [REASON_UNMEASURABLE] = {"unmeasurable", "it cannot be compiled apart from its module"},
    [REASON_INVALID_IR] = {"invalid-ir", "the merged function failed verification"},
};

const char *reason_name(Reason reason)
{
    return REASONS[reason].name;
}

const char *reason_sentence(Reason reason)
{
    return REASONS[reason].sentence;
}
