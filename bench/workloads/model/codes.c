/* Protects packets with a checksum, Reed-Solomon parity, interleaving and a convolutional code. */
#include "driver.h"

typedef struct {
    int parity;
    unsigned char logs[256], powers[512], generator[256];
} Field;

static unsigned checksum(const unsigned char *data, int count, int width, unsigned polynomial)
{
    unsigned sum = 0;
    for (int i = 0; i < count; i++) {
        sum ^= (unsigned)data[i] << (width - 8);
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum >> (width - 1) & 1 ? polynomial : 0);
    }
    return sum;
}

static unsigned char multiply(const Field *field, unsigned char a, unsigned char b)
{
    return a && b ? field->powers[field->logs[a] + field->logs[b]] : 0;
}

static void field_init(Field *field, int parity)
{
    *field = (Field){.parity = parity, .generator = {1}};
    for (int i = 0, power = 1; i < 255; i++, power = power << 1 ^ (power & 128 ? 0x11d : 0)) {
        field->powers[i] = field->powers[i + 255] = power;
        field->logs[power] = i;
    }
    for (int root = 0; root < parity; root++)
        for (int i = root + 1; i > 0; i--)
            field->generator[i] ^= multiply(field, field->generator[i - 1], field->powers[root]);
}

static void add_parity(const Field *field, unsigned char *packet, int count)
{
    unsigned char rest[256] = {0};
    for (int i = 0; i < count; i++) {
        unsigned char factor = packet[i] ^ rest[0];
        for (int j = 0; j < field->parity; j++)
            rest[j] = rest[j + 1] ^ multiply(field, factor, field->generator[j + 1]);
    }
    for (int j = 0; j < field->parity; j++)
        packet[count + j] = rest[j];
}

static int is_intact(const Field *field, const unsigned char *packet, int count)
{
    unsigned char syndromes[256] = {0}, any = 0;
    for (int i = 0; i < count; i++)
        for (int root = 0; root < field->parity; root++)
            syndromes[root] = multiply(field, syndromes[root], field->powers[root]) ^ packet[i];
    for (int root = 0; root < field->parity; root++)
        any |= syndromes[root];
    return !any;
}

static void interleave(const unsigned char *in, unsigned char *out, int count, int depth)
{
    for (int i = 0; i < count; i++)
        out[i % depth * (count / depth) + i / depth] = in[i];
}

static unsigned parity_of(unsigned bits, int width)
{
    unsigned parity = 0;
    for (int i = 0; i < width; i++)
        parity ^= bits >> i & 1;
    return parity;
}

static void convolve(const unsigned char *in, unsigned short *out, int count, int constraint)
{
    unsigned window = 0;
    for (int i = 0; i < count; i++) {
        unsigned coded = 0;
        for (int bit = 0; bit < 8; bit++) {
            window = window << 1 | (in[i] >> bit & 1);
            coded = coded << 2 | parity_of(window & 0171, constraint) << 1 |
                    parity_of(window & 0133, constraint);
        }
        out[i] = coded;
    }
}

int main(int argc, char **argv)
{
    require(argc == 7, "usage: codes DATA PARITY DEPTH CONSTRAINT WIDTH FILE");
    int data = positive_number(argv[1]), total = data + positive_number(argv[2]);
    int depth = positive_number(argv[3]), constraint = positive_number(argv[4]);
    int width = positive_number(argv[5]);
    require(total < 256 && total % depth == 0 && constraint <= 32 && width >= 8 && width <= 32,
            "no such code");
    FILE *input = open_input(argv[6]);

    Field field;
    field_init(&field, total - data);
    unsigned char packet[256], mixed[256];
    unsigned short coded[256];
    while (fread(packet, data, 1, input)) {
        unsigned sum = checksum(packet, data, width, 0x04c11db7u >> (32 - width) | 1);
        add_parity(&field, packet, data);
        require(is_intact(&field, packet, total), "the parity is wrong");
        interleave(packet, mixed, total, depth);
        convolve(mixed, coded, total, constraint);
        write_output(&sum, sizeof sum);
        write_output(coded, total * sizeof *coded);
    }
    return 0;
}
