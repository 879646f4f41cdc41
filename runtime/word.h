/* 64-bit words that threads and signal handlers share. */
#ifndef TAILOR_RUNTIME_WORD_H
#define TAILOR_RUNTIME_WORD_H

#include <stdbool.h>
#include <stdint.h>

#if __GCC_ATOMIC_LLONG_LOCK_FREE == 2

static inline uint64_t word_load(const uint64_t *word)
{
    return __atomic_load_n(word, __ATOMIC_ACQUIRE);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes. */
static inline void word_store(uint64_t *word, uint64_t value)
{
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
}

#if defined(__x86_64__) && defined(__GLIBC__) && __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#define HAS_UNLOCKED_REPLACE
#endif

/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes. */
static inline bool word_replace(uint64_t *word, uint64_t expected, uint64_t value)
{
#ifdef HAS_UNLOCKED_REPLACE
    /* One instruction is atomic against signals, and the lock prefix is most of the cost. */
    if (__builtin_expect(__libc_single_threaded, 1)) {
        bool replaced;
        __asm__ volatile("cmpxchgq %3, %1"
                         : "=@ccz"(replaced), "+m"(*word), "+a"(expected)
                         : "r"(value));
        return replaced;
    }
#endif
    return __atomic_compare_exchange_n(word, &expected, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_RELAXED);
}

#else /* Atomics would take a lock. An interruption here can lose or misplace one sample. */

static inline uint64_t word_load(const uint64_t *word)
{
    return *(const volatile uint64_t *)word;
}

static inline void word_store(uint64_t *word, uint64_t value)
{
    *(volatile uint64_t *)word = value;
}

static inline bool word_replace(uint64_t *word, uint64_t expected, uint64_t value)
{
    if (word_load(word) != expected)
        return false;
    word_store(word, value);
    return true;
}

#endif

/* Returns the sum. */
static inline uint64_t word_add(uint64_t *word, uint64_t amount)
{
    for (;;) {
        uint64_t old = word_load(word);
        if (word_replace(word, old, old + amount))
            return old + amount;
    }
}

#endif
