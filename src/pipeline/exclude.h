/* Which functions the user has told Tailor to leave alone, and where a function came from. */
#ifndef TAILOR_PIPELINE_EXCLUDE_H
#define TAILOR_PIPELINE_EXCLUDE_H

#include "pipeline/options.h"
#include "report/report.h"

#include <llvm-c/Types.h>

/* Marks each defined function that carries the source annotation, matches an exclude pattern or is
 * placed code. The mark is kept in the IR, so it survives from the compile step to the link. */
void exclude_mark(LLVMModuleRef module, const Options *options);
bool exclude_is_marked(LLVMValueRef function);
/* Marked as placed code, and not at the user's wish. */
bool exclude_is_only_placed(LLVMValueRef function);

/* Notes the module's source file on each of its functions, as `!tailor.source` metadata, which
 * changes no code. Call it before linking modules, which forgets their names. */
void function_record_sources(LLVMModuleRef module);

typedef struct {
    const char *path; /* NULL if none was recorded */
    bool is_static;   /* in that file: a link makes most other functions local too */
} FunctionSource;

FunctionSource function_source(Arena *arena, LLVMValueRef function);

/* The name and source position of a function, copied into `arena`: from debug information, else
 * the file that the compile step recorded. */
ReportFunction function_describe(Arena *arena, LLVMValueRef function);

#endif
