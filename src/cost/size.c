#include "cost/size.h"

#include "support/parallel.h"
#include "llvm/ir.h"
#include "llvm/object.h"
#include "llvm/passes.h"
#include "llvm/walk.h"

#include <llvm-c/Target.h>

enum {
    EH_FRAME_HDR_ENTRY_BYTES = 8,
    WORDS_PER_DYNAMIC_RELOCATION = 3,
    /* Starting the code generator takes about as long as compiling this many instructions. */
    START_WORK = 25,
    BATCH_WORK = 1000,
    /* A parallel build may run many links at once. */
    MOST_DEFAULT_THREADS = 8,
};

static uint64_t round_up(uint64_t bytes, uint64_t alignment)
{
    return alignment ? (bytes + alignment - 1) / alignment * alignment : bytes;
}

static uint64_t count_addresses(LLVMValueRef constant)
{
    if (LLVMGetTypeKind(LLVMTypeOf(constant)) == LLVMPointerTypeKind)
        return !LLVMIsNull(constant) && !LLVMIsUndef(constant);
    if (!LLVMIsAConstantArray(constant) && !LLVMIsAConstantStruct(constant))
        return 0;
    uint64_t count = 0;
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
        count += count_addresses(LLVMGetOperand(constant, (unsigned)i));
    return count;
}

static uint64_t relocation_bytes(LLVMValueRef variable)
{
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(variable));
    return count_addresses(LLVMGetInitializer(variable)) * WORDS_PER_DYNAMIC_RELOCATION *
           LLVMPointerSize(layout);
}

uint64_t size_of_locals(LLVMValueRef function)
{
    uint64_t total = 0;
    for (LLVMValueRef at = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)); at;
         at = LLVMGetNextInstruction(at)) {
        uint64_t bytes = 0;
        if (LLVMIsAAllocaInst(at) && bridge_is_static_alloca(at, &bytes))
            total += bytes;
    }
    return total;
}

static TrueSize add_up(const Sizer *sizer, LLVMValueRef global, const BridgeEmitted *emitted)
{
    TrueSize size = {.bytes = round_up(emitted->bytes, emitted->alignment)};
    if (!LLVMIsAFunction(global)) {
        size.bytes += sizer->position_independent ? relocation_bytes(global) : 0;
        return size;
    }
    size.bytes += emitted->exception_table_bytes + emitted->other_bytes;
    if (emitted->eh_frame_bytes)
        size.bytes += emitted->eh_frame_bytes + EH_FRAME_HDR_ENTRY_BYTES;
    /* Only ELF objects record frame sizes; elsewhere the local variables stand for the frame. */
    size.frame_bytes = emitted->has_frame_bytes ? emitted->frame_bytes : size_of_locals(global);
    /* lld does not fold a function that has an exception table. */
    size.fold_hash = emitted->exception_table_bytes ? 0 : emitted->contents_hash;
    return size;
}

uint64_t size_work(LLVMValueRef global)
{
    uint64_t work = 0;
    if (LLVMIsAFunction(global))
        FOR_EACH_BLOCK (block, global)
            FOR_EACH_INSTRUCTION (instruction, block)
                work += !LLVMIsADbgInfoIntrinsic(instruction);
    return work;
}

/* Definitions that are compiled together. Who is in one does not depend on the thread count. */
typedef struct {
    size_t first;
    size_t count;
    LLVMMemoryBufferRef copies;
    bool compiled;
} Batch;

typedef struct {
    Sizer *sizer;
    ValueList globals;
    BridgeEmitted *emitted;
    VECTOR(Batch) batches;
} Job;

static void compile_batch(void *state, size_t index, uint32_t thread)
{
    const Job *job = state;
    Batch *batch = &job->batches.items[index];
    batch->compiled = bridge_emit_apart(job->sizer->machines[thread], batch->copies, batch->count,
                                        job->emitted + batch->first);
}

static bool compile_all(Arena *arena, Job *job)
{
    Sizer *sizer = job->sizer;
    job->emitted = ARENA_NEW(arena, BridgeEmitted, job->globals.count);
    for (size_t next = 0; next < job->globals.count;) {
        Batch batch = {.first = next};
        uint64_t work = START_WORK;
        while (next < job->globals.count && work < BATCH_WORK)
            work += size_work(job->globals.items[next++]);
        sizer->compiled_work += work;
        batch.count = next - batch.first;
        batch.copies = bridge_copy_apart(job->globals.items + batch.first, batch.count);
        VECTOR_PUSH(arena, &job->batches, batch);
    }
    uint32_t threads = (uint32_t)MIN(sizer->threads, job->batches.count);
    for (uint32_t i = 0; i < threads; i++)
        if (!sizer->machines[i])
            sizer->machines[i] = bridge_target_copy(sizer->machine);
    parallel_for(job->batches.count, threads, compile_batch, job);

    bool compiled = true;
    for (size_t i = 0; i < job->batches.count; i++) {
        compiled &= job->batches.items[i].compiled;
        LLVMDisposeMemoryBuffer(job->batches.items[i].copies);
    }
    return compiled;
}

Sizer *sizer_create(LLVMTargetMachineRef machine, bool position_independent, uint32_t threads)
{
    Arena arena = {0};
    Sizer *sizer = ARENA_NEW(&arena, Sizer, 1);
    *sizer = (Sizer){.machine = machine,
                     .position_independent = position_independent,
                     .threads = threads ? threads : MIN(parallel_cores(), MOST_DEFAULT_THREADS)};
    sizer->machines = ARENA_NEW(&arena, LLVMTargetMachineRef, sizer->threads);
    sizer->arena = arena;
    return sizer;
}

void sizer_destroy(Sizer *sizer)
{
    for (uint32_t i = 0; i < sizer->threads && sizer->machines[i]; i++)
        LLVMDisposeTargetMachine(sizer->machines[i]);
    LLVMDisposeTargetMachine(sizer->machine);
    Arena home = sizer->arena;
    arena_release(&home);
}

bool size_is_known(const Sizer *sizer, LLVMValueRef function)
{
    return map_get(&sizer->by_key, bridge_code_key(function)) != NO_INDEX;
}

bool size_measure(Sizer *sizer, const LLVMValueRef *globals, size_t count, TrueSize *sizes)
{
    Arena arena = {0};
    Job job = {.sizer = sizer};
    /* Variables are cheap, and get keys that are good for this call alone. */
    uint64_t *keys = ARENA_NEW(&arena, uint64_t, count);
    Map queued = {0};
    for (size_t i = 0; i < count; i++) {
        keys[i] = LLVMIsAFunction(globals[i]) ? bridge_code_key(globals[i]) : i;
        if (map_get(&sizer->by_key, keys[i]) != NO_INDEX || map_get(&queued, keys[i]) != NO_INDEX)
            continue;
        map_put(&arena, &queued, keys[i], (uint32_t)job.globals.count);
        VECTOR_PUSH(&arena, &job.globals, globals[i]);
    }
    bool compiled = compile_all(&arena, &job);
    for (size_t i = 0; compiled && i < count; i++) {
        uint32_t known = map_get(&sizer->by_key, keys[i]);
        sizes[i] = known != NO_INDEX
                       ? sizer->known.items[known]
                       : add_up(sizer, globals[i], &job.emitted[map_get(&queued, keys[i])]);
        if (known != NO_INDEX || !LLVMIsAFunction(globals[i]))
            continue;
        map_put(&sizer->arena, &sizer->by_key, keys[i], (uint32_t)sizer->known.count);
        VECTOR_PUSH(&sizer->arena, &sizer->known, sizes[i]);
    }
    arena_release(&arena);
    return compiled;
}

typedef struct {
    LLVMTargetMachineRef machine;
    const LLVMValueRef *functions;
    size_t count;
    uint64_t bytes;
    uint64_t unwind_entries;
    bool compiled;
} JointJob;

static void compile_together(void *state, size_t index, uint32_t thread)
{
    (void)index;
    (void)thread;
    JointJob *job = state;
    job->compiled = bridge_emit_together(job->machine, job->functions, job->count, &job->bytes,
                                         &job->unwind_entries);
}

bool size_measure_together(Sizer *sizer, const LLVMValueRef *functions, size_t count,
                           uint64_t *bytes)
{
    sizer->compiled_work += START_WORK;
    for (size_t i = 0; i < count; i++)
        sizer->compiled_work += size_work(functions[i]);
    JointJob job = {.machine = sizer->machine, .functions = functions, .count = count};
    parallel_for(1, 1, compile_together, &job);
    *bytes = job.bytes + job.unwind_entries * EH_FRAME_HDR_ENTRY_BYTES;
    return job.compiled;
}
