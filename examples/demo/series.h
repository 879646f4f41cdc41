// A bounded history of one sensor's readings, with the statistics that a ground station shows.
#ifndef SERIES_H
#define SERIES_H

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <map>
#include <vector>

template <typename Reading> class Series
{
public:
    void add(uint32_t time_ms, const Reading &reading)
    {
        if (reading.value() < Reading::least || reading.value() > Reading::most) {
            rejected++;
            return;
        }
        history[time_ms] = reading;
        while (history.size() > Reading::history_length)
            history.erase(history.begin());
    }

    void print() const
    {
        std::vector<Reading> sorted;
        for (const auto &entry : history)
            sorted.push_back(entry.second);
        if (sorted.empty()) {
            std::printf("%-10s no readings\n", Reading::name);
            return;
        }
        std::sort(sorted.begin(), sorted.end(),
                  [](const Reading &a, const Reading &b) { return a.value() < b.value(); });
        std::printf("%-10s least %ld, median %ld, most %ld %s; %u rejected\n", Reading::name,
                    sorted.front().value(), sorted[sorted.size() / 2].value(),
                    sorted.back().value(), Reading::unit, rejected);
    }

private:
    std::map<uint32_t, Reading> history;
    unsigned rejected = 0;
};

#endif
