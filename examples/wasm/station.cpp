// Statistics for several kinds of sensor. Each kind gets its own copy of the containers' code.
#include "../demo/series.h"

template <typename Number, long Least, long Most> struct Reading {
    static constexpr long least = Least;
    static constexpr long most = Most;
    static constexpr unsigned history_length = 100;

    long value() const
    {
        return number;
    }

    Number number;
};

struct Battery : Reading<uint16_t, 9000, 12600> {
    static constexpr const char *name = "battery", *unit = "mV";
};
struct Motor : Reading<uint16_t, 0, 24000> {
    static constexpr const char *name = "motor", *unit = "rpm";
};
struct Altitude : Reading<int32_t, -50, 4000> {
    static constexpr const char *name = "altitude", *unit = "m";
};

template <typename Sensor> static void observe(uint32_t state)
{
    Series<Sensor> series;
    for (uint32_t time_ms = 0; time_ms < 60000; time_ms += 100) {
        state = state * 1664525 + 1013904223;
        Sensor reading;
        reading.number = Sensor::least + (state >> 8) % ((Sensor::most - Sensor::least) * 9 / 8);
        series.add(time_ms, reading);
    }
    series.print();
}

int main()
{
    observe<Battery>(1);
    observe<Motor>(2);
    observe<Altitude>(3);
}
