// Coroutines keep their frames, cleanups and symmetric transfers, which must stay jumps. The file
// that only resumes them is optimized at the link, and the one that defines them before it.
//
// DEFINE: %{source} = -std=c++20 -w %s
// RUN: %{fresh} && %tailor-cxx -Oz -c %{source} -DPRODUCER -o a.o && %tailor-cxx -Oz -c %{source} -o b.o
// RUN: %clangxx -O1 -c %{source} -DPRODUCER -o plain.o && %clangxx plain.o %{source} %{record}
// RUN: %tailor-cxx a.o b.o -ftailor-force %{run} && %{changes} BOTH
// RUN: %tailor-cxx a.o b.o -ftailor-generate=training %{run}
// RUN: %tailor-cxx a.o b.o -ftailor-use=training -ftailor-force %{run} && %{changes} BOTH,GUARD
// RUN: ./plain other > expected && ./program other | diff expected -
// BOTH-DAG: did region first.resume;
// GUARD-DAG: did load first.resume;
#include "mix.h"

#include <coroutine>
#include <initializer_list>

struct Numbers {
    struct promise_type {
        u64 value = 0;
        Numbers get_return_object()
        {
            return {Handle::from_promise(*this)};
        }
        std::suspend_always initial_suspend()
        {
            return {};
        }
        std::suspend_always final_suspend() noexcept
        {
            return {};
        }
        std::suspend_always yield_value(u64 next)
        {
            value = next;
            return {};
        }
        void return_void()
        {
        }
        void unhandled_exception()
        {
            value = 0xdead;
        }
    };
    using Handle = std::coroutine_handle<promise_type>;
    Handle handle;
};

struct Relay {
    std::coroutine_handle<> *next;
    bool await_ready()
    {
        return false;
    }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<>)
    {
        return *next;
    }
    void await_resume()
    {
    }
};

extern "C" {
Numbers first(u64 h, unsigned n);
Numbers second(u64 h, unsigned n);
Numbers ping(std::coroutine_handle<> *other, u64 *count);
Numbers pong(std::coroutine_handle<> *other, u64 *count);
}

#ifdef PRODUCER
static u64 destroyed;

struct Witness {
    u64 mark;
    NOINLINE ~Witness()
    {
        printf("destroyed %llx\n", destroyed += mark);
    }
};

#define GENERATOR(name, k)                                                                         \
    Numbers name(u64 h, unsigned n)                                                                \
    {                                                                                              \
        Witness witness{k};                                                                        \
        for (int i = 0; i < 500; i++) {                                                            \
            STIR(h);                                                                               \
            co_yield h / n + k;                                                                    \
            STIR(h);                                                                               \
            if (i == 100 * k)                                                                      \
                throw h;                                                                           \
        }                                                                                          \
    }
GENERATOR(first, 3)
GENERATOR(second, 7)

#define PLAYER(name, k)                                                                            \
    Numbers name(std::coroutine_handle<> *other, u64 *count)                                       \
    {                                                                                              \
        for (u64 h = k; ++*count < 1000000;) {                                                     \
            STIR(h);                                                                               \
            destroyed += h;                                                                        \
            co_await Relay{other};                                                                 \
        }                                                                                          \
    }
PLAYER(ping, 1)
PLAYER(pong, 2)

#else
static u64 drain(Numbers numbers, int most)
{
    u64 sum = 0;
    for (int i = 0; i < most && !numbers.handle.done(); i++) {
        numbers.handle.resume();
        sum = sum * 31 + numbers.handle.promise().value;
    }
    numbers.handle.destroy();
    return sum;
}

int main(int argc, char **)
{
    std::coroutine_handle<> players[2];
    u64 count = 0;
    players[0] = ping(&players[1], &count).handle;
    players[1] = pong(&players[0], &count).handle;
    players[0].resume();
    players[0].destroy();
    players[1].destroy();
    SHOW(count);

    for (int most : {0, 20, 1000}) {
        SHOW(drain(first(seed, 9 + argc), most));
        SHOW(drain(second(seed, 9 + argc), most));
    }
}
#endif
