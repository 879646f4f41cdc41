// Framing for a serial link: message type, payload length, big-endian payload, CRC-16.
#ifndef WIRE_H
#define WIRE_H

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

using Bytes = std::vector<uint8_t>;

struct WireError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class FrameWriter
{
public:
    explicit FrameWriter(uint8_t type);
    void put(uint32_t value, size_t size);
    Bytes finish();

private:
    Bytes frame;
};

// Throws WireError for a damaged or short frame.
class FrameReader
{
public:
    explicit FrameReader(const Bytes &bytes);
    uint8_t type() const;
    uint32_t get(size_t size);
    void expect_end() const;

private:
    const Bytes &frame;
    size_t position;
};

#endif
