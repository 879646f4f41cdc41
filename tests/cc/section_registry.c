// Garbage collection must keep a section that is reached only through its bounds, as GNU ld does.
//
// RUN: %tailor-cc -Oz %s -o %t && %t

__attribute__((used, section("registry"))) static const int first = 3;
__attribute__((used, section("registry"))) static const int second = 4;

extern const int __start_registry[], __stop_registry[];

int main(void)
{
    int sum = 0;
    for (const int *entry = __start_registry; entry != __stop_registry; entry++)
        sum += *entry;
    return sum != 7;
}
