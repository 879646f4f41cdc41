// A constructor, thread-local data, an exception and a function that only native code calls.
#include <vector>

extern "C" int from_native(int);

inline int count()
{
    static thread_local int calls;
    return ++calls;
}

static std::vector<int> table(3, 40);

extern "C" int only_native_calls(int index)
{
    return table.at(index) + count();
}

extern "C" int shapes_get(int index)
{
    return from_native(index);
}
