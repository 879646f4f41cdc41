"""The size of a linked program: its code and unwind tables, plus any change in its data.

Data counts because a transform can move bytes there, as tables and their relocations. Only the
change counts, because most data is text that no optimizer can shrink.
"""

import struct
from collections.abc import Mapping
from pathlib import Path

from .process import BenchError

CODE_SECTIONS = (".text", ".eh_frame", ".eh_frame_hdr", ".gcc_except_table")
DATA_SECTIONS = (".rodata", ".data.rel.ro", ".data", ".rela.dyn")


def section_sizes(program: Path) -> dict[str, int]:
    """Returns the size of each section that counts."""
    image = program.read_bytes()
    if image[:6] != b"\x7fELF\x02\x01":
        raise BenchError(f"{program} is not a 64-bit little-endian ELF file")
    [table] = struct.unpack_from("<Q", image, 0x28)
    stride, count, names_index = struct.unpack_from("<HHH", image, 0x3A)
    # sh_name, sh_offset and sh_size of each header.
    headers = [struct.unpack_from("<I20xQQ", image, table + i * stride) for i in range(count)]
    names = headers[names_index][1]
    sizes = dict.fromkeys(CODE_SECTIONS + DATA_SECTIONS, 0)
    for name_offset, _, size in headers:
        start = names + name_offset
        name = image[start:image.index(0, start)].decode()
        if name in sizes:
            sizes[name] += size
    return sizes


def code_bytes(sizes: Mapping[str, int], plain: Mapping[str, int]) -> int:
    return (sum(sizes[name] for name in CODE_SECTIONS)
            + sum(sizes[name] - plain[name] for name in DATA_SECTIONS))
