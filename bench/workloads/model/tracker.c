/* A Kalman filter over frames of 16-bit samples, written with general matrix routines. */
#include "driver.h"

typedef struct {
    int rows, columns;
    double *cells;
} Matrix;

#define AT(matrix, row, column) (matrix)->cells[(row) * (matrix)->columns + (column)]

static Matrix diagonal(int rows, int columns, double value)
{
    Matrix matrix = {rows, columns, allocate(rows * columns, sizeof(double))};
    for (int i = 0; i < rows && i < columns; i++)
        AT(&matrix, i, i) = value;
    return matrix;
}

static void multiply(Matrix *out, const Matrix *a, const Matrix *b)
{
    for (int row = 0; row < a->rows; row++) {
        for (int column = 0; column < b->columns; column++) {
            double sum = 0;
            for (int i = 0; i < a->columns; i++)
                sum += AT(a, row, i) * AT(b, i, column);
            AT(out, row, column) = sum;
        }
    }
}

static double dot(const double *a, const double *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void multiply_transposed(Matrix *out, const Matrix *a, const Matrix *b)
{
    for (int row = 0; row < a->rows; row++)
        for (int column = 0; column < b->rows; column++)
            AT(out, row, column) = dot(&AT(a, row, 0), &AT(b, column, 0), a->columns);
}

static void add_scaled(double *to, const double *from, double factor, int count)
{
    for (int i = 0; i < count; i++)
        to[i] += factor * from[i];
}

/* Gauss-Jordan elimination without pivoting: the matrix is positive definite. */
static void invert(double *cells, int side)
{
    for (int pivot = 0; pivot < side; pivot++) {
        double *lead = cells + pivot * side, scale = 1 / lead[pivot];
        lead[pivot] = 1;
        for (int i = 0; i < side; i++)
            lead[i] *= scale;
        for (int row = 0; row < side; row++) {
            if (row != pivot) {
                double factor = cells[row * side + pivot];
                cells[row * side + pivot] = 0;
                add_scaled(cells + row * side, lead, -factor, side);
            }
        }
    }
}

int main(int argc, char **argv)
{
    require(argc == 4, "usage: tracker STATES SENSORS SAMPLES");
    int n = positive_number(argv[1]), m = positive_number(argv[2]);
    FILE *input = open_input(argv[3]);

    Matrix motion = diagonal(n, n, 0.8), sensors = diagonal(m, n, 1), spread = diagonal(n, n, 1);
    Matrix drift = diagonal(n, n, 0.1), noise = diagonal(m, m, 0.5), square = diagonal(n, n, 0);
    Matrix cross = diagonal(n, m, 0), gain = diagonal(n, m, 0), doubt = diagonal(m, m, 0);
    Matrix state = diagonal(n, 1, 0), guess = diagonal(n, 1, 0), error = diagonal(m, 1, 0);
    for (int i = 0; i < n; i++)
        AT(&motion, i, (i + 1) % n) += 0.15;
    short *frame = allocate(m, sizeof *frame);
    while (fread(frame, m * sizeof *frame, 1, input)) {
        multiply(&guess, &motion, &state);
        multiply(&square, &motion, &spread);
        multiply_transposed(&spread, &square, &motion);
        add_scaled(spread.cells, drift.cells, 1, n * n);

        multiply_transposed(&cross, &spread, &sensors);
        multiply(&doubt, &sensors, &cross);
        add_scaled(doubt.cells, noise.cells, 1, m * m);
        invert(doubt.cells, m);
        multiply(&gain, &cross, &doubt);

        multiply(&error, &sensors, &guess);
        for (int i = 0; i < m; i++)
            error.cells[i] = frame[i] + 0.5 - error.cells[i];
        multiply(&state, &gain, &error);
        add_scaled(state.cells, guess.cells, 1, n);
        multiply_transposed(&square, &gain, &cross);
        add_scaled(spread.cells, square.cells, -1, n * n);
        write_output(state.cells, sizeof(double));
    }
    return 0;
}
