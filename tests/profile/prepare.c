// Before profiling, only tiny functions that no constant could speed up are inlined.
// RUN: %clang -O2 -Xclang -disable-llvm-passes -c -emit-llvm %s -o %t.bc
// RUN: %tailor instrument %t.bc --exclude secret -S -o - | FileCheck %s
// RUN: %tailor instrument %t.bc --census -S -o - | FileCheck %s --check-prefix=CENSUS

// CHECK-LABEL: define {{.*}} @caller(
// CHECK-NOT: @tiny(
// CHECK: call {{.*}} @divides(
// CHECK: call {{.*}} @loops(
// CHECK: call {{.*}} @secret(
// CHECK: call {{.*}} @large(
// CHECK-NOT: function-inline-threshold

// CENSUS: call {{.*}} @tiny(

volatile int sink;

static int tiny(int x)
{
    return x + 1;
}

static int divides(int x, int y)
{
    return x / y;
}

static int loops(int x)
{
    while (sink)
        x++;
    return x;
}

static int secret(int x)
{
    return x ^ sink;
}

#define FOUR_TIMES(step) step, step, step, step

// Its only call is also its last, for which LLVM would ignore the size.
static int large(int x)
{
    FOUR_TIMES(FOUR_TIMES(sink += x));
    return sink;
}

int caller(int x, int y)
{
    return large(secret(loops(divides(tiny(x), y))));
}
