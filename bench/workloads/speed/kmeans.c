/* Lloyd's k-means over runs of an image's samples.
 *
 * With the counts of features and clusters known, the distance loops unroll into fewer instructions
 * that can take more time. The benchmark keeps this kernel to catch that.
 */
#include "driver.h"

#include <string.h>

static float squared_distance(const float *a, const float *b, int features)
{
    float sum = 0;
    for (int i = 0; i < features; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

static int nearest(const float *point, const float *centres, int clusters, int features)
{
    int best = 0;
    float least = 1e30f;
    for (int cluster = 0; cluster < clusters; cluster++) {
        float distance = squared_distance(point, centres + cluster * features, features);
        if (distance < least) {
            least = distance;
            best = cluster;
        }
    }
    return best;
}

static void move_centres(const float *points, int count, float *centres, int clusters, int features)
{
    float *sums = allocate(clusters * features, sizeof *sums);
    int *members = allocate(clusters, sizeof *members);
    for (int i = 0; i < count; i++) {
        const float *point = points + (size_t)i * features;
        int cluster = nearest(point, centres, clusters, features);
        members[cluster]++;
        for (int feature = 0; feature < features; feature++)
            sums[cluster * features + feature] += point[feature];
    }
    for (int i = 0; i < clusters * features; i++)
        if (members[i / features] > 0)
            centres[i] = sums[i] / members[i / features];
    free(members);
    free(sums);
}

int main(int argc, char **argv)
{
    require(argc == 5, "usage: kmeans FEATURES CLUSTERS STEPS IMAGE");
    int features = positive_number(argv[1]);
    int clusters = positive_number(argv[2]);
    int steps = positive_number(argv[3]);
    Image image = read_image(argv[4]);
    int count = image.width * image.height * image.channels / features;
    require(count >= clusters, "the image is too small");

    float *points = allocate(count * features, sizeof *points);
    for (int i = 0; i < count * features; i++)
        points[i] = image.samples[i] / 255.0f;
    float *centres = allocate(clusters * features, sizeof *centres);
    for (int cluster = 0; cluster < clusters; cluster++)
        memcpy(centres + cluster * features, points + cluster * (count / clusters) * features,
               features * sizeof *centres);

    for (int step = 0; step < steps; step++)
        move_centres(points, count, centres, clusters, features);
    write_output(centres, clusters * features * sizeof *centres);
    return 0;
}
