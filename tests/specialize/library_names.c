// Every written call of this memcpy passes aligned arrays, but the code generator adds another.
//
// RUN: %{fresh} && %{training} -ffreestanding %s && ./trainer | FileCheck %s
// RUN: %{final} -ffreestanding %s && ./program unaligned | FileCheck %s
// CHECK: copied 7
int printf(const char *, ...);

typedef struct {
    char bytes[1000];
} Block;

__attribute__((noinline)) static void *memcpy(void *restrict to, const void *restrict from,
                                              __SIZE_TYPE__ size)
{
    for (__SIZE_TYPE__ i = 0; i < size; i++)
        ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

__attribute__((noinline)) static void assign(Block *to, const Block *from)
{
    *to = *from;
}

static char pool[4096];

int main(int argc, char **argv)
{
    char first[256], second[256], third[256];
    for (int i = 0; i < 256; i++)
        first[i] = argv[0][0];
    memcpy(second, first, 200 + argc);
    memcpy(third, second, 100 + argc);
    char *volatile to = pool + 1;
    char *volatile from = pool + 2003;
    from[0] = 7;
    assign((Block *)to, (Block *)from);
    printf("%c copied %d\n", third[argc], to[0]);
    return 0;
}
