/* lld's own cache knows neither the other members of a group nor the profile. So the results are
 * kept here instead, under a hash of the whole job, and lld only generates their code. */
#include "thin/job.h"

#include "pipeline/notes.h"
#include "pipeline/pipeline.h"
#include "report/parts.h"
#include "support/hash.h"
#include "thin/constructors.h"
#include "thin/files.h"
#include "llvm/checkpoint.h"
#include "llvm/walk.h"

#include <fcntl.h>
#include <inttypes.h>
#include <llvm-c/BitWriter.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *module_id(Arena *arena, LLVMModuleRef module)
{
    size_t length;
    const char *id = LLVMGetModuleIdentifier(module, &length);
    return arena_string(arena, id, length);
}

bool thin_survey(LLVMModuleRef module, const Handoff *handoff, Error *error)
{
    Arena arena = {0};
    const char *id = module_id(&arena, module);
    constructors_drop_discarded(module);
    bool ok =
        thin_file_write(thin_file_path(&arena, handoff->survey, id, THIN_RESOLVED), module, error);
    bridge_module_empty(module);
    ok = ok &&
         thin_file_write(thin_file_path(&arena, handoff->survey, id, THIN_EMPTIED), module, error);
    arena_release(&arena);
    return ok;
}

static bool has_code(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function))
            return true;
    return false;
}

/* NULL for a module that stands for itself. */
static const char *find_job(Arena *arena, LLVMModuleRef module, const Handoff *handoff)
{
    if (!handoff->jobs)
        return handoff->job;
    const char *path = thin_file_path(arena, handoff->jobs, module_id(arena, module), THIN_JOB);
    return access(path, F_OK) == 0 ? path : NULL;
}

/* LLVM prunes the files whose names start as its own do. Much of a report is gathered only on
 * request. */
static const char *cache_entry(Arena *arena, const Handoff *handoff, FileContents job,
                               bool wants_report)
{
    uint64_t seed = hash_string(wants_report, handoff->salt);
    XXH128_hash_t key = XXH3_128bits_withSeed(job.bytes, job.size, seed);
    return arena_format(arena, "%s/llvmcache-tailor-%016" PRIx64 "%016" PRIx64, handoff->cache,
                        (uint64_t)key.high64, (uint64_t)key.low64);
}

static bool replace_by_file(Arena *arena, LLVMModuleRef module, const char *path, Error *error)
{
    FileContents bitcode;
    return thin_file_read(arena, path, &bitcode, error) &&
           (bridge_module_replace(module, bitcode.bytes, bitcode.size) ||
            error_set(error, "'%s' is no ThinLTO job for this LLVM; repeat the link", path));
}

/* Returns the entry's part of the report, or NULL if the entry is missing or damaged. */
static const char *recall(Arena *arena, LLVMModuleRef module, const char *entry, Report *report)
{
    Error ignored;
    if (!replace_by_file(arena, module, entry, &ignored))
        return NULL;
    /* Pruning goes by the time of access, which many file systems do not keep. */
    (void)utimensat(AT_FDCWD, entry, NULL, 0);
    report->warnings = notes_read(&report->arena, module, NOTES_WARNINGS);
    StringList parts = notes_read(arena, module, NOTES_REPORT);
    return parts.count ? parts.items[0] : NULL;
}

/* A cache that cannot be written only costs time. */
static void remember(LLVMModuleRef module, const char *entry, const char *part,
                     const Report *report)
{
    for (size_t i = 0; i < report->warnings.count; i++)
        notes_add(module, NOTES_WARNINGS, report->warnings.items[i]);
    notes_add(module, NOTES_REPORT, part);
    Error ignored;
    (void)thin_file_write(entry, module, &ignored);
}

/* The order of uses sways the code generator, and must be as it would be from the cache. */
static void reload(LLVMModuleRef module)
{
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    bridge_module_replace(module, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
    LLVMDisposeMemoryBuffer(bitcode);
}

static const char *source_name(Arena *arena, LLVMModuleRef module)
{
    size_t length;
    const char *name = LLVMGetSourceFileName(module, &length);
    return arena_string(arena, name, length);
}

static bool deliver(LLVMModuleRef module, const Handoff *handoff, const char *part, Arena *arena,
                    Error *error)
{
    Options options = options_default();
    if (!pipeline_link_options(&options, arena, module, handoff, error))
        return false;
    const char *line = options.report_path ? report_part_address(arena, part, options.report_path,
                                                                 options.output_name)
                                           : RECEIPT_PART;
    return handoff_sign_receipt(handoff, line, error);
}

static bool run_job(Arena *arena, LLVMModuleRef module, const Handoff *handoff, Report *report,
                    Error *error)
{
    const char *name = source_name(arena, module);
    const char *path = find_job(arena, module, handoff);
    const char *entry = NULL;
    if (path && handoff->cache) {
        FileContents job;
        Options options = options_default();
        if (!file_read(arena, path, &job, error) ||
            !pipeline_link_options(&options, arena, module, handoff, error))
            return false;
        entry = cache_entry(arena, handoff, job, options.report_path != NULL);
    }
    const char *part = entry ? recall(arena, module, entry, report) : NULL;
    if (part)
        return deliver(module, handoff, part, arena, error);

    if (path && !replace_by_file(arena, module, path, error))
        return false;
    if (!has_code(module))
        return handoff_sign_receipt(handoff, RECEIPT_PART, error);
    constructors_drop_discarded(module);
    if (!pipeline_link_part(module, handoff, report, error))
        return false;
    part = report_part_text(arena, report, name);
    if (entry)
        remember(module, entry, part, report);
    reload(module);
    return deliver(module, handoff, part, arena, error);
}

bool thin_run_job(LLVMModuleRef module, const Handoff *handoff, Report *report, Error *error)
{
    Arena arena = {0};
    bool ok = run_job(&arena, module, handoff, report, error);
    arena_release(&arena);
    return ok;
}
