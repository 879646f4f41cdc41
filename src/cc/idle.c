#include "cc/idle.h"

#include "support/file.h"
#include "support/words.h"

const char IDLE_REASON[] = "the link held no bitcode to work on; compile the objects again with "
                           "tailor-cc and -O2, -O3, -Os or -Oz";

/* Autoconf, CMake and Meson may take any message for a missing feature. */
static bool is_trial_of_build_system(const Invocation *invocation)
{
    const char *name = file_base_name(invocation->output ? invocation->output : "");
    return invocation_is_probe(invocation) || word_after(name, "conftest") ||
           word_after(name, "cmTC_") || word_after(name, "sanitycheck") ||
           word_after(name, "output.exe");
}

static bool only_asks_linker(const Invocation *invocation)
{
    static const char *const QUESTIONS[] = {"--version", "-version", "-v", "-V", "--help", "-help"};
    for (size_t i = 0; i < COUNT_OF(QUESTIONS); i++)
        if (words_contain(invocation->linker_words, QUESTIONS[i]))
            return true;
    return false;
}

/* A debug build's link line often has no level, so there only a flag for profiles shows intent. */
static bool asks_to_optimize(const Invocation *invocation)
{
    if (invocation->level != LEVEL_UNSET || invocation->has_sources)
        return invocation->level > LEVEL_DEBUG;
    for (size_t i = 0; i < invocation->settings.count; i++) {
        const char *setting = invocation->settings.items[i];
        if (word_after(setting, "generate") || word_after(setting, "use=") ||
            word_after(setting, "plan="))
            return true;
    }
    return false;
}

bool idle_is_worth_saying(const Invocation *invocation, const Plan *plan)
{
    return plan->links_program && !plan->compiles_bitcode && invocation->lto != LTO_OFF &&
           asks_to_optimize(invocation) && !is_trial_of_build_system(invocation) &&
           !only_asks_linker(invocation);
}
