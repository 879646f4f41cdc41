// LLVM expects stores to a caller's variable to vanish, even if the variable escapes. A bulky
// function with many calls is therefore kept from it, while a wrapper is not.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz %s %{run}
// RUN: llvm-nm program | FileCheck %s --implicit-check-not=first_of
// CHECK: t reset
// RUN: %tailor-cc -Oz -ftailor-no-inlining %s %{run}
// RUN: llvm-nm program | not grep reset
#include "mix.h"

typedef struct {
    u64 cells[40];
} Board;

#define FOUR(at)                                                                                   \
    board->cells[at] = value, board->cells[at + 2] = value, board->cells[at + 4] = value,          \
    board->cells[at + 6] = value

static void reset(Board *board, u64 value)
{
    FOUR(0), FOUR(8), FOUR(16), FOUR(24), FOUR(32);
}

static u64 first_of(const Board *board)
{
    return board->cells[0];
}

NOINLINE static void play(Board *board)
{
    OPAQUE(board)->cells[0] += board->cells[seed % 20 * 2];
}

#define GAME(value)                                                                                \
    do {                                                                                           \
        Board board;                                                                               \
        reset(&board, seed + value);                                                               \
        play(&board);                                                                              \
        SHOW(first_of(&board));                                                                    \
    } while (0)

int main(void)
{
    GAME(1);
    GAME(2);
    GAME(3);
    GAME(4);
    GAME(5);
    GAME(6);
}
