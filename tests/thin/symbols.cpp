// Joining modules keeps the order of constructors and of named sections, and what each name means.
// The first and third files are alike, and would make a group if the second could be passed over.
//
// DEFINE: %{files} = 1.o 2.o 3.o 4.o native.o
// DEFINE: %{build} = sh -c 'for n in 1 2 3 4; do "$@" -DPART=$n -c %s -o $n.o || exit; done' sh
// RUN: %{fresh} && %clangxx -O1 -DPART=5 -fPIC -c %s -o native.o
// RUN: %{build} %clangxx -O0 && %clangxx %{files} %{record}
// RUN: %{build} %tailor-cxx -Oz -flto=thin -fPIC
// DEFINE: %{link} = %tailor-cxx -Oz -flto=thin %{files}
// RUN: %{link} %{run} && %{changes} JOINED
// JOINED: did {{constants|aligned}} {{.*}}relative
// RUN: %{link} -ftailor-thin-group=200 %{run} && %{link} -ftailor-thin-group=0 %{run}
// RUN: %{link} -shared -o library.so && %clangxx ./library.so %{compare}
// RUN: %{link} -r -o partial.o && %clangxx partial.o %{compare}
//
// Split modules are optimized alone, and their checks still pass.
// RUN: %{build} %tailor-cxx -Oz -flto=thin -fvisibility=hidden -fsanitize=cfi-icall -fno-sanitize-ignorelist
// RUN: %{link} -fsanitize=cfi-icall -fvisibility=hidden -fno-sanitize-ignorelist %{run}
#include "mix.h"

#define JOIN(a, b) a##b
#define NUMBERED(name, number) JOIN(name, number)

u64 part1(u64), part2(u64), part3(u64), native(u64), for_native(u64), overridden();

inline u64 &shared_count()
{
    static u64 count;
    return count;
}

#if PART <= 3
static u64 own = PART;
static const int announced = printf("constructor %d\n", PART);
__attribute__((section("listed"), used)) static int entry = PART;

static NOINLINE u64 relative(u64 h)
{
#if PART == 2
    for (int i = 0; i < 3; i++)
        h = h / (own + 2) + printf("%d\n", i);
#else
    STIR(h);
    h += PART * 1000003;
    STIR(h);
    STIR(h);
#endif
    return h;
}

u64 NUMBERED(part, PART)(u64 h)
{
    own += ++shared_count();
    return relative(relative(h) + own) + overridden();
}
#endif

#if PART == 1
__attribute__((weak)) u64 overridden()
{
    return 1;
}

u64 for_native(u64 h)
{
    return h * own;
}
#elif PART == 3
u64 overridden()
{
    return 3;
}
#elif PART == 4
extern int __start_listed[], __stop_listed[];

int main()
{
    for (int *entry = __start_listed; entry < __stop_listed; entry++)
        SHOW(*entry);
    SHOW_BOTH(part1, seed);
    SHOW_BOTH(part2, seed);
    SHOW_BOTH(part3, seed);
    SHOW(native(seed));
}
#elif PART == 5
u64 native(u64 h)
{
    return for_native(h) + shared_count();
}
#endif
