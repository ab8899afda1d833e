#include "nn/kernels.h"

#include "base/common.h"

/* The product of two numbers with 15 fractional bits, rounded. */
static int16_t fixed_product(int16_t a, int16_t b)
{
    return (int16_t)((a * b + (1 << 14)) >> 15);
}

static int16_t saturated_sum(int16_t a, int16_t b)
{
    return (int16_t)CLAMP(a + b, INT16_MIN, INT16_MAX);
}

static int16_t activation(int16_t sum, int shift)
{
    return (int16_t)(CLAMP(sum, 0, INT16_MAX >> shift) << shift);
}

static void sum_rows(const Matrix *matrix, const uint16_t *rows, int count, int16_t *restrict sums)
{
    memcpy(sums, matrix_row(matrix, matrix->inputs), matrix->width * sizeof *sums);
    for (int i = 0; i < count; i++) {
        const int16_t *row = matrix_row(matrix, rows[i]);
        for (int unit = 0; unit < matrix->width; unit++)
            sums[unit] = (int16_t)(sums[unit] + row[unit]);
    }
}

static void swap_rows(const Matrix *matrix, const int16_t *before, Swap swap, int16_t *after)
{
    const int16_t *removed = matrix_row(matrix, swap.removed);
    const int16_t *added = matrix_row(matrix, swap.added);
    for (int unit = 0; unit < matrix->width; unit++)
        after[unit] = (int16_t)(before[unit] - removed[unit] + added[unit]);
}

static void change_rows(const Matrix *matrix, const int16_t *parent, const Change *change,
                        int16_t *sums)
{
    memmove(sums, parent, matrix->width * sizeof *sums);
    for (int i = 0; i < change->count; i++)
        swap_rows(matrix, sums, change->swaps[i], sums);
}

static void activate(const int16_t *sums, int count, int shift, int16_t *values)
{
    for (int unit = 0; unit < count; unit++)
        values[unit] = activation(sums[unit], shift);
}

static void change_and_gate(const Matrix *matrix, const int16_t *parent, const Change *change,
                            int16_t *values)
{
    int16_t sums[MAX_WIDTH];
    change_rows(matrix, parent, change, sums);
    int half = matrix->width / 2;
    for (int unit = 0; unit < half; unit++)
        values[unit] = fixed_product(activation(sums[unit], 3), activation(sums[half + unit], 4));
}

static void multiply_one(const Matrix *matrix, const int16_t *values, int16_t *restrict sums)
{
    const int16_t *biases = matrix_row(matrix, matrix->inputs);
    for (int unit = 0; unit < matrix->width; unit++)
        sums[unit] = saturated_sum(sums[unit], biases[unit]);
    for (int i = 0; i < matrix->inputs; i++) {
        const int16_t *row = matrix_row(matrix, i);
        for (int unit = 0; (values[i] & SIGNIFICANT_BITS) && unit < matrix->width; unit++)
            sums[unit] = saturated_sum(sums[unit], fixed_product(values[i], row[unit]));
    }
}

static void multiply(const Matrix *matrix, const Activations *siblings, int count)
{
    for (int i = 0; i < count; i++)
        multiply_one(matrix, siblings[i].values, siblings[i].sums);
}

static void score_tree(const Matrix *matrix, int16_t *path, const int16_t *head,
                       const Branch *branches, int count, int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        int16_t *sums = path + (size_t)branches[i].depth * matrix->width;
        swap_rows(matrix, sums - matrix->width, branches[i].swap, sums);
        uint32_t score = 0; /* wraps, as vectors do */
        for (int unit = 0; unit < matrix->width; unit++)
            score += (uint32_t)(MAX(sums[unit], 0) * head[unit]);
        scores[i] = (int32_t)score;
    }
}

static void gather_rows(const float *strip, int bias_row, const ActiveInputs *active,
                        float *restrict sums)
{
    memcpy(sums, strip + bias_row * LANES, LANES * sizeof *sums);
    for (int i = 0; i < ACTIVE_INPUTS; i++)
        for (int unit = 0; unit < LANES; unit++)
            sums[unit] += strip[active->rows[i] * LANES + unit];
}

static void scatter_rows(float *restrict strip, int bias_row, const ActiveInputs *active,
                         const float *deltas)
{
    for (int i = 0; i <= ACTIVE_INPUTS; i++) {
        int row = i < ACTIVE_INPUTS ? active->rows[i] : bias_row;
        for (int unit = 0; unit < LANES; unit++)
            strip[row * LANES + unit] += deltas[unit];
    }
}

static int list_terms(const float *values, int count, Term *terms)
{
    int listed = 0;
    for (int i = 0; i < count; i++)
        if (values[i] != 0)
            terms[listed++] = (Term){i, values[i]};
    return listed;
}

static void add_terms(Rows rows, const Term *terms, int count, float *restrict sums)
{
    for (const Term *term = terms; term < terms + count; term++)
        for (int unit = 0; unit < rows.width; unit++)
            sums[unit] += term->value * float_row(rows, term->row)[unit];
}

static void dot_terms(Rows rows, Term *terms, int count, const float *other)
{
    int whole = rows.width / DOT_LANES * DOT_LANES;
    for (Term *term = terms; term < terms + count; term++) {
        const float *row = float_row(rows, term->row);
        float lanes[DOT_LANES] = {0};
        for (int unit = 0; unit < whole; unit++)
            lanes[unit % DOT_LANES] += row[unit] * other[unit];
        for (int half = DOT_LANES / 2; half > 0; half /= 2)
            for (int lane = 0; lane < half; lane++)
                lanes[lane] += lanes[half + lane];
        for (int unit = whole; unit < rows.width; unit++)
            lanes[0] += row[unit] * other[unit];
        term->value = lanes[0];
    }
}

const Kernels KERNELS_PLAIN = KERNELS_NAMED("plain");
