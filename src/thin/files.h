/* The files that pass between the steps of a ThinLTO link.
 *
 *     survey    lld resolves symbols and imports functions; the plugin saves each module
 *     summary   similar modules are joined in groups of bounded size
 *     jobs      the first module of a group stands for all of it, and the others become empty
 *
 * A job is a module that needs no other file but the profile: lld's threads run it, or a compiler
 * on another machine.
 */
#ifndef TAILOR_THIN_FILES_H
#define TAILOR_THIN_FILES_H

#include "support/arena.h"
#include "support/error.h"
#include "support/file.h"

#include <llvm-c/Types.h>

typedef enum {
    THIN_RESOLVED, /* the module, as the survey saw it */
    THIN_EMPTIED,  /* the job of a module whose code another holds */
    THIN_JOB,
} ThinFile;

/* `module_id` is lld's name for the module. */
const char *thin_file_path(Arena *arena, const char *folder, const char *module_id, ThinFile kind);
/* Whether the path is that of a THIN_RESOLVED file. */
bool thin_file_is_resolved(const char *path);
bool thin_file_write(const char *path, LLVMModuleRef module, Error *error);
/* Gives the bitcode in a file of ours, or in a plain bitcode file. */
bool thin_file_read(Arena *arena, const char *path, FileContents *bitcode, Error *error);
/* Returns NULL on failure. */
LLVMModuleRef thin_file_load(LLVMContextRef context, const char *path, Error *error);

#endif
