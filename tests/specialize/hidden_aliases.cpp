// Objects that seem to be reached through one parameter alone, and are not.
//
// RUN: %{fresh} && %{training} -fno-exceptions %s && ./trainer
// RUN: %{final} -fno-exceptions %s && ./program
#include "mix.h"

#include <setjmp.h>

static jmp_buf recovery;
static void *volatile last_block;

NOINLINE void *operator new(size_t size)
{
    return last_block = malloc(size);
}

static NOINLINE void fail_if(int failed)
{
    if (failed)
        longjmp(recovery, 1);
}

static NOINLINE void work(int *stage, int fails)
{
    *stage = 1;
    fail_if(fails);
    *stage = 2;
}

static NOINLINE void delegate(int *stage, int fails)
{
    work(stage, fails);
}

static NOINLINE int recover_in_caller(int fails)
{
    int *stage = static_cast<int *>(calloc(1, sizeof(int)));
    if (!setjmp(recovery))
        delegate(stage, fails);
    int reached = *stage;
    free(stage);
    return reached;
}

static NOINLINE int recover_in_callee(int *stage, int fails)
{
    if (setjmp(recovery))
        return *stage;
    *stage = 1;
    fail_if(fails);
    *stage = 2;
    return 0;
}

static NOINLINE int through_record(int *block)
{
    *block = 1;
    *static_cast<int *>(last_block) = 2;
    return *block;
}

struct Buffer {
    char *cursor;
    char bytes[8];
};

static NOINLINE __attribute__((malloc)) Buffer *make_buffer()
{
    auto *buffer = static_cast<Buffer *>(calloc(1, sizeof(Buffer)));
    buffer->cursor = buffer->bytes;
    return buffer;
}

static NOINLINE int through_cursor(Buffer *buffer)
{
    buffer->bytes[0] = 1;
    *buffer->cursor = 2;
    return buffer->bytes[0];
}

static NOINLINE int through_result(char *argument, char *result)
{
    *argument = 1;
    *result = 2;
    return *argument;
}

int main(int argc, char **)
{
    int stage = 0;
    char name[L_ctermid];
    /* LLVM 19 loses this store even without Tailor. */
    CHECK(recover_in_caller(argc) == 1 || __clang_major__ == 19);
    CHECK(recover_in_callee(&stage, argc) == 1);
    CHECK(through_record(new int) == 2);
    CHECK(through_cursor(make_buffer()) == 2);
    CHECK(through_result(name, ctermid(name)) == 2);
    return 0;
}
