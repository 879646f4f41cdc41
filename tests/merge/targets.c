// Sizes are measured for the module's own target, and its code generator takes the result.
//
// RUN: %{fresh}
// DEFINE: %{target} =
// DEFINE: %{test} = %clang --target=%{target} -Oz -ffreestanding -c -emit-llvm %s -o in.bc && \
// DEFINE:     %{merge} in.bc && %{expect} && llc -verify-machineinstrs -filetype=obj merged.ll
// REDEFINE: %{target} = aarch64-linux-gnu
// RUN: %{test}
// REDEFINE: %{target} = thumbv7em-none-eabi
// RUN: %{test}
// REDEFINE: %{target} = riscv32-unknown-elf
// RUN: %{test}
// REDEFINE: %{target} = wasm32-unknown-unknown
// RUN: %{test}
//
// EXPECT: shared twin_a twin_b
// EXPECT: shared near_a near_b other_a other_b
// EXPECT: report bytes_saved>100

volatile unsigned sink;

#define ROUND(h)                                                                                   \
    h ^= h >> 15;                                                                                  \
    h *= 0x2c1b3c6d;                                                                               \
    h += sink;                                                                                     \
    h ^= h << 7;                                                                                   \
    h -= h >> 11
#define MEMBER(type, name, statement)                                                              \
    __attribute__((noinline)) type name(unsigned h)                                                \
    {                                                                                              \
        ROUND(h);                                                                                  \
        ROUND(h);                                                                                  \
        statement;                                                                                 \
        ROUND(h);                                                                                  \
        ROUND(h);                                                                                  \
        return h;                                                                                  \
    }
MEMBER(unsigned, twin_a, h += 3)
MEMBER(unsigned, twin_b, h += 3)
MEMBER(unsigned, near_a, h += 5)
MEMBER(unsigned, near_b, h += 7)
MEMBER(short, other_a, sink = h)
MEMBER(unsigned long long, other_b, if (h & 1) sink = 0)
