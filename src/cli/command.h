/* A subcommand of `tailor`. To add one, declare it here and list it in main.c. */
#ifndef TAILOR_CLI_COMMAND_H
#define TAILOR_CLI_COMMAND_H

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, /* bad input or a failed step */
    STATUS_USAGE = 2,
} Status;

typedef struct Command {
    const char *name;
    const char *summary; /* NULL leaves it out of the help */
    void (*print_help)(void);
    /* Takes the words after the command's name, ended by NULL. */
    Status (*run)(char **words);
    /* A command with a help of its own, named by this one's name and a second word; or NULL. */
    const struct Command *nested;
} Command;

extern const Command BUILD_COMMAND;
extern const Command TUNE_COMMAND;
extern const Command TUNE_TRIAL_COMMAND;
extern const Command MERGE_COMMAND;
extern const Command INSTRUMENT_COMMAND;
extern const Command SPECIALIZE_COMMAND;
extern const Command PROFILE_COMMAND;
extern const Command REPORT_COMMAND;
extern const Command COST_COMMAND;
extern const Command MODEL_COMMAND;
extern const Command COLLECT_COMMAND;
extern const Command DOCTOR_COMMAND;

#endif
