/* Each choice is compiled on top of those accepted so far. Most act on one function at a time, so a
 * sample of the module judges them. What the outliner finds grows with the program, so a choice
 * that has it find more is judged on all of the code, where the budget allows. */
#include "shrink/backend_options.h"

#include "pipeline/exclude.h"
#include "shrink/backend_registers.h"
#include "shrink/backend_rules.h"
#include "shrink/backend_sample.h"
#include "shrink/scope.h"

enum {
    X86_64 = 1U << 0U,
    AARCH64 = 1U << 1U,
    THUMB = 1U << 2U,
    ANY = X86_64 | AARCH64 | THUMB,
};

/* The functions whose code a choice can change. */
typedef enum {
    REACH_ALL,
    REACH_CALLS,     /* all, and may leave them an operation that is a library call */
    REACH_SIZE,      /* LLVM confines it to those compiled for size */
    REACH_REGISTERS, /* all; see backend_registers.c */
    REACH_OUTLINED,  /* those that we leave without `nooutline` */
} Reach;

/* What a choice must be measured on. */
typedef enum {
    NEEDS_SAMPLE,
    NEEDS_FAIR_SAMPLE, /* it can win in small functions and lose more in large ones, as in bzip2 */
    NEEDS_WHOLE,
} Need;

typedef struct {
    const char *name;
    const char *value;
} Setting;

typedef struct {
    const char *kind; /* for the report */
    unsigned targets;
    Reach reach;
    Need need;
    Setting settings[2];
} Choice;

/* The percentages are of lua's code and unwind tables, on LLVM 22. */
static const Choice CHOICES[] = {
    /* The outliner does not count the 28 bytes of a new function's unwind entry: 3.8%. */
    {"outliner-threshold",
     AARCH64,
     REACH_SIZE,
     NEEDS_SAMPLE,
     {{"outliner-benefit-threshold", "29"}}},
    /* Orders blocks for few and short jumps: 1.8% on x86-64, 0.4 to 0.8% on ARM. Not in LLVM 19. */
    {"layout", ANY, REACH_SIZE, NEEDS_SAMPLE, {{"apply-ext-tsp-for-size", "true"}}},
    /* A constant that is hoisted out of a loop takes a register to save: 0.6 to 1.9%. */
    {"hoisting", ANY, REACH_ALL, NEEDS_FAIR_SAMPLE, {{"disable-machine-licm", "true"}}},
    /* Strength reduction adds counters, for which Thumb has few short registers: 3% of zlib. */
    {"counters", THUMB, REACH_CALLS, NEEDS_SAMPLE, {{"disable-lsr", "true"}}},
    /* A table's entries take four bytes each, and the jump through it about twenty: 0.7%. */
    {"switches", X86_64, REACH_ALL, NEEDS_SAMPLE, {{"min-jump-table-entries", "10"}}},
    /* Scheduling shuffles sequences that the outliner would have found equal: 1.6% and 0.4%. */
    {"scheduling",
     AARCH64 | THUMB,
     REACH_ALL,
     NEEDS_FAIR_SAMPLE,
     {{"disable-post-ra", "true"}, {"enable-misched", "false"}}},
    /* Not on ARM, where the outliner takes registers that callers were told it leaves alone. */
    {"ipra", X86_64, REACH_REGISTERS, NEEDS_SAMPLE, {{"enable-ipra", "true"}}},
    /* On x86-64 the outliner counts instructions, not bytes: 0.4%, and a loss by default. */
    {"outliner",
     X86_64,
     REACH_OUTLINED,
     NEEDS_WHOLE,
     {{"enable-machine-outliner", "always"}, {"outliner-benefit-threshold", "18"}}},
    /* Outlines the calls of outlined code: 0.3%. */
    {"outliner-rerun", AARCH64, REACH_SIZE, NEEDS_WHOLE, {{"machine-outliner-reruns", "1"}}},
};

/* For all compiles of the sample, by effort and in percent of the module. On x86-64 the other steps
 * have had their share. */
static const uint32_t X86_64_BUDGETS[] = {[1] = 5, [2] = 35, [3] = 130};
static const uint32_t ARM_BUDGETS[] = {[1] = 5, [2] = 85, [3] = 600};

typedef struct {
    ValueList functions;
    uint64_t bytes; /* under the choices accepted so far; 0 until measured */
} Subject;

typedef struct {
    Shrinker *shrinker;
    Arena arena;
    ValueList transparent; /* for IPRA */
    ValueList for_size;    /* what the sample is taken from */
    Subject sample;
    bool sample_is_fair;
    Subject whole;
} Chooser;

static unsigned target_of(const Shrinker *shrinker)
{
    const char *triple = LLVMGetTarget(shrinker->module);
    if (backend_is_x86_64(shrinker))
        return X86_64;
    if (strncmp(triple, "aarch64", strlen("aarch64")) == 0)
        return AARCH64;
    return strncmp(triple, "thumb", strlen("thumb")) == 0 ? THUMB : 0;
}

static bool is_reached(LLVMValueRef function, Reach reach)
{
    if (reach == REACH_SIZE)
        return attribute_find(function, -1, "optsize") || attribute_find(function, -1, "minsize");
    return reach != REACH_OUTLINED && !attribute_find(function, -1, "optnone");
}

/* Placed code may change, as long as it needs nothing more. */
static bool tolerates(const Shrinker *shrinker, LLVMValueRef function, Reach reach)
{
    if (!exclude_is_only_placed(function))
        return backend_may_slow(shrinker, function);
    return reach != REACH_CALLS && is_reached(function, REACH_SIZE) &&
           scope_covers_function(shrinker->options, function);
}

static bool is_allowed(const Shrinker *shrinker, const Choice *choice)
{
    const CodeGenerator *generator = shrinker->options->generator;
    if (!(choice->targets & target_of(shrinker)))
        return false;
    for (size_t i = 0; i < COUNT_OF(choice->settings) && choice->settings[i].name; i++)
        if (!generator->exists(choice->settings[i].name) ||
            generator->was_given(choice->settings[i].name))
            return false;
    FOR_EACH_FUNCTION (function, shrinker->module)
        if (backend_has_code(function) && is_reached(function, choice->reach) &&
            !tolerates(shrinker, function, choice->reach))
            return false;
    /* What looks beyond one function crashes on functions that are added along the way. */
    if ((choice->reach == REACH_REGISTERS || choice->need == NEEDS_WHOLE) &&
        backend_needs_thunks(shrinker->module))
        return false;
    /* The outliner may take the instruction that marks the target of an indirect jump, and fails on
     * what IPRA has not generated. */
    if (choice->reach == REACH_OUTLINED)
        return !generator->was_given("enable-ipra") &&
               !LLVMGetModuleFlag(shrinker->module, "cf-protection-branch",
                                  strlen("cf-protection-branch"));
    return choice->reach != REACH_REGISTERS || backend_allows_ipra(shrinker);
}

static void take_sample(Chooser *chooser, size_t compiles)
{
    const Shrinker *shrinker = chooser->shrinker;
    const uint32_t *budgets = backend_is_x86_64(shrinker) ? X86_64_BUDGETS : ARM_BUDGETS;
    uint64_t work = (shrinker_budget(shrinker, budgets[shrinker->options->effort]) -
                     shrinker->target.size->compiled_work) /
                    compiles;
    chooser->sample.functions = backend_sample(&chooser->arena, chooser->for_size, work);
    chooser->sample_is_fair = backend_sample_is_fair(chooser->for_size, work);
}

/* IPRA shows only in a caller that is compiled with its callee. */
static void add_transparent_callees(Chooser *chooser)
{
    ValueList *sample = &chooser->sample.functions;
    Map missing = {0};
    for (size_t i = 0; i < chooser->transparent.count; i++)
        map_put(&chooser->arena, &missing, map_key(chooser->transparent.items[i]), 0);
    for (size_t i = 0; i < sample->count; i++)
        map_put(&chooser->arena, &missing, map_key(sample->items[i]), NO_INDEX);
    for (size_t i = 0; i < sample->count; i++) {
        LLVMValueRef function = sample->items[i];
        FOR_EACH_BLOCK (block, function) {
            FOR_EACH_INSTRUCTION (instruction, block) {
                LLVMValueRef callee = is_call(instruction) ? LLVMGetCalledValue(instruction) : NULL;
                if (!callee || map_get(&missing, map_key(callee)) == NO_INDEX)
                    continue;
                map_put(&chooser->arena, &missing, map_key(callee), NO_INDEX);
                VECTOR_PUSH(&chooser->arena, sample, callee);
                chooser->sample.bytes = 0;
            }
        }
    }
}

static uint64_t measure(const Chooser *chooser, const Subject *subject)
{
    uint64_t bytes = 0;
    return size_measure_together(chooser->shrinker->target.size, subject->functions.items,
                                 subject->functions.count, &bytes)
               ? bytes
               : UNMEASURABLE_BYTES;
}

static void apply(const Chooser *chooser, const Choice *choice, bool is_on)
{
    for (size_t i = 0; i < COUNT_OF(choice->settings) && choice->settings[i].name; i++)
        chooser->shrinker->options->generator->set(choice->settings[i].name,
                                                   is_on ? choice->settings[i].value : NULL);
}

/* Outlined code goes to .text. Returns the functions that it marks. */
static ValueList fence_outliner(Chooser *chooser, LLVMAttributeRef no_outline)
{
    ValueList fenced = {0};
    for (size_t i = 0; i < chooser->whole.functions.count; i++) {
        LLVMValueRef function = chooser->whole.functions.items[i];
        const char *section = LLVMGetSection(function);
        if (attribute_is_on(function, -1, no_outline) ||
            (!(section && *section) && backend_may_slow(chooser->shrinker, function) &&
             backend_is_plain(chooser->shrinker, function)))
            continue;
        attribute_add(function, -1, no_outline);
        VECTOR_PUSH(&chooser->arena, &fenced, function);
    }
    return fenced;
}

static void try_choice(Chooser *chooser, const Choice *choice, Subject *subject)
{
    Shrinker *shrinker = chooser->shrinker;
    if (!subject->bytes)
        subject->bytes = measure(chooser, subject);

    LLVMAttributeRef mark = NULL;
    ValueList marked = {0};
    if (choice->reach == REACH_REGISTERS) {
        mark = attribute_create(shrinker->rules.context, "nobuiltin");
        marked = backend_hide_others(shrinker->module, &chooser->arena, chooser->transparent);
    } else if (choice->reach == REACH_OUTLINED) {
        mark = attribute_create_string(shrinker->rules.context, "nooutline", "");
        marked = fence_outliner(chooser, mark);
    }
    apply(chooser, choice, true);
    uint64_t bytes = measure(chooser, subject);
    if (MAX(bytes, subject->bytes) == UNMEASURABLE_BYTES ||
        (bytes >= subject->bytes && !shrinker->options->force)) {
        apply(chooser, choice, false);
        for (size_t i = 0; i < marked.count; i++)
            attribute_remove(marked.items[i], -1, mark);
        return;
    }
    if (choice->reach == REACH_REGISTERS)
        backend_keep_callee_saves(shrinker->module);
    shrinker_record(shrinker,
                    (ReportRewrite){.kind = choice->kind,
                                    .places = (uint32_t)subject->functions.count,
                                    .bytes_before = subject->bytes,
                                    .bytes_after = bytes},
                    (ValueList){0});
    subject->bytes = bytes;
}

static void try_all(Chooser *chooser)
{
    Shrinker *shrinker = chooser->shrinker;
    const Choice *allowed[COUNT_OF(CHOICES)];
    size_t count = 0;
    size_t compiles = 1;
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        if (!is_allowed(shrinker, &CHOICES[i]))
            continue;
        allowed[count++] = &CHOICES[i];
        compiles += CHOICES[i].need != NEEDS_WHOLE;
    }
    take_sample(chooser, compiles);
    bool samples_all = chooser->sample.functions.count == chooser->for_size.count;
    for (size_t i = 0; i < count && !shrinker_is_done(shrinker); i++) {
        const Choice *choice = allowed[i];
        bool is_whole = choice->need == NEEDS_WHOLE && !samples_all;
        if ((is_whole && shrinker->options->effort < 3) ||
            (choice->need == NEEDS_FAIR_SAMPLE && !chooser->sample_is_fair))
            continue;
        if (choice->reach == REACH_REGISTERS) {
            chooser->transparent = backend_find_transparent(shrinker, &chooser->arena);
            add_transparent_callees(chooser);
        }
        try_choice(chooser, choice, is_whole ? &chooser->whole : &chooser->sample);
    }
}

void backend_choose_options(Shrinker *shrinker)
{
    Chooser chooser = {.shrinker = shrinker};
    FOR_EACH_FUNCTION (function, shrinker->module) {
        if (!backend_has_code(function))
            continue;
        VECTOR_PUSH(&chooser.arena, &chooser.whole.functions, function);
        if (backend_may_slow(shrinker, function))
            VECTOR_PUSH(&chooser.arena, &chooser.for_size, function);
    }
    if (chooser.for_size.count)
        try_all(&chooser);
    arena_release(&chooser.arena);
}

void backend_reset_options(const CodeGenerator *generator)
{
    for (const Choice *choice = CHOICES; choice < CHOICES + COUNT_OF(CHOICES); choice++)
        for (size_t i = 0; i < COUNT_OF(choice->settings) && choice->settings[i].name; i++)
            if (generator->exists(choice->settings[i].name) &&
                !generator->was_given(choice->settings[i].name))
                generator->set(choice->settings[i].name, NULL);
}
