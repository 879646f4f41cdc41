#include "wire.h"

constexpr size_t header_bytes = 2;
constexpr size_t crc_bytes = 2;

static uint16_t crc16(const Bytes &bytes)
{
    uint16_t crc = 0xffff;
    for (uint8_t byte : bytes) {
        crc ^= byte << 8;
        for (int bit = 0; bit < 8; bit++)
            crc = crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1;
    }
    return crc;
}

FrameWriter::FrameWriter(uint8_t type) : frame{type, 0}
{
}

void FrameWriter::put(uint32_t value, size_t size)
{
    while (size-- > 0)
        frame.push_back(value >> (8 * size));
}

Bytes FrameWriter::finish()
{
    frame[1] = frame.size() - header_bytes;
    put(crc16(frame), crc_bytes);
    return frame;
}

FrameReader::FrameReader(const Bytes &bytes) : frame(bytes), position(header_bytes)
{
    if (frame.size() < header_bytes || frame.size() != header_bytes + frame[1] + crc_bytes)
        throw WireError("wrong length");
    if (crc16(frame) != 0)
        throw WireError("wrong checksum");
}

uint8_t FrameReader::type() const
{
    return frame[0];
}

uint32_t FrameReader::get(size_t size)
{
    if (position + size + crc_bytes > frame.size())
        throw WireError("payload too short");
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | frame[position++];
    return value;
}

void FrameReader::expect_end() const
{
    if (position + crc_bytes != frame.size())
        throw WireError("payload too long");
}
