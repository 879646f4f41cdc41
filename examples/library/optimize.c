/* Usage: optimize merge|instrument|specialize IN.bc OUT.bc [SETTING...]
 * Transforms a module with libtailor. Prints its estimated cost, and then the report. */
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <stdio.h>
#include <string.h>
#include <tailor/tailor.h>

typedef bool Step(TailorSession *, LLVMModuleRef);

static Step *step_named(const char *name)
{
    if (strcmp(name, "merge") == 0)
        return tailor_merge;
    if (strcmp(name, "instrument") == 0)
        return tailor_instrument;
    return strcmp(name, "specialize") == 0 ? tailor_specialize : NULL;
}

static LLVMModuleRef read_module(LLVMContextRef context, const char *path)
{
    LLVMMemoryBufferRef bytes;
    LLVMModuleRef module = NULL;
    char *message;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &message)) {
        fprintf(stderr, "optimize: cannot read %s: %s\n", path, message);
        LLVMDisposeMessage(message);
        return NULL;
    }
    LLVMParseBitcodeInContext2(context, bytes, &module);
    LLVMDisposeMemoryBuffer(bytes);
    return module;
}

static bool transform(LLVMModuleRef module, Step *step, char **settings)
{
    TailorSession *session = tailor_create();
    bool ok = true;
    for (; ok && *settings; settings++)
        ok = tailor_set(session, *settings);

    double cost = 0;
    ok = ok && tailor_estimate(session, module, &cost) && step(session, module);
    for (size_t i = 0; tailor_warning(session, i); i++)
        fprintf(stderr, "optimize: warning: %s\n", tailor_warning(session, i));
    if (ok)
        printf("estimated cost: %.0f\n%s\n", cost, tailor_report(session));
    else
        fprintf(stderr, "optimize: %s\n", tailor_error(session));
    tailor_destroy(session);
    return ok;
}

int main(int count, char **words)
{
    Step *step = count >= 4 ? step_named(words[1]) : NULL;
    if (!step) {
        fputs("usage: optimize merge|instrument|specialize IN.bc OUT.bc [SETTING...]\n", stderr);
        return 2;
    }
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = read_module(context, words[2]);
    bool ok = module && transform(module, step, words + 4);
    if (ok && LLVMWriteBitcodeToFile(module, words[3])) {
        fprintf(stderr, "optimize: cannot write %s\n", words[3]);
        ok = false;
    }
    LLVMContextDispose(context); /* and the module with it */
    return ok ? 0 : 1;
}
