// The telemetry messages of a small drone, and their codec.
#ifndef MESSAGES_H
#define MESSAGES_H

#include "wire.h"

struct Battery {
    static constexpr uint8_t type = 1;
    static constexpr const char *name = "battery", *unit = "mV";
    static constexpr long least = 9000, most = 16800;
    static constexpr size_t history_length = 64;

    uint16_t millivolts;
    int16_t centiamps;
    uint8_t percent;

    long value() const
    {
        return millivolts;
    }
    template <typename Visit> void fields(Visit visit)
    {
        visit(millivolts);
        visit(centiamps);
        visit(percent);
    }
};

struct Motor {
    static constexpr uint8_t type = 2;
    static constexpr const char *name = "motor", *unit = "rpm";
    static constexpr long least = 0, most = 24000;
    static constexpr size_t history_length = 48;

    uint8_t number;
    uint16_t rpm;
    int16_t centiamps;

    long value() const
    {
        return rpm;
    }
    template <typename Visit> void fields(Visit visit)
    {
        visit(number);
        visit(rpm);
        visit(centiamps);
    }
};

struct Position {
    static constexpr uint8_t type = 3;
    static constexpr const char *name = "altitude", *unit = "m";
    static constexpr long least = -400, most = 9000;
    static constexpr size_t history_length = 128;

    int32_t latitude_e7;
    int32_t longitude_e7;
    int16_t altitude_m;

    long value() const
    {
        return altitude_m;
    }
    template <typename Visit> void fields(Visit visit)
    {
        visit(latitude_e7);
        visit(longitude_e7);
        visit(altitude_m);
    }
};

struct Attitude {
    static constexpr uint8_t type = 4;
    static constexpr const char *name = "pitch", *unit = "centidegrees";
    static constexpr long least = -9000, most = 9000;
    static constexpr size_t history_length = 32;

    int16_t roll;
    int16_t pitch;
    uint16_t yaw;

    long value() const
    {
        return pitch;
    }
    template <typename Visit> void fields(Visit visit)
    {
        visit(roll);
        visit(pitch);
        visit(yaw);
    }
};

struct Weather {
    static constexpr uint8_t type = 5;
    static constexpr const char *name = "humidity", *unit = "%";
    static constexpr long least = 0, most = 100;
    static constexpr size_t history_length = 16;

    uint32_t pascals;
    int16_t decicelsius;
    uint8_t humidity;

    long value() const
    {
        return humidity;
    }
    template <typename Visit> void fields(Visit visit)
    {
        visit(pascals);
        visit(decicelsius);
        visit(humidity);
    }
};

struct Radio {
    static constexpr uint8_t type = 6;
    static constexpr const char *name = "signal", *unit = "dBm";
    static constexpr long least = -120, most = 0;
    static constexpr size_t history_length = 96;

    uint16_t packets_lost;
    int8_t signal_dbm;
    uint8_t channel;

    long value() const
    {
        return signal_dbm;
    }
    template <typename Visit> void fields(Visit visit)
    {
        visit(packets_lost);
        visit(signal_dbm);
        visit(channel);
    }
};

template <typename Message> Bytes encode(uint32_t time_ms, Message message)
{
    FrameWriter writer(Message::type);
    writer.put(time_ms, sizeof time_ms);
    message.fields([&](auto field) { writer.put(field, sizeof field); });
    return writer.finish();
}

template <typename Message> Message decode(FrameReader &reader)
{
    Message message;
    message.fields([&](auto &field) { field = reader.get(sizeof field); });
    reader.expect_end();
    return message;
}

#endif
