#include "llvm/source_path.h"

#include "llvm/debug.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static const char *folder_of(Arena *arena, LLVMMetadataRef file)
{
    unsigned length = 0;
    const char *folder = file ? LLVMDIFileGetDirectory(file, &length) : NULL;
    return arena_string(arena, folder, length);
}

const char *source_path_of_scope(Arena *arena, LLVMMetadataRef scope)
{
    LLVMMetadataRef file = scope ? LLVMDIScopeGetFile(scope) : NULL;
    unsigned length = 0;
    const char *name = file ? LLVMDIFileGetFilename(file, &length) : NULL;
    if (!length)
        return NULL;
    /* clang splits an absolute path after the folders that it shares with the working one. */
    const char *folder = folder_of(arena, file);
    if (*name == '/' || !*folder ||
        strcmp(folder, folder_of(arena, bridge_scope_unit_file(scope))) == 0)
        return arena_string(arena, name, length);
    return arena_format(arena, "%s/%.*s", folder, (int)length, name);
}
