"""The size of a linked program: its code and unwind tables, plus any change in its data.

Data counts because a transform can move bytes there, as tables and their relocations. Only the
change counts, because most data is text that no optimizer can shrink.
"""

import struct
from collections.abc import Iterator, Mapping
from pathlib import Path

from .process import BenchError

CODE_SECTIONS = (".text", ".eh_frame", ".eh_frame_hdr", ".gcc_except_table")
DATA_SECTIONS = (".rodata", ".data.rel.ro", ".data", ".rela.dyn")

_SHT_NOBITS, _SHF_ALLOC = 8, 2
# By the ELF file's first bytes: how to read e_shoff, e_shentsize, e_shnum and e_shstrndx, and a
# section's sh_name, sh_type, sh_flags, sh_offset and sh_size.
_LAYOUTS = {b"\x7fELF\x01\x01": ("<32xI10xHHH", "<III4xII"),
            b"\x7fELF\x02\x01": ("<40xQ10xHHH", "<IIQ8xQQ")}


def _sections(program: Path) -> Iterator[tuple[str, int, bool]]:
    """Each section's name and size, and whether its bytes are loaded from the file."""
    image = program.read_bytes()
    if image[:6] not in _LAYOUTS:
        raise BenchError(f"{program} is not a little-endian ELF file")
    file_header, section_header = _LAYOUTS[image[:6]]
    table, stride, count, names_index = struct.unpack_from(file_header, image)
    headers = [struct.unpack_from(section_header, image, table + i * stride) for i in range(count)]
    names = headers[names_index][3]
    for name_offset, kind, flags, _, size in headers:
        start = names + name_offset
        yield (image[start:image.index(0, start)].decode(), size,
               kind != _SHT_NOBITS and flags & _SHF_ALLOC != 0)


def section_sizes(program: Path) -> dict[str, int]:
    """Returns the size of each section that counts."""
    sizes = dict.fromkeys(CODE_SECTIONS + DATA_SECTIONS, 0)
    for name, size, _ in _sections(program):
        if name in sizes:
            sizes[name] += size
    return sizes


def loaded_sizes(program: Path) -> dict[str, int]:
    """Returns the size of each section that firmware would keep in flash."""
    sizes: dict[str, int] = {}
    for name, size, is_loaded in _sections(program):
        if is_loaded:
            sizes[name] = sizes.get(name, 0) + size
    return sizes


def code_bytes(sizes: Mapping[str, int], plain: Mapping[str, int]) -> int:
    return (sum(sizes[name] for name in CODE_SECTIONS)
            + sum(sizes[name] - plain[name] for name in DATA_SECTIONS))
