/* A small convolutional network with made-up weights, run on each tile of an image. */
#include "driver.h"

typedef struct {
    int side, depth;
    float *values;
} Tensor;

typedef struct {
    int kernel, inputs, outputs;
    float *weights;
} Layer;

static Tensor tensor_create(int side, int depth)
{
    require(side > 0, "the tile is too small");
    return (Tensor){side, depth, allocate((size_t)side * side * depth, sizeof(float))};
}

static Layer layer_create(int kernel, int inputs, int outputs)
{
    int count = kernel * kernel * inputs * outputs;
    Layer layer = {kernel, inputs, outputs, allocate(count, sizeof(float))};
    for (int i = 0; i < count; i++)
        layer.weights[i] = (i * 37 % 19 - 8) / 40.0f;
    return layer;
}

static float *cell(const Tensor *tensor, int x, int y)
{
    return tensor->values + (y * tensor->side + x) * tensor->depth;
}

static void accumulate(float *sums, const float *weights, float value, int count)
{
    for (int i = 0; i < count; i++)
        sums[i] += weights[i] * value;
}

static void load_tile(const Image *image, int left, int top, Tensor *tile)
{
    for (int y = 0; y < tile->side; y++)
        for (int x = 0; x < tile->side; x++)
            for (int c = 0; c < tile->depth; c++)
                cell(tile, x, y)[c] =
                    image->samples[((top + y) * image->width + left + x) * tile->depth + c] / 255.f;
}

static void convolve_at(const Layer *layer, const Tensor *in, int x, int y, float *sums)
{
    const float *weights = layer->weights;
    for (int i = 0; i < layer->outputs; i++)
        sums[i] = 0;
    for (int dy = 0; dy < layer->kernel; dy++)
        for (int dx = 0; dx < layer->kernel; dx++)
            for (int c = 0; c < layer->inputs; c++, weights += layer->outputs)
                accumulate(sums, weights, cell(in, x + dx, y + dy)[c], layer->outputs);
}

static void convolve(const Layer *layer, const Tensor *in, Tensor *out)
{
    for (int y = 0; y < out->side; y++)
        for (int x = 0; x < out->side; x++)
            convolve_at(layer, in, x, y, cell(out, x, y));
}

static void normalize(float *values, int count)
{
    float squares = 1;
    for (int i = 0; i < count; i++)
        squares += values[i] * values[i];
    for (int i = 0; i < count; i++)
        values[i] = values[i] > 0 ? values[i] / squares : 0;
}

static void pool(const Tensor *in, Tensor *out, int window)
{
    for (int y = 0; y < out->side; y++) {
        for (int x = 0; x < out->side; x++) {
            for (int c = 0; c < in->depth; c++) {
                float most = 0;
                for (int i = 0; i < window * window; i++) {
                    float value = cell(in, x * window + i % window, y * window + i / window)[c];
                    most = value > most ? value : most;
                }
                cell(out, x, y)[c] = most;
            }
        }
    }
}

int main(int argc, char **argv)
{
    require(argc == 6, "usage: convnet TILE KERNEL FILTERS WINDOW IMAGE");
    int side = positive_number(argv[1]), kernel = positive_number(argv[2]);
    int filters = positive_number(argv[3]), window = positive_number(argv[4]);
    Image image = read_image(argv[5]);

    Tensor tile = tensor_create(side, image.channels);
    Tensor edges = tensor_create(side - kernel + 1, filters);
    Tensor pooled = tensor_create(edges.side / window, filters);
    Tensor scores = tensor_create(1, 10);
    Layer first = layer_create(kernel, tile.depth, filters);
    Layer last = layer_create(pooled.side, filters, scores.depth);
    for (int top = 0; top + side <= image.height; top += side) {
        for (int left = 0; left + side <= image.width; left += side) {
            load_tile(&image, left, top, &tile);
            convolve(&first, &tile, &edges);
            for (int i = 0; i < edges.side * edges.side; i++)
                normalize(edges.values + i * filters, filters);
            pool(&edges, &pooled, window);
            convolve(&last, &pooled, &scores);
            write_output(scores.values, scores.depth * sizeof(float));
        }
    }
    return 0;
}
