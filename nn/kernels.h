/* The inner loops, once for each kind of processor. All give bit-identical results.
 * kernels_plain.c is the reference. */
#pragma once

#include "nn/net.h"

enum { MAX_CHANGES = 8 };

/* How a position's active inputs differ from its parent's. */
typedef struct {
    int count;
    struct {
        uint16_t removed, added;
    } rows[MAX_CHANGES];
} Change;

/* `inputs` rows and then the biases. The width is a multiple of LANES. */
typedef struct {
    int inputs, width;
    int16_t *weights;
} Matrix;

typedef struct {
    const char *name;

    /* The first layer, from scratch and from a parent's sums. */
    void (*sum_rows)(const Matrix *matrix, const ActiveInputs *active, int16_t *sums);
    void (*change_rows)(const Matrix *matrix, const int16_t *parent, const Change *change,
                        int16_t *sums);

    /* Clips each sum to [0, 32767 >> shift] and shifts it left. */
    void (*activate)(const int16_t *sums, int count, int shift, int16_t *values);
    /* Multiplies activate(sums, 3) by activate(sums + count, 4). */
    void (*activate_gated)(const int16_t *sums, int count, int16_t *values);

    /* A later layer. It skips the inputs that are zero, which is most of them. */
    void (*multiply)(const Matrix *matrix, const int16_t *values, int16_t *sums);

    /* A whole net of one hidden layer and one output, for many siblings. */
    void (*score_changes)(const Matrix *matrix, const int16_t *parent, const int16_t *head,
                          const Change *changes, int count, int32_t *scores);

    /* The first layer in floats, forwards and backwards, where BLAS would multiply by zeros. */
    void (*gather_rows)(const float *weights, const Layer *layer, const ActiveInputs *active,
                        float *sums);
    void (*scatter_rows)(float *gradient, const Layer *layer, const ActiveInputs *active,
                         const float *deltas);
} Kernels;

enum { MAX_KERNELS = 3 };

/* Those that this processor can run, slowest first. Returns how many. */
int kernels_available(const Kernels *list[MAX_KERNELS]);
const Kernels *kernels_fastest(void);

extern const Kernels KERNELS_PLAIN, KERNELS_AVX2, KERNELS_AVX512, KERNELS_NEON;

static inline const int16_t *matrix_row(const Matrix *matrix, int row)
{
    return matrix->weights + (size_t)row * (size_t)matrix->width;
}
