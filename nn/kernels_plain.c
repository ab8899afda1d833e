#include "nn/kernels.h"

#include "base/common.h"

/* The product of two numbers with 15 fractional bits, rounded. */
static int16_t fixed_product(int16_t a, int16_t b)
{
    return (int16_t)((a * b + (1 << 14)) >> 15);
}

static int16_t activation(int16_t sum, int shift)
{
    return (int16_t)(CLAMP(sum, 0, INT16_MAX >> shift) << shift);
}

static void sum_rows(const Matrix *matrix, const ActiveInputs *active, int16_t *restrict sums)
{
    memcpy(sums, matrix_row(matrix, matrix->inputs), matrix->width * sizeof *sums);
    for (int i = 0; i < ACTIVE_INPUTS; i++) {
        const int16_t *row = matrix_row(matrix, active->rows[i]);
        for (int unit = 0; unit < matrix->width; unit++)
            sums[unit] = (int16_t)(sums[unit] + row[unit]);
    }
}

static void change_rows(const Matrix *matrix, const int16_t *parent, const Change *change,
                        int16_t *restrict sums)
{
    memcpy(sums, parent, matrix->width * sizeof *sums);
    for (int i = 0; i < change->count; i++) {
        const int16_t *removed = matrix_row(matrix, change->rows[i].removed);
        const int16_t *added = matrix_row(matrix, change->rows[i].added);
        for (int unit = 0; unit < matrix->width; unit++)
            sums[unit] = (int16_t)(sums[unit] - removed[unit] + added[unit]);
    }
}

static void activate(const int16_t *sums, int count, int shift, int16_t *values)
{
    for (int unit = 0; unit < count; unit++)
        values[unit] = activation(sums[unit], shift);
}

static void activate_gated(const int16_t *sums, int count, int16_t *values)
{
    for (int unit = 0; unit < count; unit++)
        values[unit] = fixed_product(activation(sums[unit], 3), activation(sums[count + unit], 4));
}

static void multiply(const Matrix *matrix, const int16_t *values, int16_t *restrict sums)
{
    memcpy(sums, matrix_row(matrix, matrix->inputs), matrix->width * sizeof *sums);
    for (int i = 0; i < matrix->inputs; i++) {
        if (values[i] == 0)
            continue;
        const int16_t *row = matrix_row(matrix, i);
        for (int unit = 0; unit < matrix->width; unit++) {
            int sum = sums[unit] + fixed_product(values[i], row[unit]);
            sums[unit] = (int16_t)CLAMP(sum, INT16_MIN, INT16_MAX);
        }
    }
}

static void score_changes(const Matrix *matrix, const int16_t *parent, const int16_t *head,
                          const Change *changes, int count, int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        int16_t sums[MAX_WIDTH];
        change_rows(matrix, parent, &changes[i], sums);
        uint32_t score = 0; /* wraps, as vectors do */
        for (int unit = 0; unit < matrix->width; unit++)
            score += (uint32_t)(MAX(sums[unit], 0) * head[unit]);
        scores[i] = (int32_t)score;
    }
}

static void gather_rows(const float *weights, const Layer *layer, const ActiveInputs *active,
                        float *restrict sums)
{
    size_t width = layer->width;
    memcpy(sums, weights + layer->inputs * width, width * sizeof *sums);
    for (int i = 0; i < ACTIVE_INPUTS; i++)
        for (size_t unit = 0; unit < width; unit++)
            sums[unit] += weights[active->rows[i] * width + unit];
}

static void scatter_rows(float *restrict gradient, const Layer *layer, const ActiveInputs *active,
                         const float *deltas)
{
    size_t width = layer->width;
    for (int i = 0; i <= ACTIVE_INPUTS; i++) {
        size_t row = i < ACTIVE_INPUTS ? active->rows[i] : layer->inputs;
        for (size_t unit = 0; unit < width; unit++)
            gradient[row * width + unit] += deltas[unit];
    }
}

const Kernels KERNELS_PLAIN = {"plain",  sum_rows,      change_rows, activate,    activate_gated,
                               multiply, score_changes, gather_rows, scatter_rows};
