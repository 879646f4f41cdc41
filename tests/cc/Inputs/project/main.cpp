#include "sums.h"

#include <iostream>
#include <stdexcept>
#include <string>

int main(int argc, char **)
{
    const unsigned count = static_cast<unsigned>(argc);
    const unsigned values[] = {count, 2, 3, 4};
    try {
        throw std::runtime_error(std::to_string(sum_up(values, count + 2)));
    } catch (const std::exception &thrown) {
        std::cout << thrown.what() << ' ' << sum_down(values, count + 3) << '\n';
    }
}
