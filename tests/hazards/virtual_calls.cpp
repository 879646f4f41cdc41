// Methods with the same code share it, and a call on an object of the wrong class still traps.
//
// DEFINE: %{source} = %s -flto -fvisibility=hidden -fsanitize=cfi-vcall
// DEFINE: %{holds} = %{run} && not --crash ./program wrong
// RUN: %{fresh} && %clangxx %s %{record}
// RUN: %tailor-cxx -Oz %{source} %{holds} && %{changes} SIZE
// RUN: %tailor-cxx -O2 %{source} -ftailor-generate=training %{run}
// RUN: %tailor-cxx -O2 %{source} -ftailor-use=training -ftailor-force %{holds} && %{changes} GUARD
// SIZE: did identical {{.*}}Stranger
// GUARD: did call {{.*}}drive
#include "mix.h"

#define METHOD(k)                                                                                  \
    virtual u64 step(u64 h)                                                                        \
    {                                                                                              \
        STIR(h);                                                                                   \
        return h + k;                                                                              \
    }

struct Base {
    METHOD(1)
};

struct Derived : Base {
    METHOD(2)
};

struct Stranger {
    METHOD(1)
};

static NOINLINE u64 drive(Base *object, u64 h, unsigned n)
{
    return object->step(h) / n;
}

int main(int argc, char **)
{
    Base base;
    Derived derived;
    Stranger stranger;
    Base *objects[] = {&base, argc > 1 ? (Base *)OPAQUE((void *)&stranger) : &derived};
    u64 h = OPAQUE(&stranger)->step(seed);
    for (int i = 0; i < 500; i++)
        h += drive(OPAQUE(objects[i & 1]), h, OPAQUE(10u));
    SHOW(h);
}
