/* A chain of audio effects, called through pointers, on blocks of interleaved 16-bit samples. */
#include "driver.h"

#include <string.h>

typedef struct Effect Effect;
typedef void Process(Effect *effect, float *block, int frames);

struct Effect {
    Process *process;
    int channels, length, position;
    float *state, *weights;
};

static float dot(const float *a, const float *b, int stride, int count)
{
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i * stride];
    return sum;
}

static void smooth(Effect *effect, float *block, int frames)
{
    int kept = effect->length * effect->channels, count = frames * effect->channels;
    memcpy(effect->state + kept, block, count * sizeof *block);
    for (int i = 0; i < count; i++)
        block[i] = dot(effect->weights, effect->state + i, effect->channels, effect->length);
    memmove(effect->state, effect->state + count, kept * sizeof *block);
}

static float run_sections(float *state, int sections, float value)
{
    for (int i = 0; i < sections; i++, state += 2) {
        float out = 0.3f * value + state[0];
        state[0] = 0.5f * value + 0.4f * out + state[1];
        state[1] = 0.3f * value - 0.2f * out;
        value = out;
    }
    return value;
}

static void equalize(Effect *effect, float *block, int frames)
{
    for (int frame = 0; frame < frames; frame++)
        for (int c = 0; c < effect->channels; c++, block++)
            *block = run_sections(effect->state + 2 * c * effect->length, effect->length, *block);
}

static void echo(Effect *effect, float *block, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        float *old = effect->state + effect->position * effect->channels;
        for (int c = 0; c < effect->channels; c++, block++)
            old[c] = *block += 0.4f * old[c];
        effect->position = (effect->position + 1) % effect->length;
    }
}

static void compress(Effect *effect, float *block, int frames)
{
    for (int frame = 0; frame < frames; frame++, block += effect->channels) {
        float power = dot(block, block, 1, effect->channels);
        effect->state[0] += (power - effect->state[0]) / effect->length;
        for (int c = 0; c < effect->channels; c++)
            block[c] /= 1 + effect->state[0];
    }
}

static size_t pack(const float *block, int count, int bytes, unsigned char *out)
{
    for (int i = 0; i < count; i++) {
        long value = (long)(block[i] * (1L << (8 * bytes - 2)));
        for (int byte = 0; byte < bytes; byte++)
            *out++ = (unsigned char)(value >> 8 * byte);
    }
    return (size_t)count * bytes;
}

static Effect effect_create(Process *process, int channels, int length, int frames)
{
    Effect effect = {process,
                     channels,
                     length,
                     0,
                     allocate((2 * length + frames) * channels, sizeof(float)),
                     allocate(length, sizeof(float))};
    for (int i = 0; i < length; i++)
        effect.weights[i] = (1.0f + i % 3) / (2 * length);
    return effect;
}

int main(int argc, char **argv)
{
    require(argc == 8, "usage: effects CHANNELS FRAMES TAPS SECTIONS DELAY BYTES SAMPLES");
    int channels = positive_number(argv[1]), frames = positive_number(argv[2]);
    Effect chain[] = {effect_create(smooth, channels, positive_number(argv[3]), frames),
                      effect_create(equalize, channels, positive_number(argv[4]), frames),
                      effect_create(echo, channels, positive_number(argv[5]), frames),
                      effect_create(compress, channels, 64, frames)};
    int bytes = positive_number(argv[6]), count = channels * frames;
    FILE *input = open_input(argv[7]);

    short *samples = allocate(count, sizeof *samples);
    float *block = allocate(count, sizeof *block);
    unsigned char *packed = allocate(count, bytes);
    while (fread(samples, count * sizeof *samples, 1, input)) {
        /* The offset keeps silence from decaying into slow subnormal numbers. */
        for (int i = 0; i < count; i++)
            block[i] = (samples[i] + 0.5f) / 32768;
        for (size_t i = 0; i < sizeof chain / sizeof *chain; i++)
            chain[i].process(&chain[i], block, frames);
        write_output(packed, pack(block, count, bytes, packed));
    }
    return 0;
}
