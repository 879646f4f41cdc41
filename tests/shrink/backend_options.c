// The link sets the code generator's options where they pay, and only for code that may be slowed.
// REQUIRES: x86_64
// DEFINE: %{link} = %tailor-cc -ftailor-no-merge -ftailor-no-inlining -ftailor-report=%t.json %t.o -o %t
// DEFINE: %{check} = %t && %python %S/Inputs/backend_choices.py %t.json
// DEFINE: %{code} = llvm-objdump -d %t --disassemble-symbols
// RUN: %tailor-cc -Oz -DNAME=choose -DMAIN -c %s -o %t.o

// The link line needs no level.
// RUN: %{link} && %{check} | FileCheck %s --check-prefix=CHOSEN
// RUN: %{code}=choose | FileCheck %s --check-prefix=COMPARISONS
// CHOSEN: <switches>
// COMPARISONS: <choose>:
// COMPARISONS-NOT: jmpq *

// RUN: %{link} -ftailor-no-backend && %{check} | FileCheck %s --check-prefix=LEFT
// RUN: %{code}=choose | FileCheck %s --check-prefix=TABLE
// RUN: %{link} -ftailor-bisect=0 && %{code}=choose | FileCheck %s --check-prefix=TABLE
// RUN: %{link} -O1 && %{code}=choose | FileCheck %s --check-prefix=TABLE
// RUN: %{link} -Wl,-mllvm,-min-jump-table-entries=5 && %{code}=choose | FileCheck %s --check-prefix=TABLE
// RUN: %{link} -ftailor-exclude=choose && %{code}=choose | FileCheck %s --check-prefix=TABLE
// LEFT-NOT: <switches>
// LEFT: end
// TABLE: jmpq *

// Code compiled for speed keeps its table, whether it shares the module or is generated later.
// RUN: %tailor-cc -O2 -DNAME=fast -c %s -o %t.fast.o
// RUN: %{link} -Oz %t.fast.o && %{check} | FileCheck %s --check-prefix=LEFT
// RUN: %clang -O2 -flto=thin -DNAME=fast -c %s -o %t.thin.o
// RUN: %{link} %t.thin.o -Wl,--export-dynamic && %{check} | FileCheck %s --check-prefix=CHOSEN
// RUN: %{code}=fast | FileCheck %s --check-prefix=TABLE

// Nothing is chosen where no code generator follows.
// RUN: %opt -passes='tailor-merge<report=%t.json>' %t.o -disable-output
// RUN: %{check} | FileCheck %s --check-prefix=LEFT

__attribute__((noinline, used)) int NAME(int key, volatile int *out)
{
    switch (key) {
    case 0:
        return out[1];
    case 2:
        return *out = 7;
    case 5:
        return *out * key;
    case 8:
        return ++*out;
    case 11:
        return out[1] = *out;
    case 13:
        return -*out;
    }
    return 0;
}

#ifdef MAIN
int main(void)
{
    volatile int cells[2] = {3, 5};
    int sum = 0;
    for (int key = 0; key < 40; key++)
        sum += NAME(key, cells);
    return sum != 5 + 7 + 35 + 8 + 8 - 8;
}
#endif
