/* Start-up for a Cortex-M program under qemu-user, which serves Linux's system calls.
 *
 * What picolibc needs is marked `used`: the linker may pull in the code that refers to it only
 * after link-time optimization.
 */
#include "firmware.h"

#include <picolibc.h>
#include <picotls.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    CALL_EXIT = 1,
    CALL_READ = 3,
    CALL_WRITE = 4
};

/* From firmware.ld. */
extern char thread_storage[];
extern void (*constructors_start[])(void), (*constructors_end[])(void);

/* Naked because the call's number goes in r7, which is Thumb's frame pointer. */
__attribute__((naked)) static long system_call(long first, const void *second, size_t third,
                                               long number)
{
    __asm__("push {r7, lr}; mov r7, r3; svc 0; pop {r7, pc}");
}

__attribute__((used)) void _exit(int status)
{
    for (;;)
        system_call(status, NULL, 0, CALL_EXIT);
}

void firmware_write(const void *data, size_t size)
{
    if (system_call(STDOUT_FILENO, data, size, CALL_WRITE) != (long)size)
        _exit(2);
}

void firmware_require(int holds, const char *message)
{
    if (holds)
        return;
    firmware_write(message, strlen(message));
    _exit(1);
}

static int put(char byte, FILE *stream)
{
    firmware_write(&byte, 1);
    return (unsigned char)byte;
}

static FILE console = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
__attribute__((used)) FILE *const stdout = &console;
__attribute__((used)) FILE *const stderr = &console;

void _start(void)
{
    static char input[1 << 20];

    _set_tls(thread_storage);
    for (void (**constructor)(void) = constructors_start; constructor < constructors_end;
         constructor++)
        (*constructor)();
    long size = system_call(STDIN_FILENO, input, sizeof input, CALL_READ);
    firmware_require(size >= 0 && size < (long)sizeof input, "cannot read the input");
    firmware_run(input, size);
    _exit(0);
}
