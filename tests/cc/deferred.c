// The compile step only cleans up; the link does the rest.
//
// RUN: %{fresh}
// RUN: %tailor-cc -O3 -fno-slp-vectorize -ftailor-effort=1 -c %s -o deferred.o
// RUN: llvm-dis deferred.o -o - | FileCheck %s --implicit-check-not=alloca
// CHECK: define {{.*}} @main({{.*}} !tailor.source ![[SOURCE:[0-9]+]]
// CHECK-NOT: @forced
// CHECK: call {{.*}} @square(
// CHECK-DAG: !{!"effort=1"}
// CHECK-DAG: !{!"O3"}
// CHECK-DAG: !{!"vectorize"}
// CHECK-NOT: slp-vectorize
// CHECK: ![[SOURCE]] = !{!"{{.*}}deferred.c"}
//
// RUN: %tailor-cc deferred.o -o program -Wl,--save-temps && ./program
// RUN: llvm-dis program.0.5.precodegen.bc -o - | FileCheck %s --check-prefix=LINKED \
// RUN:     --implicit-check-not=tailor.deferred --implicit-check-not=llvm.compiler.used
//
// It is Tailor that optimizes here: lld's own pipeline is off.
// RUN: %tailor-cc deferred.o -o program -Wl,--save-temps,--lto-O0 && ./program
// RUN: llvm-dis program.0.5.precodegen.bc -o - | FileCheck %s --check-prefix=LINKED
// LINKED: define {{.*}} @main(
// LINKED-NOT: @square
//
// Builds that need clang's pipeline keep it.
// RUN: %tailor-cc -O2 -fsanitize=undefined -fsanitize-trap=all -c %s -o kept.o
// RUN: llvm-dis kept.o -o - | FileCheck %s --check-prefix=KEPT --implicit-check-not=@square
// KEPT: define {{.*}} @main(
// KEPT-NOT: tailor.deferred
//
// These give ordinary objects, the same as clang's.
// DEFINE: %{flags} =
// DEFINE: %{same} = %tailor-cc %{flags} -c %s -o ours.o && %clang %{flags} -c %s -o theirs.o && \
// DEFINE:     cmp ours.o theirs.o
// RUN: %{same}
// REDEFINE: %{flags} = -Oz -O1
// RUN: %{same}
// REDEFINE: %{flags} = -Og -g
// RUN: %{same}
// REDEFINE: %{flags} = -Oz -fno-lto -fno-function-sections -fno-data-sections
// RUN: %{same}

static int square(int x)
{
    return x * x;
}

static inline __attribute__((always_inline)) int forced(int x)
{
    return x + 2;
}

int main(int argc, char **argv)
{
    (void)argv;
    return square(forced(argc)) != 9;
}
