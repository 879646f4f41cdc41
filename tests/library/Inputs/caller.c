/* Usage: caller SUBJECT.bc LOG
 * Uses libtailor badly, and from two threads. Only LOG is written to. */
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tailor/tailor.h>

#define X86 "target triple = \"x86_64-unknown-linux-gnu\"\n"
#define ARM "target triple = \"aarch64-unknown-linux-gnu\"\n"
#define TWIN(name, attributes, body)                                                               \
    "define i32 @" name "(i32 %x) " attributes " { " body                                          \
    " %a = mul i32 %x, %x %b = udiv i32 %a, 77 %c = xor i32 %b, %x ret i32 %c }\n"
#define TWINS(attributes, body)                                                                    \
    "@sink = global i32 0 declare i32 @llvm.x86.sse42.crc32.32.32(i32, i32)" TWIN(                 \
        "f", attributes, body) TWIN("g", attributes, body)
#define CRC "%r = call i32 @llvm.x86.sse42.crc32.32.32(i32 %x, i32 1) store i32 %r, ptr @sink"
#define EMPTY "define void @f() { ret void }\n"
#define REQUIRE(condition)                                                                         \
    if (!(condition))                                                                              \
    exit(fprintf(stderr, "line %d: %s\n", __LINE__, #condition) != 0)

static FILE *log_file;
static const char *bitcode_path;

static LLVMModuleRef parse(LLVMContextRef context, const char *text)
{
    LLVMModuleRef module;
    char *message;
    REQUIRE(!LLVMParseIRInContext(
        context, LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), "text"), &module,
        &message));
    return module;
}

static LLVMMemoryBufferRef load(void)
{
    LLVMMemoryBufferRef bytes;
    char *message;
    REQUIRE(!LLVMCreateMemoryBufferWithContentsOfFile(bitcode_path, &bytes, &message));
    return bytes;
}

static LLVMModuleRef read_bitcode(LLVMContextRef context)
{
    LLVMMemoryBufferRef bytes = load();
    LLVMModuleRef module;
    REQUIRE(!LLVMParseBitcodeInContext2(context, bytes, &module));
    LLVMDisposeMemoryBuffer(bytes);
    return module;
}

static void log_failure(const char *label, const TailorSession *session, bool ok)
{
    REQUIRE(!ok && tailor_error(session) && !tailor_report(session));
    fprintf(log_file, "%s: %s\n", label, tailor_error(session));
}

static void refuse(const char *label, TailorSession *session, LLVMModuleRef module)
{
    REQUIRE(!tailor_estimate(session, module, NULL));
    REQUIRE(!tailor_instrument(session, module));
    REQUIRE(!tailor_specialize(session, module));
    log_failure(label, session, tailor_merge(session, module));
}

/* The context has LLVM's default handler, which would print and exit. */
static void give_bad_input(void)
{
    LLVMContextRef context = LLVMContextCreate();
    TailorSession *session = tailor_create();
    log_failure("setting", session, tailor_set(session, "effort=9"));
    log_failure("no setting", session, tailor_set(session, NULL));
    refuse("no module", session, NULL);
    refuse("invalid", session,
           parse(context, X86 "define i32 @f() { %a = add i32 %a, 1 ret i32 %a }"));
    refuse("target", session, parse(context, "target triple = \"z80-none-none\"\n" EMPTY));
    refuse("processor", session,
           parse(context, X86 "define void @f() \"target-cpu\"=\"z80\" { ret void }"));
    refuse(
        "feature", session,
        parse(context, X86 "define void @f() \"target-features\"=\"+sse2,+wings\" { ret void }"));
    log_failure("intrinsic", session, tailor_merge(session, parse(context, X86 TWINS("", CRC))));
    log_failure("foreign", session, tailor_merge(session, parse(context, ARM TWINS("", CRC))));
    log_failure("collector", session,
                tailor_merge(session, parse(context, X86 TWINS("gc \"mine\"", ""))));
    LLVMModuleRef module;
    REQUIRE(!LLVMGetBitcodeModuleInContext2(context, load(), &module));
    refuse("lazy", session, module);

    module = read_bitcode(context);
    REQUIRE(tailor_set(session, "use=absent.profile"));
    log_failure("profile", session, tailor_specialize(session, module));
    REQUIRE(!LLVMVerifyModule(module, LLVMReturnStatusAction, NULL));

    REQUIRE(tailor_instrument(session, module) && !tailor_error(session));
    REQUIRE(!tailor_warning(session, 0));
    REQUIRE(tailor_instrument(session, module) && !tailor_warning(session, 1));
    fprintf(log_file, "warning: %s\n", tailor_warning(session, 0));

    REQUIRE(tailor_set(session, "report=/dev/null/report.json"));
    log_failure("report", session, tailor_merge(session, module));
    tailor_destroy(session);
    tailor_destroy(NULL);
    LLVMContextDispose(context);
}

static void give_unusual_input(void)
{
    static const char *const TEXTS[] = {
        TWINS("", ""),
        X86 TWINS("\"target-features\"=\"+sse4.2,+crc32\"", CRC),
        X86 TWINS("", "call void asm sideeffect \"frobnicate\", \"\"()"),
        X86 TWINS("gc \"statepoint-example\"", ""),
        X86 "module asm \"frobnicate\"" TWINS("", ""),
        "target triple = \"riscv64-unknown-linux-gnu\" !llvm.module.flags = !{!0} "
        "!0 = !{i32 1, !\"target-abi\", !\"lp64d\"}" TWINS("\"target-features\"=\"+64bit,+d,+m\"",
                                                           ""),
        "target triple = \"thumbv6m-none-eabi\"" TWINS("", ""),
        "target triple = \"nvptx64-nvidia-cuda\"" TWINS("", ""),
        "",
    };
    LLVMContextRef context = LLVMContextCreate();
    TailorSession *session = tailor_create();
    REQUIRE(tailor_set(session, "force"));
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        LLVMModuleRef module = parse(context, TEXTS[i]);
        REQUIRE(tailor_estimate(session, module, NULL) && tailor_merge(session, module));
        REQUIRE(*LLVMGetDataLayoutStr(module) &&
                !LLVMVerifyModule(module, LLVMReturnStatusAction, NULL));
    }
    tailor_destroy(session);
    LLVMContextDispose(context);
}

static void keep_locale(void)
{
    LLVMContextRef context = LLVMContextCreate();
    TailorSession *session = tailor_create();
    LLVMModuleRef module = parse(
        context, X86 "define i32 @main(i32 %n) { %c = icmp eq i32 %n, 7 br i1 %c, label %a, label "
                     "%b a: %r = call i32 @f(i32 %n) ret i32 %r b: ret i32 0 }" TWIN("f", "", ""));
    REQUIRE(tailor_estimate(session, module, NULL) && strstr(tailor_report(session), "called 0."));
    fprintf(log_file, "locale: %.1f\n", 0.5);
    tailor_destroy(session);
    LLVMContextDispose(context);
}

static void count_diagnostic(LLVMDiagnosticInfoRef info, void *count)
{
    (void)info;
    ++*(int *)count;
}

static void keep_handler(void)
{
    LLVMContextRef context = LLVMContextCreate();
    int count = 0;
    LLVMContextSetDiagnosticHandler(context, count_diagnostic, &count);
    TailorSession *session = tailor_create();
    REQUIRE(!tailor_merge(session, parse(context, "target triple = \"z80\"" EMPTY)));
    REQUIRE(tailor_merge(session, read_bitcode(context)));
    tailor_destroy(session);
    REQUIRE(count == 0);
    REQUIRE(LLVMLinkModules2(parse(context, EMPTY), parse(context, EMPTY)) && count == 1);
    LLVMContextDispose(context);
}

static void estimate(void)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = read_bitcode(context);
    TailorSession *session = tailor_create();
    char *before = LLVMPrintModuleToString(module);
    double cost = 0;
    REQUIRE(tailor_estimate(session, module, &cost) && cost > 0);
    char *after = LLVMPrintModuleToString(module);
    REQUIRE(strcmp(before, after) == 0);
    LLVMDisposeMessage(before);
    LLVMDisposeMessage(after);

    double part = 0;
    REQUIRE(!tailor_set(session, "method=guess") && tailor_set(session, "method=one-pure"));
    REQUIRE(tailor_estimate(session, module, &part) && part != cost);
    REQUIRE(tailor_set(session, "method=default") && tailor_set(session, "entry=hash_user"));
    REQUIRE(tailor_estimate(session, module, &part) && part > 0 && part < cost);
    LLVMContextDispose(context);
    fprintf(log_file, "estimate: %s\n", tailor_report(session));
    tailor_destroy(session);
}

/* Returns the text of the specialized and merged module. */
static void *optimize(void *unused)
{
    (void)unused;
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = read_bitcode(context);
    TailorSession *session = tailor_create();
    REQUIRE(tailor_instrument(session, read_bitcode(context)));
    REQUIRE(tailor_set(session, "use=profile") && tailor_specialize(session, module));
    REQUIRE(strstr(tailor_report(session), "expected_gain_percent"));
    REQUIRE(tailor_estimate(session, module, NULL) && tailor_merge(session, module));
    REQUIRE(strstr(tailor_report(session), "hash_user.merged"));
    char *text = LLVMPrintModuleToString(module);
    tailor_destroy(session);
    LLVMContextDispose(context);
    return text;
}

/* Comes first, so that the threads also race to set LLVM up. */
static void optimize_in_threads(void)
{
    pthread_t threads[2];
    void *texts[3];
    for (int i = 0; i < 2; i++)
        REQUIRE(!pthread_create(&threads[i], NULL, optimize, NULL));
    for (int i = 0; i < 2; i++)
        REQUIRE(!pthread_join(threads[i], &texts[i]));
    texts[2] = optimize(NULL);
    REQUIRE(strcmp(texts[0], texts[2]) == 0 && strcmp(texts[1], texts[2]) == 0);
    for (int i = 0; i < 3; i++)
        LLVMDisposeMessage(texts[i]);
}

int main(int count, char **words)
{
    REQUIRE(count == 3 && (log_file = fopen(words[2], "w")));
    bitcode_path = words[1];
    REQUIRE(setlocale(LC_NUMERIC, "comma"));
    optimize_in_threads();
    give_bad_input();
    give_unusual_input();
    keep_handler();
    estimate();
    keep_locale();
    fprintf(log_file, "version %s for LLVM %u\n", tailor_version(), tailor_llvm_major());
    return fclose(log_file);
}
