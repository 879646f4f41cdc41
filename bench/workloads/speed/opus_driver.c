/* Encodes interleaved 16-bit samples with Opus, in frames of 20 ms. */
#include "driver.h"

#include <opus.h>

int main(int argc, char **argv)
{
    require(argc == 5, "usage: opus RATE CHANNELS BITRATE SAMPLES");
    int rate = positive_number(argv[1]);
    int channels = positive_number(argv[2]);
    FILE *input = open_input(argv[4]);

    OpusEncoder *encoder = opus_encoder_create(rate, channels, OPUS_APPLICATION_AUDIO, NULL);
    require(encoder != NULL, "cannot create the encoder");
    opus_int32 bitrate = positive_number(argv[3]);
    require(opus_encoder_ctl(encoder, OPUS_SET_BITRATE(bitrate)) == OPUS_OK, "bad bitrate");

    int frame_size = rate / 50;
    opus_int16 *frame = allocate(frame_size * channels, sizeof *frame);
    while (fread(frame, frame_size * channels * sizeof *frame, 1, input)) {
        unsigned char packet[1500];
        int size_bytes = opus_encode(encoder, frame, frame_size, packet, sizeof packet);
        require(size_bytes > 0, "cannot encode a frame");
        write_output(packet, size_bytes);
    }
    opus_encoder_destroy(encoder);
    return 0;
}
