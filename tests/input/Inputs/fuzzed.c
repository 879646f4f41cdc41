/* What fuzzed profiles and plans are applied to: one site of each kind, with each kind of value. */
#define NOINLINE __attribute__((noinline))

typedef unsigned long long u64;

unsigned stride;

NOINLINE static u64 scaled(u64 sum, unsigned char base, double factor)
{
    return (sum / base) + (u64)((double)(sum % base) / factor);
}

NOINLINE static u64 stirred(u64 sum)
{
    return sum + (sum % stride) + (sum / stride);
}

NOINLINE static u64 repeated(u64 sum, u64 (*step)(u64), unsigned rounds)
{
    for (unsigned i = 0; i < rounds; i++)
        sum = step(sum) / rounds;
    return sum;
}

int main(int argc, char **argv)
{
    (void)argv;
    u64 (*volatile step)(u64) = stirred;
    volatile unsigned one = (unsigned)argc;
    u64 sum = 1;
    stride = 7 * one;
    for (unsigned i = 0; i < 1000; i++) {
        sum += scaled(sum * 31, (unsigned char)((i % 4 ? 10 : 16) * one), 2.0 * one);
        sum += repeated(sum, step, 4 * one);
    }
    return sum == 0;
}
