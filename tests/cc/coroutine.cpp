// Coroutines are lowered by clang's own pipeline, so a file that has them keeps it.
//
// RUN: %tailor-cxx -std=c++20 -Oz -c %s -o %t.o
// RUN: llvm-dis %t.o -o - | not grep tailor.deferred
// RUN: %tailor-cxx %t.o -o %t && %t

#include <coroutine>

struct Task {
    struct promise_type {
        Task get_return_object()
        {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_never initial_suspend()
        {
            return {};
        }
        std::suspend_never final_suspend() noexcept
        {
            return {};
        }
        void return_void()
        {
        }
        void unhandled_exception()
        {
        }
    };
    std::coroutine_handle<> handle;
};

Task count(int &steps)
{
    steps += 1;
    co_await std::suspend_always();
    steps += 10;
}

int main()
{
    int steps = 0;
    Task task = count(steps);
    const int before = steps;
    task.handle.resume();
    return before != 1 || steps != 11;
}
