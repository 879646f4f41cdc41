// Names are demangled, and functions can be chosen by them.
//
// RUN: %tailor cost %s -std=c++17 | FileCheck %s
// CHECK-DAG: geo::area(int) {{.*}}names.cpp:[[#@LINE+20]]
// CHECK-DAG: geo::area(double)
//
// RUN: %tailor cost %s --json | %{query} 'named["_ZN3geo4areaEi"]["demangled"]' | grep -Fx 'geo::area(int)'
// RUN: %tailor cost %s --cfg 'geo::area(int)' | grep -F 'label="geo::area(int)'
// RUN: %tailor cost %s --cfg geo::side | grep -F 'label="geo::side(int)'
// RUN: %{status} 1 %tailor cost %s --cfg geo::area | FileCheck %s --check-prefix=AMBIGUOUS
// AMBIGUOUS: 'geo::area' could be geo::area(double) or geo::area(int); give its parameters
namespace geo
{
double area(double side)
{
    return side * side;
}

int side(int perimeter)
{
    return perimeter / 4;
}

int area(int side)
{
    return side * side;
}
} // namespace geo
