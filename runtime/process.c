/* Each process has one file for each copy of the runtime, and every save replaces it whole. So
 * processes need no lock, and saving twice counts nothing twice.
 *
 * Saving may happen in a signal handler: it uses system calls, and no stdio or allocation.
 */
#define _GNU_SOURCE 1 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "process.h"

#if TAILOR_WRITES_FILES && defined(__linux__)

#include "dump.h"
#include "modules.h"
#include "raw_format.h"
#include "word.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define NOTE_NAME "Tailor"

enum {
    HEX_DIGITS = 16,
    NAME_BYTES = 2 * HEX_DIGITS + 16,
    BUFFER_BYTES = 2048,
    NOTE_TYPE = 1,
    NOTE_ALIGNMENT = 4,
};

typedef struct {
    Output output;
    int descriptor;
} FileOutput;

static struct {
    pid_t id; /* 0 until the start */
    uint64_t run_id;
    uint64_t file_id;
    uint64_t saves;
    int folder_error;
    char folder[PATH_MAX];
} process;

/* Process ids repeat, within containers and over time, and a library can be loaded twice. */
static void choose_file(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    process.id = getpid();
    uint64_t id = raw_mix(process.run_id, (uint64_t)process.id);
    id = raw_mix(raw_mix(id, (uint64_t)now.tv_sec), (uint64_t)now.tv_nsec);
    process.file_id = raw_mix(id, (uintptr_t)&process);
}

/* The kernel's random bytes change at exec but not at fork, and all libraries see the same. */
static uint64_t find_run_id(void)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the system passes it. */
    const void *random = (const void *)getauxval(AT_RANDOM);
    uint64_t words[2];
    if (!random)
        return 0;
    memcpy(words, random, sizeof words);
    return raw_mix(raw_mix(RAW_MAGIC, words[0]), words[1]);
}

static int resolve_folder(const char *folder)
{
    size_t length = 0;
    if (folder[0] != '/') {
        if (!getcwd(process.folder, sizeof process.folder))
            return errno;
        length = strlen(process.folder);
        process.folder[length++] = '/';
    }
    if (length + strlen(folder) >= sizeof process.folder) {
        process.folder[0] = '\0';
        return ENAMETOOLONG;
    }
    memcpy(process.folder + length, folder, strlen(folder) + 1);
    return 0;
}

static void start_child(void)
{
    int saved_errno = errno;
    tailor_modules_reset();
    choose_file();
    errno = saved_errno;
}

void tailor_process_start(const char *folder)
{
    int saved_errno = errno;
    const char *override = secure_getenv("TAILOR_PROFILE_DIR");
    if (override && *override)
        folder = override;
    process.folder_error = resolve_folder(*folder ? folder : DEFAULT_FOLDER);
    process.run_id = find_run_id();
    choose_file();
    pthread_atfork(NULL, NULL, start_child);
    errno = saved_errno;
}

/* Not inlined, so that the path and the output buffer are never on the stack together. */
__attribute__((noinline)) static int open_folder(void)
{
    const int flags = O_PATH | O_DIRECTORY | O_CLOEXEC;
    int descriptor = open(process.folder, flags);
    if (descriptor >= 0 || errno != ENOENT)
        return descriptor;

    char path[PATH_MAX];
    memcpy(path, process.folder, sizeof path);
    tailor_process_mark_written(path, sizeof path);
    for (char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        char separator = *end;
        *end = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return -1;
        *end = separator;
    }
    return open(process.folder, flags);
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__attribute__((weak)) void __msan_unpoison(const volatile void *start, size_t size);

void tailor_process_mark_written(const void *start, size_t size)
{
    if (__msan_unpoison)
        __msan_unpoison(start, size);
}

static bool drain_to_file(Output *output)
{
    const FileOutput *file = (const FileOutput *)output;
    tailor_process_mark_written(output->buffer, output->used);
    for (size_t done = 0; done < output->used;) {
        ssize_t written = write(file->descriptor, output->buffer + done, output->used - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    output->used = 0;
    return true;
}

__attribute__((noinline)) static int write_file(int folder, const char *name)
{
    unsigned char buffer[BUFFER_BYTES];
    FileOutput file = {
        .output = {.buffer = buffer, .capacity = sizeof buffer, .drain = drain_to_file},
        .descriptor = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666),
    };
    if (file.descriptor < 0)
        return errno;
    bool ok =
        tailor_dump(tailor_modules(), process.run_id, &file.output) && drain_to_file(&file.output);
    int failure = ok ? 0 : errno;
    return close(file.descriptor) != 0 && ok && errno != EINTR ? errno : failure;
}

static void format_name(char *name, const char *prefix, uint64_t first, uint64_t second,
                        const char *suffix)
{
    name = stpcpy(name, prefix);
    for (int i = 0; i < 2 * HEX_DIGITS; i++) {
        if (i == HEX_DIGITS)
            *name++ = '-';
        uint64_t number = i < HEX_DIGITS ? first : second;
        *name++ = "0123456789abcdef"[number >> (60 - 4 * (i % HEX_DIGITS)) & 15];
    }
    stpcpy(name, suffix);
}

/* Returns 0 or an error number. */
static int save(void)
{
    /* After vfork or a bare clone the counts are still the parent's, and it will save them. */
    if (process.id != getpid())
        return 0;
    if (process.folder_error)
        return process.folder_error;
    int folder = open_folder();
    if (folder < 0)
        return errno;

    char name[NAME_BYTES];
    char temporary[NAME_BYTES];
    format_name(name, "", process.run_id, process.file_id, ".raw");
    format_name(temporary, ".", process.file_id, word_add(&process.saves, 1), ".tmp");
    tailor_process_mark_written(name, sizeof name);
    tailor_process_mark_written(temporary, sizeof temporary);
    int failure = write_file(folder, temporary);
    if (!failure && renameat(folder, temporary, folder, name) != 0)
        failure = errno;
    if (failure)
        unlinkat(folder, temporary, 0);
    close(folder);
    return failure;
}

/* A write past the limit on file sizes, or to a pipe that nobody reads, would end the program. */
static const int WRITE_SIGNALS[] = {SIGXFSZ, SIGPIPE};

typedef struct {
    sigset_t mask;
    sigset_t ours; /* those that were not pending before */
} HeldSignals;

static void hold_write_signals(HeldSignals *held)
{
    sigset_t pending;
    sigpending(&pending);
    sigemptyset(&held->ours);
    for (size_t i = 0; i < sizeof WRITE_SIGNALS / sizeof *WRITE_SIGNALS; i++)
        if (!sigismember(&pending, WRITE_SIGNALS[i]))
            sigaddset(&held->ours, WRITE_SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &held->ours, &held->mask);
}

/* Only a failure can have raised them. */
static void release_write_signals(const HeldSignals *held, int failure)
{
    static const struct timespec AT_ONCE;
    while (failure && sigtimedwait(&held->ours, NULL, &AT_ONCE) > 0)
        continue;
    pthread_sigmask(SIG_SETMASK, &held->mask, NULL);
}

/* The program's own destructors have higher numbers, and run earlier. Also runs at dlclose. */
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
__attribute__((destructor(1))) static void save_at_exit(void)
{
    int saved_errno = errno;
    HeldSignals held;
    hold_write_signals(&held);
    int failure = save();
    if (failure)
        dprintf(STDERR_FILENO,
                "tailor: cannot write the profile to '%s': %s; set TAILOR_PROFILE_DIR to a "
                "folder that can be written\n",
                process.folder, strerror(failure));
    release_write_signals(&held, failure);
    errno = saved_errno;
}

/* Copies of the runtime find each other through an ELF note, which holds the distance to this
 * pointer. Symbols would not do: programs export none, and RTLD_LOCAL hides those of libraries. */
__attribute__((used)) static int (*const save_entry)(void) __asm__("tailor_save_entry") = save;
__asm__(".pushsection .note.tailor, \"a\", %note\n"
        ".balign 4\n"
        ".long 7, 4, 1\n" /* the sizes of name and contents, and NOTE_TYPE */
        ".asciz \"" NOTE_NAME "\"\n"
        ".balign 4\n"
        ".long tailor_save_entry - .\n"
        ".popsection");

static size_t align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static void save_noted_copies(const char *notes, size_t size, int *failure)
{
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        const char *name = (const char *)(note + 1);
        const char *contents = name + align_up(note->n_namesz, NOTE_ALIGNMENT);
        at = (size_t)(contents - notes) + align_up(note->n_descsz, NOTE_ALIGNMENT);
        if (at > size || note->n_type != NOTE_TYPE || note->n_namesz != sizeof NOTE_NAME ||
            memcmp(name, NOTE_NAME, sizeof NOTE_NAME) != 0)
            continue;
        int (*const *entry)(void) = (const void *)(contents + *(const int32_t *)contents);
        int result = *entry == save ? 0 : (*entry)();
        *failure = *failure ? *failure : result;
    }
}

static int save_other_copies(struct dl_phdr_info *object, size_t size, void *failure)
{
    (void)size;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the loader passes it. */
        const char *start = (const char *)(object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE && segment->p_align == NOTE_ALIGNMENT)
            save_noted_copies(start, segment->p_memsz, failure);
    }
    return 0;
}

int tailor_profile_flush(void)
{
    int saved_errno = errno;
    HeldSignals held;
    hold_write_signals(&held);
    int failure = save();
    dl_iterate_phdr(save_other_copies, &failure);
    release_write_signals(&held, failure);
    errno = saved_errno;
    return failure;
}

#endif
