/* Encodes 16-bit mono samples with Speex, in the mode that suits their rate. */
#include "driver.h"

#include <speex/speex.h>

int main(int argc, char **argv)
{
    require(argc == 5, "usage: speex RATE QUALITY COMPLEXITY SAMPLES");
    spx_int32_t rate = positive_number(argv[1]);
    spx_int32_t quality = positive_number(argv[2]);
    spx_int32_t complexity = positive_number(argv[3]);
    FILE *input = open_input(argv[4]);

    int mode = rate > 25000 ? SPEEX_MODEID_UWB : rate > 12500 ? SPEEX_MODEID_WB : SPEEX_MODEID_NB;
    void *encoder = speex_encoder_init(speex_lib_get_mode(mode));
    require(encoder != NULL, "cannot create the encoder");
    spx_int32_t frame_size;
    speex_encoder_ctl(encoder, SPEEX_SET_SAMPLING_RATE, &rate);
    speex_encoder_ctl(encoder, SPEEX_SET_QUALITY, &quality);
    speex_encoder_ctl(encoder, SPEEX_SET_COMPLEXITY, &complexity);
    speex_encoder_ctl(encoder, SPEEX_GET_FRAME_SIZE, &frame_size);

    SpeexBits bits;
    speex_bits_init(&bits);
    spx_int16_t *frame = allocate(frame_size, sizeof *frame);
    while (fread(frame, sizeof *frame, frame_size, input) == (size_t)frame_size) {
        char packet[2000];
        speex_bits_reset(&bits);
        speex_encode_int(encoder, frame, &bits);
        write_output(packet, speex_bits_write(&bits, packet, sizeof packet));
    }
    speex_bits_destroy(&bits);
    speex_encoder_destroy(encoder);
    return 0;
}
