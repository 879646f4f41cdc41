#include "pipeline/options.h"

#include "specialize/saved_plan.h"
#include "support/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    SETTING_EFFORT,
    SETTING_THREADS,
    SETTING_GOAL,
    SETTING_EXCLUDE,
    SETTING_REPORT,
    SETTING_GENERATE,
    SETTING_CENSUS,
    SETTING_USE,
    SETTING_PLAN,
    SETTING_POLICY,
    SETTING_MODEL,
    SETTING_CHOICES,
    SETTING_MAX_GROWTH,
    SETTING_MAX_GROUP,
    SETTING_THIN_GROUP,
    SETTING_MAX_FRAME_GROWTH,
    SETTING_ALIGNER,
    SETTING_MAX_CELLS,
    SETTING_ICF,
    SETTING_RELOCATION,
    SETTING_OUTPUT_NAME,
    SETTING_NO_MERGE,
    SETTING_NO_REGIONS,
    SETTING_NO_BRANCHES,
    SETTING_NO_REORDERING,
    SETTING_NO_INLINING,
    SETTING_NO_BACKEND,
    SETTING_NO_COLD,
    SETTING_NO_LOOP_ALIGNMENT,
    SETTING_NO_SPECIALIZE,
    SETTING_NO_FRAME_POINTERS,
    SETTING_BISECT,
    SETTING_FORCE,
} Setting;

enum {
    MOST_THREADS = 256,
};

static const char TRAINING_FOLDER[] = "tailor-profile";

/* The choices of a setting are listed in the order of their enum. */
static const OptionInfo SETTINGS[] = {
    [SETTING_EFFORT] = {"effort", "1..3", "how long to search (default 2)"},
    [SETTING_THREADS] = {"threads", "N", "for trial compiles (default 0: one for each core)"},
    [SETTING_GOAL] = {"goal", "auto|size|speed", "what a merge may cost; auto follows -O"},
    [SETTING_EXCLUDE] = {"exclude", "PATTERN", "leave these functions or files alone"},
    [SETTING_REPORT] = {"report", "PATH", "write a JSON report to a file or folder"},
    [SETTING_GENERATE] = {"generate", "DIR", "train, and write profiles here (tailor-profile)"},
    [SETTING_CENSUS] = {"census", NULL, "train slowly, and record every argument"},
    [SETTING_USE] = {"use", "PATH", "optimize with this profile, or folder of them"},
    [SETTING_PLAN] = {"plan", "FILE", "specialize as `tailor tune` chose"},
    [SETTING_POLICY] = {"policy", "rule|model|all|ali|perianayagam",
                        "what chooses specializations"},
    [SETTING_MODEL] = {"model", "FILE", "choose by this model from `tailor model train`"},
    [SETTING_CHOICES] = {"choices", NULL, "report every possible specialization"},
    [SETTING_MAX_GROWTH] = {"max-growth", "PERCENT", "code that specializing may add (default 40)"},
    [SETTING_MAX_GROUP] = {"max-group", "N", "functions in one merge (default unlimited)"},
    [SETTING_THIN_GROUP] = {"thin-group", "N", "instructions in a ThinLTO group (default 50000)"},
    [SETTING_MAX_FRAME_GROWTH] = {"max-frame-growth", "BYTES",
                                  "stack added to a function (default 128)"},
    [SETTING_ALIGNER] = {"aligner", "progressive|exact", "how functions are lined up"},
    [SETTING_MAX_CELLS] = {"max-cells", "N", "the exact aligner's budget (default 4194304)"},
    [SETTING_ICF] = {"icf", "none|safe|all", "what the linker will fold (default safe)"},
    [SETTING_RELOCATION] = {"relocation", "auto|static|pic", "how the code will be generated"},
    [SETTING_OUTPUT_NAME] = {"output-name", "PATH", "names the report within a report folder"},
    [SETTING_NO_MERGE] = {"no-merge", NULL, "merge no functions, regions or branches"},
    [SETTING_NO_REGIONS] = {"no-regions", NULL, "do not merge parts of functions"},
    [SETTING_NO_BRANCHES] = {"no-branches", NULL, "do not fuse similar branches"},
    [SETTING_NO_REORDERING] = {"no-reordering", NULL,
                               "does nothing: reordering code saved no bytes"},
    [SETTING_NO_INLINING] = {"no-inlining", NULL, "leave inlining to LLVM's guess"},
    [SETTING_NO_BACKEND] = {"no-backend", NULL, "leave the code generator's options alone"},
    [SETTING_NO_COLD] = {"no-cold", NULL, "do not compile a profile's cold code for size"},
    [SETTING_NO_LOOP_ALIGNMENT] = {"no-loop-alignment", NULL, "do not align a profile's hot loops"},
    [SETTING_NO_SPECIALIZE] = {"no-specialize", NULL,
                               "use only a profile's block counts and call targets"},
    [SETTING_NO_FRAME_POINTERS] = {"no-frame-pointers", NULL, "in a link, add no frame pointers"},
    [SETTING_BISECT] = {"bisect", "N", "apply only the first N transformations"},
    [SETTING_FORCE] = {"force", NULL, "for testing: transform even where it does not pay"},
};

Options options_default(void)
{
    return (Options){
        .merge = true,
        .regions = true,
        .branches = true,
        .inlining = true,
        .backend = true,
        .cold = true,
        .loop_alignment = true,
        .frame_pointers = true,
        .specialize = true,
        .policy = POLICY_RULE,
        .max_growth_percent = 40,
        .thin_group = 50000,
        .effort = 2,
        .bisect = OPTION_UNLIMITED,
        .max_group = OPTION_UNLIMITED,
        .aligner = ALIGNER_PROGRESSIVE,
        .max_cells = 1U << 22,
        .max_frame_growth = 128,
        .goal = GOAL_AUTO,
        .icf = ICF_SAFE,
        .relocation = RELOCATION_AUTO,
    };
}

const OptionInfo *options_info(size_t index)
{
    return index < COUNT_OF(SETTINGS) ? &SETTINGS[index] : NULL;
}

static bool equals(const char *word, const char *text, size_t length)
{
    return strlen(word) == length && strncmp(word, text, length) == 0;
}

/* A `most` of OPTION_UNLIMITED also admits the word "unlimited". */
static bool parse_number(const OptionInfo *info, const char *value, uint32_t least, uint32_t most,
                         uint32_t *number, Error *error)
{
    bool open_ended = most == OPTION_UNLIMITED;
    if (open_ended && strcmp(value, "unlimited") == 0) {
        *number = OPTION_UNLIMITED;
        return true;
    }
    char *end;
    unsigned long long parsed = strtoull(value, &end, 10);
    if (!isdigit((unsigned char)*value) || *end || parsed < least || parsed > most)
        return error_set(error, "'%s' is not a valid %s; give a number from %u to %u%s", value,
                         info->name, least, most, open_ended ? ", or 'unlimited'" : "");
    *number = (uint32_t)parsed;
    return true;
}

static bool parse_choice(const OptionInfo *info, const char *value, unsigned *choice, Error *error)
{
    const char *rest = info->value;
    for (unsigned index = 0; *rest; index++) {
        size_t length = strcspn(rest, "|");
        if (equals(value, rest, length)) {
            *choice = index;
            return true;
        }
        rest += length + (rest[length] == '|');
    }
    return error_set(error, "'%s' is not a valid %s; give one of %s", value, info->name,
                     info->value);
}

static void store_switch(Options *options, Setting setting)
{
    switch (setting) {
    case SETTING_CHOICES:
        options->lists_choices = true;
        break;
    case SETTING_NO_SPECIALIZE:
        options->specialize = false;
        break;
    case SETTING_NO_MERGE:
        options->merge = false;
        break;
    case SETTING_NO_REGIONS:
        options->regions = false;
        break;
    case SETTING_NO_BRANCHES:
        options->branches = false;
        break;
    case SETTING_NO_REORDERING: /* released, so builds may still pass it */
        break;
    case SETTING_NO_INLINING:
        options->inlining = false;
        break;
    case SETTING_NO_BACKEND:
        options->backend = false;
        break;
    case SETTING_NO_COLD:
        options->cold = false;
        break;
    case SETTING_NO_LOOP_ALIGNMENT:
        options->loop_alignment = false;
        break;
    case SETTING_NO_FRAME_POINTERS:
        options->frame_pointers = false;
        break;
    case SETTING_FORCE:
        options->force = true;
        break;
    default:
        break;
    }
}

static bool store(Options *options, Arena *arena, Setting setting, const char *value, Error *error)
{
    const OptionInfo *info = &SETTINGS[setting];
    unsigned choice = 0;
    if (info->value && strchr(info->value, '|') && !parse_choice(info, value, &choice, error))
        return false;
    switch (setting) {
    case SETTING_EFFORT:
        return parse_number(info, value, 1, 3, &options->effort, error);
    case SETTING_THREADS:
        return parse_number(info, value, 0, MOST_THREADS, &options->threads, error);
    case SETTING_MAX_GROUP:
        return parse_number(info, value, 2, OPTION_UNLIMITED, &options->max_group, error);
    case SETTING_MAX_FRAME_GROWTH:
        return parse_number(info, value, 0, OPTION_UNLIMITED, &options->max_frame_growth, error);
    case SETTING_MAX_CELLS:
        return parse_number(info, value, 0, OPTION_UNLIMITED - 1, &options->max_cells, error);
    case SETTING_BISECT:
        return parse_number(info, value, 0, OPTION_UNLIMITED, &options->bisect, error);
    case SETTING_THIN_GROUP:
        return parse_number(info, value, 0, OPTION_UNLIMITED, &options->thin_group, error);
    case SETTING_MAX_GROWTH:
        return parse_number(info, value, 0, OPTION_UNLIMITED, &options->max_growth_percent, error);
    case SETTING_GENERATE:
        options->training_folder = arena_string(arena, value, strlen(value));
        options->profile_path = NULL;
        break;
    case SETTING_CENSUS:
        options->census = true;
        options->profile_path = NULL;
        if (!options->training_folder)
            options->training_folder = TRAINING_FOLDER;
        break;
    case SETTING_USE:
        options->profile_path = arena_string(arena, value, strlen(value));
        options->training_folder = NULL;
        options->census = false;
        break;
    case SETTING_PLAN:
        options->plan_path = arena_string(arena, value, strlen(value));
        options->training_folder = NULL;
        options->census = false;
        break;
    case SETTING_POLICY:
        options->policy = (SpecializePolicy)choice;
        break;
    case SETTING_MODEL:
        options->model_path = arena_string(arena, value, strlen(value));
        options->policy = POLICY_MODEL;
        break;
    case SETTING_GOAL:
        options->goal = (Goal)choice;
        break;
    case SETTING_ALIGNER:
        options->aligner = (Aligner)choice;
        break;
    case SETTING_ICF:
        options->icf = (Icf)choice;
        break;
    case SETTING_RELOCATION:
        options->relocation = (Relocation)choice;
        break;
    case SETTING_EXCLUDE:
        VECTOR_PUSH(arena, &options->excludes, arena_string(arena, value, strlen(value)));
        break;
    case SETTING_REPORT:
        options->report_path = arena_string(arena, value, strlen(value));
        break;
    case SETTING_OUTPUT_NAME:
        options->output_name = arena_string(arena, value, strlen(value));
        break;
    default:
        store_switch(options, setting);
    }
    return true;
}

static bool refuse_unknown(Arena *arena, const char *name, size_t length, Error *error)
{
    const char *known = SETTINGS[0].name;
    for (size_t i = 1; i < COUNT_OF(SETTINGS); i++)
        known = arena_format(arena, "%s, %s", known, SETTINGS[i].name);
    return error_set(error, "unknown setting '%.*s'; the settings are %s", (int)length, name,
                     known);
}

bool options_apply(Options *options, Arena *arena, const char *setting, Error *error)
{
    size_t length = strcspn(setting, "=");
    bool has_value = setting[length] == '=';
    const char *value = setting + length + has_value;
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const OptionInfo *info = &SETTINGS[i];
        if (!equals(info->name, setting, length))
            continue;
        if (i == SETTING_GENERATE && !has_value)
            value = TRAINING_FOLDER;
        if (info->value && !*value)
            return error_set(error, "%s needs a value: %s=%s", info->name, info->name, info->value);
        if (!info->value && has_value)
            return error_set(error, "%s takes no value; remove '=%s'", info->name, value);
        return store(options, arena, (Setting)i, value, error);
    }
    return refuse_unknown(arena, setting, length, error);
}

bool options_finish(Options *options, Arena *arena, Error *error)
{
    if (!options->plan_path || options->profile_path || options->training_folder)
        return true;
    if (file_is_stream(options->plan_path))
        return error_set(error,
                         "the plan '%s' is a pipe or a device, but is read more than once; save "
                         "it to a file beside its profile",
                         options->plan_path);
    SavedPlan plan;
    if (!saved_plan_read(&plan, arena, options->plan_path, error))
        return false;
    options->profile_path = plan.profile_path;
    return plan.profile_path ||
           error_set(error, "the plan file '%s' names no \"profile\"; give one as use=PATH",
                     plan.path);
}
