// Other targets, with no C library.
//
// RUN: %{fresh}
// DEFINE: %{flags} = -Oz -Werror -ffreestanding -nostdlib %s -Wl,-e,start -o program \
// DEFINE:     -ftailor-report=report.json
//
// RUN: %tailor-cc --target=thumbv7em-none-eabi %{flags} 2>&1 | count 0
// RUN: FileCheck %s --check-prefix=THUMB < report.json
// THUMB: "target": "thumbv7em
//
// RUN: %tailor-cc -target aarch64-linux-gnu -static %{flags} 2>&1 | count 0
// RUN: FileCheck %s --check-prefix=AARCH64 < report.json
// AARCH64: "target": "aarch64
//
// RUN: %tailor-cc --target=riscv32-unknown-elf %{flags} 2>&1 | count 0
// RUN: FileCheck %s --check-prefix=RISCV < report.json
// RISCV: "target": "riscv32
//
// RUN: %tailor-cc --target=wasm32-unknown-unknown %{flags} 2>&1 | count 0
// RUN: FileCheck %s --check-prefix=WASM < report.json
// WASM: "target": "wasm32

volatile int counter;

void start(void)
{
    for (;;)
        counter++;
}
