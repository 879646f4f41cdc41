/* Cancels a made-up echo of 16-bit mono samples with SpeexDSP. */
#include "driver.h"

#include <speex/speex_echo.h>

int main(int argc, char **argv)
{
    require(argc == 4, "usage: echo FRAME TAIL SAMPLES");
    int size = positive_number(argv[1]);
    SpeexEchoState *state = speex_echo_state_init(size, positive_number(argv[2]));
    FILE *input = open_input(argv[3]);
    short *played = allocate(size, sizeof *played), *heard = allocate(size, sizeof *heard);
    short *cleaned = allocate(size, sizeof *cleaned);
    while (fread(played, size * sizeof *played, 1, input)) {
        speex_echo_cancellation(state, heard, played, cleaned);
        write_output(cleaned, size * sizeof *cleaned);
        for (int i = 0; i < size; i++)
            heard[i] = played[i] / 3 + heard[i] / 4;
    }
    return 0;
}
