// Several groups train together, also where the linker has discarded a variable's constructor.
//
// RUN: %{fresh} && %tailor-cxx -O2 -flto=thin -DFIRST -c %s -o 1.o
// RUN: %tailor-cxx -O2 -flto=thin -c %s -o 2.o
// DEFINE: %{link} = %tailor-cxx -O2 -flto=thin -ftailor-thin-group=0 1.o 2.o
// RUN: %{link} -ftailor-generate=training -o trainer && ./trainer | FileCheck %s
// RUN: %tailor profile show training | FileCheck %s --check-prefix=PROFILE
// RUN: %{link} -ftailor-use=training -o program 2>&1 | count 0
// RUN: ./program | FileCheck %s
// CHECK: once;5 4995000 4995000
// PROFILE-DAG: first
// PROFILE-DAG: second
extern "C" int printf(const char *, ...);

inline int announced = printf("once;");
long first(long), second(long);

#ifdef FIRST
#define SUM first
int main()
{
    static volatile long step = 10;
    long sums[2] = {};
    for (int i = 0; i < 100; i++) {
        sums[0] = first(step);
        sums[1] = second(step);
    }
    printf("%d %ld %ld\n", announced, sums[0], sums[1]);
}
#else
#define SUM second
#endif

__attribute__((noinline)) long SUM(long step)
{
    volatile long sum = 0;
    for (long i = 0; i < 1000 * step; i += step)
        sum = sum + i;
    return sum;
}
