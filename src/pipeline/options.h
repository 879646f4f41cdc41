/* The settings that every front end shares, and their one parser. Needs no LLVM.
 *
 * A setting is spelled `NAME` or `NAME=VALUE`. The wrappers prefix it with `-ftailor-`, the
 * commands with `--`, and opt takes it bare: `tailor-merge<force;max-group=3>`.
 */
#ifndef TAILOR_PIPELINE_OPTIONS_H
#define TAILOR_PIPELINE_OPTIONS_H

#include "support/arena.h"
#include "support/error.h"

#include <stdint.h>

typedef enum {
    ALIGNER_PROGRESSIVE,
    ALIGNER_EXACT,
} Aligner;

typedef enum {
    GOAL_AUTO,  /* size for functions compiled with -Os or -Oz, speed for the others */
    GOAL_SIZE,  /* merge whatever saves bytes */
    GOAL_SPEED, /* charge each merge for the run time that it adds */
} Goal;

/* What chooses among the specializer's candidates. */
typedef enum {
    POLICY_RULE,
    POLICY_MODEL,
    POLICY_ALL,
    POLICY_ALI,
    POLICY_PERIANAYAGAM,
} SpecializePolicy;

/* What the linker will fold by itself, and so is no gain of ours. */
typedef enum {
    ICF_NONE,
    ICF_SAFE,
    ICF_ALL,
} Icf;

typedef enum {
    RELOCATION_AUTO, /* as the module's PIC level says */
    RELOCATION_STATIC,
    RELOCATION_PIC,
} Relocation;

#define OPTION_UNLIMITED UINT32_MAX

/* The options of the code generator that will compile the module. They are the whole process's, so
 * only the plugin offers them, and only at the end of a link. */
typedef struct {
    bool (*exists)(const char *name);
    bool (*was_given)(const char *name);              /* by the user */
    void (*set)(const char *name, const char *value); /* NULL restores the default */
} CodeGenerator;

typedef struct Stage Stage;

typedef struct {
    bool merge;                     /* no-merge clears it */
    bool regions;                   /* no-regions clears it; needs `merge` too */
    bool branches;                  /* no-branches clears it; needs `merge` too */
    bool inlining;                  /* no-inlining clears it */
    bool backend;                   /* no-backend clears it */
    bool cold;                      /* no-cold clears it */
    bool loop_alignment;            /* no-loop-alignment clears it */
    bool frame_pointers;            /* no-frame-pointers clears it */
    bool specialize;                /* no-specialize clears it */
    uint32_t max_growth_percent;    /* max-growth=PERCENT: the specializer's budget, default 40 */
    const char *training_folder;    /* generate[=DIR]; NULL unless this is a training build */
    bool census;                    /* census, which implies generate */
    const char *profile_path;       /* use=PATH, or NULL; it and generate cancel each other */
    SpecializePolicy policy;        /* policy=NAME */
    const char *model_path;         /* model=FILE, which implies policy=model; or NULL */
    const char *plan_path;          /* plan=FILE, or NULL */
    bool lists_choices;             /* choices */
    bool force;                     /* force */
    uint32_t effort;                /* effort=1..3, default 2 */
    uint32_t threads;               /* threads=N; 0, the default, is one for each core */
    uint32_t bisect;                /* bisect=N, default unlimited */
    uint32_t max_group;             /* max-group=N (2 or more) or unlimited, the default */
    uint32_t thin_group;            /* thin-group=N: in instructions, default 50000 */
    Aligner aligner;                /* aligner=progressive|exact */
    uint32_t max_cells;             /* max-cells=N: the exact aligner's budget, default 4194304 */
    uint32_t max_frame_growth;      /* max-frame-growth=BYTES or unlimited, default 128 */
    Goal goal;                      /* goal=auto|size|speed */
    Icf icf;                        /* icf=none|safe|all, default safe */
    Relocation relocation;          /* relocation=auto|static|pic */
    StringList excludes;            /* exclude=PATTERN, repeatable */
    const char *report_path;        /* report=PATH, or NULL */
    const char *output_name;        /* output-name=PATH: the file being linked, or NULL */
    bool is_part;                   /* no setting; the module is one of a ThinLTO link's */
    const CodeGenerator *generator; /* no setting; NULL unless code generation comes next */
    Stage *stage; /* no setting; given by stage_run, under which every transformation runs */
    const char *flag_prefix; /* no setting; how advice spells settings, if not as -ftailor-NAME */
} Options;

Options options_default(void);
/* Applies one setting, without its prefix. Strings are copied into `arena`. */
bool options_apply(Options *options, Arena *arena, const char *setting, Error *error);
/* Call after the last setting: a plan brings its profile, unless another was given. */
bool options_finish(Options *options, Arena *arena, Error *error);

typedef struct {
    const char *name;
    const char *value; /* how help shows the value; NULL if the setting takes none */
    const char *help;
} OptionInfo;

/* Lists the settings, for help and for command lines. Returns NULL past the last. */
const OptionInfo *options_info(size_t index);

#endif
