/* Removes noise from 16-bit mono samples with SpeexDSP. */
#include "driver.h"

#include <speex/speex_preprocess.h>

int main(int argc, char **argv)
{
    require(argc == 4, "usage: denoise RATE FRAME SAMPLES");
    int size = positive_number(argv[2]);
    SpeexPreprocessState *state = speex_preprocess_state_init(size, positive_number(argv[1]));
    FILE *input = open_input(argv[3]);
    short *frame = allocate(size, sizeof *frame);
    while (fread(frame, size * sizeof *frame, 1, input)) {
        speex_preprocess_run(state, frame);
        write_output(frame, size * sizeof *frame);
    }
    return 0;
}
