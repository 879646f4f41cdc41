/* Encodes interleaved 16-bit samples with libFLAC. */
#include "driver.h"

#include <FLAC/stream_encoder.h>

enum {
    CHUNK_FRAMES = 2048
};

static FLAC__StreamEncoderWriteStatus write_block(const FLAC__StreamEncoder *encoder,
                                                  const FLAC__byte data[], size_t size_bytes,
                                                  uint32_t samples, uint32_t frame, void *context)
{
    write_output(data, size_bytes);
    return FLAC__STREAM_ENCODER_WRITE_STATUS_OK;
}

int main(int argc, char **argv)
{
    require(argc == 5, "usage: flac RATE CHANNELS LEVEL SAMPLES");
    int channels = positive_number(argv[2]);
    FILE *input = open_input(argv[4]);

    FLAC__StreamEncoder *encoder = FLAC__stream_encoder_new();
    require(encoder != NULL, "cannot create the encoder");
    FLAC__stream_encoder_set_sample_rate(encoder, positive_number(argv[1]));
    FLAC__stream_encoder_set_channels(encoder, channels);
    FLAC__stream_encoder_set_bits_per_sample(encoder, 16);
    FLAC__stream_encoder_set_compression_level(encoder, positive_number(argv[3]));
    require(FLAC__stream_encoder_init_stream(encoder, write_block, NULL, NULL, NULL, NULL) ==
                FLAC__STREAM_ENCODER_INIT_STATUS_OK,
            "the encoder refuses these settings");

    int16_t *narrow = allocate(CHUNK_FRAMES * channels, sizeof *narrow);
    FLAC__int32 *wide = allocate(CHUNK_FRAMES * channels, sizeof *wide);
    size_t frames;
    while ((frames = fread(narrow, channels * sizeof *narrow, CHUNK_FRAMES, input)) > 0) {
        for (size_t i = 0; i < frames * channels; i++)
            wide[i] = narrow[i];
        require(FLAC__stream_encoder_process_interleaved(encoder, wide, frames), "cannot encode");
    }
    require(FLAC__stream_encoder_finish(encoder), "cannot finish the stream");
    FLAC__stream_encoder_delete(encoder);
    return 0;
}
