/* Asks the debugger, here qemu, for its console and files. */
#include "board.h"

enum {
    SYS_OPEN = 0x01,
    SYS_CLOSE = 0x02,
    SYS_WRITE0 = 0x04,
    SYS_WRITE = 0x05,
    SYS_EXIT_EXTENDED = 0x20,
    WRITE_BINARY = 5,
    APPLICATION_EXIT = 0x20026,
};

static uintptr_t ask_host(uintptr_t operation, const void *arguments)
{
    register uintptr_t result __asm__("r0") = operation;
    register const void *block __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(block) : "memory");
    return result;
}

void print(const char *text)
{
    ask_host(SYS_WRITE0, text);
}

void print_number(const char *label, uint32_t number)
{
    char digits[13];
    char *first = digits + sizeof digits;
    *--first = '\0';
    *--first = '\n';
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    *--first = ' ';
    print(label);
    print(first);
}

void save_file(const char *name, const void *bytes, size_t size)
{
    size_t length = 0;
    while (name[length])
        length++;
    uintptr_t file = ask_host(SYS_OPEN, (uintptr_t[]){(uintptr_t)name, WRITE_BINARY, length});
    if (file == UINTPTR_MAX || ask_host(SYS_WRITE, (uintptr_t[]){file, (uintptr_t)bytes, size})) {
        print("cannot write the file\n");
        stop(1);
    }
    ask_host(SYS_CLOSE, &file);
}

void stop(int status)
{
    for (;;)
        ask_host(SYS_EXIT_EXTENDED, (uintptr_t[]){APPLICATION_EXIT, (uintptr_t)status});
}

void stop_at_fault(void)
{
    print("fault\n");
    stop(1);
}
