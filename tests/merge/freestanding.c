// A copy of constant size needs no library. One of variable size calls memcpy, which a freestanding
// program may lack, or may itself build from such copies.
//
// REQUIRES: x86_64
// RUN: %{fresh} && %clang -Oz -ffreestanding -nostdlib -static %s %{record}
// RUN: %tailor-cc -Oz -ffreestanding -nostdlib -static -ftailor-force %s %{run} && %{expect}
//
// EXPECT: shared copy_*
#define COPY(size)                                                                                 \
    __attribute__((noinline)) unsigned long copy_##size(char *to, char *from, unsigned long h)     \
    {                                                                                              \
        h = (h ^ h >> 29) * 0x6c8e9cf570932bd5u;                                                   \
        __builtin_memcpy(to, from, size);                                                          \
        h = (h ^ h >> 31) * 0x2d358dccaa6c78a5u;                                                   \
        return h ^ h >> 23;                                                                        \
    }

COPY(16)
COPY(24)
COPY(32)

static char source[] = "abcdefghijklmnopqrstuvwxyz0123456789", copies[96];
static char *volatile from = source, *volatile to = copies;
static volatile unsigned long sum;

void _start(void)
{
    sum = copy_16(to, from, sum);
    sum = copy_24(to + 32, from, sum);
    sum = copy_32(to + 64, from, sum);
    long wrong = !to[15] || to[16] || !to[55] || to[56] || !to[95];
    __asm__ volatile("syscall" : : "a"(60), "D"(wrong)); /* exit */
}
