/* For modules that call-exports.mjs runs. */
#define NOINLINE __attribute__((noinline))
#define EXPORT(name) __attribute__((export_name(#name), noinline))
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

static volatile unsigned sink = 77;

#define STIR(h)                                                                                    \
    h ^= h >> 15;                                                                                  \
    h *= 0x2c1b3c6d;                                                                               \
    h += sink;                                                                                     \
    h ^= h << 7;                                                                                   \
    h -= h >> 11;                                                                                  \
    h *= 0x297a2d39;                                                                               \
    h += sink

/* The body of a function of `h` that differs from its siblings in one statement. */
#define AROUND(statement)                                                                          \
    {                                                                                              \
        STIR(h);                                                                                   \
        statement;                                                                                 \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
