/* What clang, lld and opt are given as the plugin. Inside another version of LLVM the real one
 * would crash as it is opened, before any code of its own could object. This file needs no LLVM,
 * so it loads anywhere, asks the host for its version, and only then opens the real plugin. */
#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* llvm::PassPluginLibraryInfo, whose header would bring in symbols of LLVM's. */
typedef struct {
    uint32_t api_version;
    const char *name;
    const char *version;
    void (*register_callbacks)(void);
#if TAILOR_LLVM_MAJOR >= 22
    void (*before_code_generation)(void);
#endif
} PluginInfo;

/* NOLINTNEXTLINE(readability-identifier-naming): LLVM chose the name. */
__attribute__((visibility("default"))) PluginInfo llvmGetPassPluginInfo(void);

/* Returning is no way to refuse: the host has room only for its own version's PluginInfo, and
 * some hosts go on without a plugin that they cannot use. */
__attribute__((format(printf, 1, 2))) static _Noreturn void stop_host(const char *format, ...)
{
    /* Never unlocked, so that only one of ThinLTO's threads speaks. */
    flockfile(stderr);
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("tailor: error: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);

    /* llvm::sys::RunInterruptHandlers removes half-written outputs. */
    void (*clean_up)(void) = dlsym(RTLD_DEFAULT, "_ZN4llvm3sys20RunInterruptHandlersEv");
    if (clean_up)
        clean_up();
    _exit(EXIT_FAILURE);
}

static void check_host(void)
{
    /* New in LLVM 16. */
    void (*get_version)(unsigned *, unsigned *, unsigned *) = dlsym(RTLD_DEFAULT, "LLVMGetVersion");
    unsigned major = 0;
    if (get_version)
        get_version(&major, NULL, NULL);
    if (major == TAILOR_LLVM_MAJOR)
        return;
    char found[64] = "an LLVM that names no version";
    if (major)
        (void)snprintf(found, sizeof found, "LLVM %u", major);
    stop_host("%s is from %s, but this Tailor is built for LLVM %d; use clang, lld and opt %d",
              program_invocation_name, found, TAILOR_LLVM_MAJOR, TAILOR_LLVM_MAJOR);
}

/* The sanitizer compares types by name, and the plugin's result has LLVM's name for PluginInfo. */
__attribute__((no_sanitize("function"))) PluginInfo llvmGetPassPluginInfo(void)
{
    check_host();

    Dl_info self;
    char own_path[PATH_MAX];
    if (!dladdr((void *)check_host, &self) || !realpath(self.dli_fname, own_path))
        stop_host("cannot find the plugin's folder: %s", strerror(errno));
    char path[PATH_MAX + NAME_MAX];
    (void)snprintf(path, sizeof path, "%s/plugin-%d.so", dirname(own_path), TAILOR_LLVM_MAJOR);

    void *plugin = dlopen(path, RTLD_LAZY);
    PluginInfo (*get_info)(void) = plugin ? dlsym(plugin, "llvmGetPassPluginInfo") : NULL;
    if (!get_info)
        stop_host("cannot load the plugin: %s; install Tailor again, and keep the files of "
                  "lib/tailor together",
                  dlerror());
    return get_info();
}
