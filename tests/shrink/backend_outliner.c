// The machine outliner keeps unwind tables, and takes no code out of a named section.
// DEFINE: %{flags} = -Oz -ftailor-no-merge -ftailor-report=%t.json -ffreestanding -nostdlib -static -Wl,-e,main
// DEFINE: %{choices} = %python %S/Inputs/backend_choices.py %t.json

// RUN: %if x86_64 %{ %tailor-cc -Oz -ftailor-no-merge -ftailor-report=%t.json -fcf-protection=none %s -o %t && %t %}
// RUN: %if x86_64 %{ %{choices} | FileCheck %s --check-prefix=X86 %}
// RUN: %if x86_64 %{ llvm-objdump -d --disassemble-symbols=in_ram %t | FileCheck %s --check-prefix=RAM %}
// RUN: %if x86_64 %{ llvm-nm %t > %t.txt && llvm-dwarfdump --eh-frame %t >> %t.txt && FileCheck %s --check-prefix=UNWIND < %t.txt %}
// X86: <outliner>
// RAM: <in_ram>:
// RAM-NOT: OUTLINED
// UNWIND: 00000000[[START:[0-9a-f]+]] t OUTLINED_FUNCTION_0
// UNWIND: FDE {{.*}} pc=[[START]]...

// On AArch64 it stops making functions that save less than their unwind entries take.
// RUN: %tailor-cc --target=aarch64-linux-gnu %{flags} -fasynchronous-unwind-tables -DSHORT %s -o %t
// RUN: %{choices} | FileCheck %s --check-prefix=RAISED
// RUN: %tailor-cc --target=aarch64-linux-gnu %{flags} -fno-asynchronous-unwind-tables -fno-unwind-tables -DSHORT %s -o %t
// RUN: %{choices} | FileCheck %s --check-prefix=LEFT
// RAISED: <outliner-threshold>
// LEFT-NOT: <outliner-threshold>
// LEFT: end

#define STEP(n) cells[n] = cells[n + 1] * 77 + cells[n + 2];
#ifdef SHORT
#define STEPS STEP(1)
#else
#define STEPS STEP(1) STEP(4) STEP(2) STEP(3) STEP(0) STEP(5)
#endif
#define DEFINE(name, n)                                                                            \
    __attribute__((noinline, used)) unsigned name(volatile unsigned *cells)                        \
    {                                                                                              \
        cells[7] = n;                                                                              \
        STEPS                                                                                      \
        return cells[n] + n;                                                                       \
    }

DEFINE(first, 1)
DEFINE(second, 2)
DEFINE(third, 3)
__attribute__((section("ram_code"))) DEFINE(in_ram, 4)

    int main(void)
{
    volatile unsigned cells[8];
    for (unsigned i = 0; i < 8; i++)
        cells[i] = i;
    unsigned sum = first(cells);
    sum += second(cells);
    sum += third(cells);
    sum += in_ram(cells);
    return sum != 5142241U;
}
