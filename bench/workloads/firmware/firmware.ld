/* Flash, then RAM. The loader of qemu-user stands in for the code that copies .data and clears
 * .bss. */
ENTRY(_start)

SECTIONS
{
    . = 0x08000000;
    .text : { *(.text .text.*) }
    .rodata ALIGN(0x10000) : { *(.rodata .rodata.*) }
    .init_array : { constructors_start = .; KEEP(*(.init_array*)) constructors_end = .; }

    . = 0x20000000;
    .data : { *(.data .data.*) }
    /* picolibc keeps errno in thread-local storage. The one thread uses the image in place. */
    .tdata : ALIGN(8) { thread_storage = .; *(.tdata .tdata.*) }
    .tbss : { *(.tbss .tbss.*) thread_storage_end = .; }
    __arm32_tls_tcb_offset = 8;
    .bss : {
        . += thread_storage_end - thread_storage;
        *(.bss .bss.* COMMON)
        . = ALIGN(8);
        __heap_start = .;
        . += 64M;
        __heap_end = .;
    }

    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
