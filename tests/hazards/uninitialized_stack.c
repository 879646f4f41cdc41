// MemorySanitizer must not report the profile, which is written from stack that it thinks unset.
//
// UNSUPPORTED: sanitized
// RUN: %{fresh} && %{training} -fsanitize=memory %s && ./trainer 2>&1 | count 0
// RUN: %{show} training | FileCheck %s
//
// At -Oz the runtime copies memory without the C library, and so unseen.
// RUN: %{fresh} && %clang -Oz -fPIC -c %bin/../lib/tailor/runtime-source/*.c
// RUN: %clang -O2 -fsanitize=memory -c -emit-llvm %s -o plain.bc
// RUN: %tailor instrument plain.bc -o counting.bc && %clang -c counting.bc
// RUN: %clang -fuse-ld=lld -fsanitize=memory *.o -o trainer && ./trainer 2>&1 | count 0
// RUN: %{show} tailor-profile | FileCheck %s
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
