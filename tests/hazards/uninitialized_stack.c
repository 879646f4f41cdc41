// MemorySanitizer must not report the profile, which is written from stack that it thinks unset.
//
// UNSUPPORTED: sanitized
// RUN: %{fresh} && %{training} -fsanitize=memory %s && ./trainer 2>&1 | count 0
// RUN: %{show} training | FileCheck %s
// CHECK: leave_unset
static char *volatile kept;

__attribute__((noinline)) void leave_unset(int place)
{
    char buffer[30000];
    kept = buffer;
    kept[place] = 1;
}

int main(int argc, char **argv)
{
    leave_unset(argc + !argv);
}
