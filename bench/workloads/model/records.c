/* Sorts batches of fixed-size records in three ways, and searches them, through generic code. */
#include "driver.h"

#include <string.h>

typedef int Compare(const unsigned char *a, const unsigned char *b, size_t key_bytes);

typedef struct {
    size_t record_bytes, key_bytes;
    Compare *compare;
} Layout;

static int by_bytes(const unsigned char *a, const unsigned char *b, size_t key_bytes)
{
    return memcmp(a, b, key_bytes);
}

static int by_number(const unsigned char *a, const unsigned char *b, size_t key_bytes)
{
    while (key_bytes-- > 0)
        if (a[key_bytes] != b[key_bytes])
            return a[key_bytes] - b[key_bytes];
    return 0;
}

static void swap(unsigned char *a, unsigned char *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        unsigned char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static void sift(const Layout *layout, unsigned char *heap, size_t count, size_t at, size_t arity)
{
    size_t size = layout->record_bytes;
    for (size_t top = at;; at = top) {
        for (size_t child = at * arity + 1; child <= (at + 1) * arity && child < count; child++)
            if (layout->compare(heap + child * size, heap + top * size, layout->key_bytes) > 0)
                top = child;
        if (top == at)
            return;
        swap(heap + at * size, heap + top * size, size);
    }
}

static void heap_sort(const Layout *layout, unsigned char *records, size_t count, size_t arity)
{
    for (size_t at = count; at-- > 0;)
        sift(layout, records, count, at, arity);
    while (count-- > 1) {
        swap(records, records + count * layout->record_bytes, layout->record_bytes);
        sift(layout, records, count, 0, arity);
    }
}

static void merge_sort(unsigned char *records, unsigned char *spare, size_t count, size_t size,
                       size_t key_bytes, Compare *compare)
{
    if (count < 2)
        return;
    unsigned char *left = records, *middle = records + count / 2 * size, *right = middle;
    merge_sort(left, spare, count / 2, size, key_bytes, compare);
    merge_sort(right, spare, count - count / 2, size, key_bytes, compare);
    for (size_t i = 0; i < count; i++) {
        int from_left = right == records + count * size ||
                        (left < middle && compare(left, right, key_bytes) <= 0);
        unsigned char **from = from_left ? &left : &right;
        memcpy(spare + i * size, *from, size);
        *from += size;
    }
    memcpy(records, spare, count * size);
}

static void distribute(const Layout *layout, const unsigned char *in, unsigned char *out,
                       size_t count, size_t byte)
{
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++)
        starts[in[i * layout->record_bytes + byte] + 1]++;
    for (int i = 0; i < 256; i++)
        starts[i + 1] += starts[i];
    for (size_t i = 0; i < count; i++, in += layout->record_bytes)
        memcpy(out + starts[in[byte]]++ * layout->record_bytes, in, layout->record_bytes);
}

static size_t search(const Layout *layout, const unsigned char *records, size_t count,
                     const unsigned char *key)
{
    size_t low = 0;
    for (; count > 1; count -= count / 2)
        if (layout->compare(records + (low + count / 2) * layout->record_bytes, key,
                            layout->key_bytes) <= 0)
            low += count / 2;
    return low;
}

int main(int argc, char **argv)
{
    require(argc == 7, "usage: records bytes|number RECORD KEY BATCH ARITY FILE");
    Layout layout = {positive_number(argv[2]), positive_number(argv[3]),
                     strcmp(argv[1], "bytes") == 0 ? by_bytes : by_number};
    size_t count = positive_number(argv[4]), arity = positive_number(argv[5]);
    size_t size = layout.record_bytes;
    require(layout.key_bytes <= size, "the key is longer than the record");
    FILE *input = open_input(argv[6]);

    unsigned char *batch = allocate(count, size), *other = allocate(count, size);
    unsigned char *spare = allocate(count, size);
    while (fread(batch, count * size, 1, input)) {
        distribute(&layout, batch, other, count, 0);
        merge_sort(other, spare, count, size, layout.key_bytes, layout.compare);
        size_t places = 0;
        for (size_t i = 0; i < count; i++)
            places += search(&layout, other, count, batch + i * size);
        heap_sort(&layout, batch, count, arity);
        write_output(&places, sizeof places);
        write_output(batch, count * size);
    }
    return 0;
}
