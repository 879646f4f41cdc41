/* Encodes 4:2:0 video with x264. The input is a line "WIDTH HEIGHT", then each frame's planes. */
#include "driver.h"

#include <stdint.h>
#include <x264.h>

/* A null picture asks for a delayed frame. */
static void encode(x264_t *encoder, x264_picture_t *picture)
{
    x264_nal_t *units;
    int unit_count;
    x264_picture_t encoded;
    int size_bytes = x264_encoder_encode(encoder, &units, &unit_count, picture, &encoded);
    require(size_bytes >= 0, "cannot encode a frame");
    if (size_bytes > 0)
        write_output(units->p_payload, size_bytes);
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: x264 PRESET VIDEO");
    FILE *input = open_input(argv[2]);
    x264_param_t settings;
    require(x264_param_default_preset(&settings, argv[1], NULL) == 0, "unknown preset");
    require(fscanf(input, "%d %d%*c", &settings.i_width, &settings.i_height) == 2,
            "the input has no header");
    settings.i_csp = X264_CSP_I420;
    settings.i_threads = 1;
    settings.i_log_level = X264_LOG_ERROR;
    settings.b_vfr_input = 0;

    x264_t *encoder = x264_encoder_open(&settings);
    require(encoder != NULL, "cannot create the encoder");
    x264_picture_t picture;
    require(x264_picture_alloc(&picture, settings.i_csp, settings.i_width, settings.i_height) == 0,
            "out of memory");

    /* The three planes lie one after another. */
    size_t frame_bytes = (size_t)settings.i_width * settings.i_height * 3 / 2;
    for (picture.i_pts = 0; fread(picture.img.plane[0], frame_bytes, 1, input); picture.i_pts++)
        encode(encoder, &picture);
    while (x264_encoder_delayed_frames(encoder))
        encode(encoder, NULL);
    x264_encoder_close(encoder);
    x264_picture_clean(&picture);
    return 0;
}
