// Has a merge, a specialization, a refusal of each, and one function that does nearly all the work.
extern "C" int printf(const char *, ...);
#define APART __attribute__((noinline))
#define SMALL __attribute__((noinline, minsize))

namespace ledger
{
template <unsigned Seed> SMALL unsigned seal(const unsigned *entries, unsigned count)
{
    unsigned sum = Seed;
    for (unsigned i = 0; i < count; i++) {
        sum = (sum << 5) + entries[i] * 77 + (sum >> 3);
        if (sum % 13 == 1)
            sum += printf("entry %u of %u is marked\n", i, count);
    }
    return (sum ^ sum >> 11) * 0x2c1b3c6dU + printf("sealed %u\n", sum);
}

APART unsigned long spread(unsigned long amount, unsigned parts)
{
    return amount / parts + amount % parts + (amount >> 9) / parts + (amount >> 17) % parts;
}

SMALL unsigned first_of(unsigned count, ...)
{
    __builtin_va_list rest;
    __builtin_va_start(rest, count);
    unsigned first = __builtin_va_arg(rest, unsigned);
    __builtin_va_end(rest);
    return first + count;
}
} // namespace ledger

int main(int argc, char **)
{
    volatile unsigned usual = 9 + argc;
    volatile unsigned rare = 6 + argc;
    unsigned long amount = 1;
    for (int i = 0; i < 20000; i++)
        amount = amount * 31 + ledger::spread(amount, i % 50 ? usual : rare); // the guard
    unsigned entries[] = {usual, rare, static_cast<unsigned>(amount)};
    unsigned count = argc + 2;
    printf("%u\n", ledger::seal<1111>(entries, count) + ledger::seal<2222>(entries, count) +
                       ledger::seal<3333>(entries, count) + ledger::first_of(count, entries[0]));
}
