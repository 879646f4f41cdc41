// A ground station that receives a simulated flight over a noisy link and prints statistics.
//
// Each message type gets its own copy of the codec, the containers and the sort. The copies differ
// in offsets, widths and limits, so the linker cannot fold them, but Tailor can merge them.
#include "messages.h"
#include "series.h"

#include <string>
#include <tuple>

template <typename... Messages> class Station
{
public:
    void receive(const Bytes &frame)
    {
        try {
            FrameReader reader(frame);
            if (!(accept<Messages>(reader) || ...))
                throw WireError("unknown message");
        } catch (const WireError &error) {
            errors[error.what()]++;
        }
    }

    void print() const
    {
        (std::get<Series<Messages>>(series).print(), ...);
        for (const auto &[cause, count] : errors)
            std::printf("dropped    %u frames: %s\n", count, cause.c_str());
    }

private:
    template <typename Message> bool accept(FrameReader &reader)
    {
        if (reader.type() != Message::type)
            return false;
        uint32_t time_ms = reader.get(sizeof time_ms);
        std::get<Series<Message>>(series).add(time_ms, decode<Message>(reader));
        return true;
    }

    std::tuple<Series<Messages>...> series;
    std::map<std::string, unsigned> errors;
};

// The same numbers on every run and every machine.
static uint32_t random_below(uint32_t limit)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

template <typename Message> static Bytes transmit(uint32_t time_ms)
{
    Message message;
    uint32_t span = (Message::most - Message::least) * 9 / 8;
    message.fields([&](auto &field) { field = Message::least + random_below(span); });
    Bytes frame = encode(time_ms, message);
    if (random_below(40) == 0)
        frame[random_below(frame.size())] ^= 0x10;
    return frame;
}

template <typename... Messages> static void fly(uint32_t duration_ms)
{
    Station<Messages...> station;
    for (uint32_t time_ms = 0; time_ms < duration_ms; time_ms += 100)
        (station.receive(transmit<Messages>(time_ms)), ...);
    station.print();
}

int main()
{
    fly<Battery, Motor, Position, Attitude, Weather, Radio>(60000);
}
