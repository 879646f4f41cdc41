// Block counts reach LLVM as they were, those summed within a loop included.
//
// RUN: %{fresh}
// RUN: %clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c %s -o program.bc
// RUN: %tailor instrument program.bc -o training.bc
// RUN: %clang training.bc %bin/../lib/tailor/libtailor-profile.a -o program && ./program
// RUN: %tailor specialize program.bc --profile tailor-profile -o used.bc
// RUN: llvm-dis used.bc -o - | FileCheck %s
//
// CHECK: define {{.*}}@never({{.*}} !prof [[NEVER:![0-9]+]]
// CHECK: define {{.*}}@scan({{.*}} !prof [[SCAN:![0-9]+]]
// CHECK-DAG: [[NEVER]] = !{!"function_entry_count", i64 0}
// CHECK-DAG: [[SCAN]] = !{!"function_entry_count", i64 3}
// CHECK-DAG: !{!"branch_weights", i32 {{(3, i32 2997|2997, i32 3)[}]}}
// CHECK-DAG: !{!"branch_weights", i32 {{(750, i32 2250|2250, i32 750)[}]}}
unsigned char bytes[1001];

int never(void)
{
    return bytes[0];
}

__attribute__((noinline)) void scan(void)
{
    for (unsigned i = 0; i < 1000; i++)
        if (i % 4 == 0)
            bytes[i]++;
}

int main(void)
{
    scan();
    scan();
    scan();
}
