/* Codes each block of a grey image as a transformed difference from the best block above it. */
#include "driver.h"

enum {
    MAX_SIDE = 32
};

typedef struct {
    int side, range, step;
} Coder;

static int difference(const unsigned char *a, const unsigned char *b, int stride, int side)
{
    int sum = 0;
    for (int y = 0; y < side; y++, a += stride, b += stride)
        for (int x = 0; x < side; x++)
            sum += abs(a[x] - b[x]);
    return sum;
}

static const unsigned char *best_match(const Coder *coder, const unsigned char *block, int stride)
{
    const unsigned char *best = NULL;
    int least = 1 << 30;
    for (int dx = -coder->range; dx <= coder->range; dx++) {
        const unsigned char *other = block - coder->side * stride + dx;
        int cost = difference(block, other, stride, coder->side);
        if (cost < least) {
            least = cost;
            best = other;
        }
    }
    return best;
}

static void subtract(int *out, const unsigned char *a, const unsigned char *b, int stride, int side)
{
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            out[y * side + x] = a[y * stride + x] - b[y * stride + x];
}

static void hadamard(int *values, int stride, int count)
{
    for (int span = 1; span < count; span *= 2) {
        for (int first = 0; first < count; first += 2 * span) {
            for (int i = first; i < first + span; i++) {
                int a = values[i * stride], b = values[(i + span) * stride];
                values[i * stride] = a + b;
                values[(i + span) * stride] = a - b;
            }
        }
    }
}

static void transform(const Coder *coder, int *values)
{
    for (int y = 0; y < coder->side; y++)
        hadamard(values + y * coder->side, 1, coder->side);
    for (int x = 0; x < coder->side; x++)
        hadamard(values + x, coder->side, coder->side);
}

static void quantize(const Coder *coder, int *values)
{
    for (int i = 0; i < coder->side * coder->side; i++)
        values[i] /= coder->step * coder->side;
}

static int code_runs(const int *values, int count, short *out)
{
    int used = 0;
    for (int i = 0, last = 0; i < count; i++) {
        if (values[i] != 0) {
            out[used++] = i - last;
            out[used++] = values[i];
            last = i;
        }
    }
    return used;
}

int main(int argc, char **argv)
{
    require(argc == 5, "usage: blocks SIDE RANGE STEP IMAGE");
    Coder coder = {positive_number(argv[1]), positive_number(argv[2]), positive_number(argv[3])};
    Image image = read_image(argv[4]);
    int side = coder.side, stride = image.width * image.channels;
    require(side <= MAX_SIDE && (side & (side - 1)) == 0, "the side is no small power of two");

    for (int y = side; y + side <= image.height; y += side) {
        for (int x = coder.range; x + side + coder.range <= stride; x += side) {
            const unsigned char *block = image.samples + y * stride + x;
            int values[MAX_SIDE * MAX_SIDE];
            short runs[2 * MAX_SIDE * MAX_SIDE];
            subtract(values, block, best_match(&coder, block, stride), stride, side);
            transform(&coder, values);
            quantize(&coder, values);
            write_output(runs, code_runs(values, side * side, runs) * sizeof *runs);
        }
    }
    return 0;
}
