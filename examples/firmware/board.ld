/* An MPS2 board with a Cortex-M3. The memory at address 0 plays the part of flash. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 256K
}

ENTRY(on_reset)

SECTIONS
{
    .vectors : { KEEP(*(.vectors)) } > FLASH

    /* Stored in flash, and copied at start-up. It comes before .text, to get the first pick. */
    .ramfunc : ALIGN(4)
    {
        ram_code_start = .;
        *(.ramfunc .ramfunc.*)
        *.ram.o(.text .text.*)
        . = ALIGN(4);
        ram_code_end = .;
    } > RAM AT > FLASH
    ram_code_image = LOADADDR(.ramfunc);

    .data : ALIGN(4)
    {
        data_start = .;
        *(.data .data.*)
        . = ALIGN(4);
        data_end = .;
    } > RAM AT > FLASH
    data_image = LOADADDR(.data);

    .text : { *(.boot) *(.text .text.*) } > FLASH
    .rodata : { *(.rodata .rodata.*) } > FLASH

    /* A training build registers itself through this. */
    .init_array : ALIGN(4)
    {
        constructors_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        constructors_end = .;
    } > FLASH

    .bss (NOLOAD) : ALIGN(8)
    {
        bss_start = .;
        *(.bss .bss.*)
        . = ALIGN(8);
        bss_end = .;
    } > RAM
    stack_top = ORIGIN(RAM) + LENGTH(RAM);

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
