/* Heat flow through a block, by a seven-point stencil. An image says where the heat comes from.
 *
 * Every dimension is invariant and knowing them saves next to nothing, so guards and copies can
 * only cost. The benchmark keeps this kernel to catch that.
 */
#include "driver.h"

static void diffuse(const float *now, float *next, const float *heat, int columns, int rows,
                    int layers)
{
    int plane = columns * rows;
    for (int z = 0; z < layers; z++) {
        for (int y = 0; y < rows; y++) {
            for (int x = 0; x < columns; x++) {
                /* No heat crosses a face: a missing neighbour is the cell itself. */
                int cell = z * plane + y * columns + x;
                float along = now[x > 0 ? cell - 1 : cell] + now[x < columns - 1 ? cell + 1 : cell];
                float across =
                    now[y > 0 ? cell - columns : cell] + now[y < rows - 1 ? cell + columns : cell];
                float through =
                    now[z > 0 ? cell - plane : cell] + now[z < layers - 1 ? cell + plane : cell];
                next[cell] =
                    0.4f * now[cell] + 0.125f * (along + across) + 0.05f * through + heat[cell];
            }
        }
    }
}

int main(int argc, char **argv)
{
    require(argc == 6, "usage: stencil COLUMNS ROWS LAYERS STEPS IMAGE");
    int columns = positive_number(argv[1]);
    int rows = positive_number(argv[2]);
    int layers = positive_number(argv[3]);
    int steps = positive_number(argv[4]);
    Image image = read_image(argv[5]);
    int samples = image.width * image.height * image.channels;
    int cells = columns * rows * layers;

    float *heat = allocate(cells, sizeof *heat);
    float *now = allocate(cells, sizeof *now);
    float *next = allocate(cells, sizeof *next);
    for (int cell = 0; cell < cells; cell++) {
        heat[cell] = image.samples[cell % samples] / 2550.0f;
        now[cell] = 300;
    }
    for (int step = 0; step < steps; step++) {
        diffuse(now, next, heat, columns, rows, layers);
        float *spare = now;
        now = next;
        next = spare;
    }
    write_output(now, cells * sizeof *now);
    return 0;
}
