/* The training build, the training runs and the final build, with progress and a summary. */
#ifndef TAILOR_CLI_BUILD_STEPS_H
#define TAILOR_CLI_BUILD_STEPS_H

#include "cli/build_recipe.h"
#include "cli/command.h"
#include "cli/training_binaries.h"
#include "profile/profile.h"
#include "support/supervisor.h"

typedef struct {
    StringList build;    /* a command, or a single line for the shell */
    StringList training; /* lines for the shell */
    const char *clean;   /* a line for the shell, or NULL */

    /* For a build that finds Tailor by itself, as cargo's does. */
    bool keeps_compilers;       /* CC and CXX stay as they are */
    const char *output_tree;    /* holds outputs and our folder; NULL for the working folder */
    const char *no_link_advice; /* or NULL */
} BuildRequest;

/* Prints its own errors. However it ends, no training binary is left. */
Status build_steps_run(const BuildRequest *request);

/* The same steps one by one, for the commands that go on from there. */
typedef struct {
    Arena arena;
    const BuildRequest *request;
    BuildRecipe recipe;
    Supervisor supervisor;
    StringList user_settings; /* from TAILOR_FLAGS */
    const char *user_report;
    const char *working_folder;
    const char *folder; /* of this tree and build command, under .tailor */
    TrainingSearch search;
    const char *training_reports;
    const char *final_reports;
    const char *link_records;
    const char *profile_path;
    Profile profile;
    StringList expected; /* what the training build made, and the final one must make again */
} Builder;

typedef enum {
    FINAL_PLAIN,
    FINAL_WITH_CHOICES, /* its links are recorded, and report their choices */
    FINAL_UNSPECIALIZED_WITH_CHOICES,
} FinalBuild;

/* Call builder_finish even if this fails. */
bool builder_start(Builder *builder, const BuildRequest *request, Error *error);
bool builder_train(Builder *builder, Error *error);
/* Stands in for builder_train, given what that once left in `profile` and `expected`. */
bool builder_reuse_training(Builder *builder, const char *profile, StringList outputs,
                            Error *error);
bool builder_build(Builder *builder, FinalBuild kind, Error *error);
/* For after a failure. */
void builder_discard_training_binaries(Builder *builder);
/* Does not return if there was an interruption. */
void builder_finish(Builder *builder);

#endif
