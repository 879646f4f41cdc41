#include "cli/cost_profile.h"

#include "cli/message.h"
#include "pipeline/notes.h"
#include "pipeline/prepare.h"
#include "profile/attach.h"
#include "support/file.h"
#include "support/toolchain.h"
#include "support/words.h"
#include "llvm/flow.h"
#include "llvm/pgo.h"
#include "llvm/walk.h"

#include <sys/stat.h>

static const char INDEXED_MAGIC[] = "\xFFlprofi\x81";
static const char RAW_MAGIC[] = "\x81rforpl\xFF";

/* LLVM's reader trusts the file's offsets and can crash, so another process tries it first. */
static bool check_indexed(const char *path, Error *error)
{
    Arena arena = {0};
    Toolchain toolchain;
    const char *messages;
    int status = 0;
    bool ok = toolchain_locate(&toolchain, &arena, error);
    if (ok) {
        const char *tool =
            arena_format(&arena, "%s/llvm-profdata", file_folder(&arena, toolchain.clang));
        const char *command[] = {tool, "show", "--", path, NULL};
        ok = toolchain_run(&arena, command, &messages, &status, error);
    }
    arena_release(&arena);
    return ok && (status == 0 || error_set(error,
                                           "the profile '%s' is damaged, or too new for LLVM %d; "
                                           "merge it again with that version's llvm-profdata",
                                           path, TAILOR_LLVM_MAJOR));
}

bool cost_profile_open(CostProfile *counts, const char *path, Error *error)
{
    *counts = (CostProfile){.path = path};
    if (!path)
        return true;
    Arena arena = {0};
    FileContents contents;
    struct stat file;
    /* A pipe could not be read twice. */
    bool is_read = stat(path, &file) == 0 && S_ISREG(file.st_mode) &&
                   file_read(&arena, path, &contents, error);
    bool is_raw = is_read && word_after(contents.bytes, RAW_MAGIC);
    counts->kind =
        is_read && word_after(contents.bytes, INDEXED_MAGIC) ? COUNTS_LLVM : COUNTS_TAILOR;
    arena_release(&arena);
    if (is_raw)
        return error_set(
            error, "'%s' is a raw profile of LLVM's; convert it with 'llvm-profdata merge'", path);
    return counts->kind == COUNTS_LLVM ? check_indexed(path, error)
                                       : profile_read(&counts->profile, path, error);
}

static bool has_counts(LLVMModuleRef module)
{
    return LLVMGetModuleFlag(module, "ProfileSummary", strlen("ProfileSummary")) != NULL;
}

bool cost_profile_apply_to_file(const CostProfile *counts, LLVMModuleRef module, const char *name,
                                Error *error)
{
    if (counts->kind != COUNTS_LLVM)
        return true;
    if (has_counts(module))
        return error_set(error, "'%s' holds a profile already; leave --profile out", name);
    char *problem = bridge_pgo_apply_file(module, counts->path);
    bool ok = !problem || error_set(error,
                                    "cannot apply the profile '%s' to '%s' (%s); give the sources "
                                    "instead, or compile them with -fprofile-use",
                                    counts->path, name, problem);
    LLVMDisposeMessage(problem);
    return ok;
}

static bool judge_match(const CostProfile *counts, uint32_t matched, uint32_t unmatched,
                        const char *remedy, Error *error)
{
    if (!matched)
        return error_set(error, "the profile '%s' matches no function of the inputs; %s",
                         counts->path, remedy);
    if (unmatched) {
        Arena arena = {0};
        message_warning(arena_format(
            &arena, "the profile '%s' matches only %u of %u functions, and the rest is guessed; %s",
            counts->path, matched, matched + unmatched, remedy));
        arena_release(&arena);
    }
    return true;
}

static bool check_llvm_counts(const CostProfile *counts, LLVMModuleRef module, Error *error)
{
    uint32_t defined = 0;
    uint32_t matched = 0;
    FOR_EACH_FUNCTION (function, module) {
        uint64_t entries;
        if (LLVMIsDeclaration(function))
            continue;
        defined++;
        matched += bridge_entry_count(function, &entries);
    }
    return judge_match(counts, matched, defined - matched,
                       "give the sources and flags that it was recorded with", error);
}

static bool attach(const CostProfile *counts, LLVMModuleRef module, Error *error)
{
    Arena arena = {0};
    bool is_profiled = has_counts(module) || notes_read(&arena, module, NOTES_PROFILED).count;
    arena_release(&arena);
    if (is_profiled)
        return error_set(error,
                         "cannot apply the profile '%s': an input is instrumented or holds a "
                         "profile already; give the plain inputs, or leave --profile out",
                         counts->path);
    Options options = options_default();
    if (!prepare_module(module, &options, counts->profile.is_census, error))
        return false;
    AttachSummary summary = attach_profile(module, &counts->profile);
    return judge_match(counts, summary.matched_functions, summary.stale_functions,
                       "give all the inputs and flags that it was recorded with, or train again",
                       error);
}

bool cost_profile_apply_to_program(const CostProfile *counts, LLVMModuleRef module, Error *error)
{
    if (counts->kind == COUNTS_LLVM)
        return check_llvm_counts(counts, module, error);
    return counts->kind == COUNTS_NONE || attach(counts, module, error);
}
