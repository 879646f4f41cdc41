#include <cstdio>
#include <stdexcept>
#include <vector>

extern "C" int shapes_get(int);

extern "C" int from_native(int)
{
    return -1;
}

int main()
{
    std::vector<int> indexes{0, 1, 9};
    try {
        for (int index : indexes)
            std::printf("%d ", shapes_get(index));
    } catch (const std::out_of_range &) {
        std::puts("caught");
    }
}
