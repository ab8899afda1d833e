/* The inner loops, once for each kind of processor. All give bit-identical results.
 * kernels_plain.c is the reference. */
#pragma once

#include "nn/net.h"

enum { MAX_CHANGES = 8, MAX_SIBLINGS = 64 };

/* One active input giving way to another, as when a checker moves. */
typedef struct {
    uint16_t removed, added;
} Swap;

/* How a position's active inputs differ from its parent's. */
typedef struct {
    int count;
    Swap swaps[MAX_CHANGES];
} Change;

/* Siblings often begin with the same swaps, so their changes form a tree. It is listed depth first:
 * each branch is one swap away from the latest branch whose depth is one less. */
typedef struct {
    Swap swap;
    uint32_t depth; /* from 1 to MAX_CHANGES */
} Branch;

/* A value from 0 to 1/128 has none of these bits. Leaving out such values, and not only zeros,
 * saves an eighth of the products, and adds less error than rounding them does. */
enum { SIGNIFICANT_BITS = -(VALUE_SCALE / 128) };

/* One position on its way through a later layer. */
typedef struct {
    int16_t *values, *sums;
} Activations;

/* `inputs` rows and then the biases. The width is a multiple of LANES. */
typedef struct {
    int inputs, width;
    int16_t *weights;
} Matrix;

/* A row of a matrix, and what to multiply it by. */
typedef struct {
    uint32_t row;
    float value;
} Term;

/* Rows of floats, `stride` apart. */
typedef struct {
    const float *data;
    int width, stride;
} Rows;

enum { DOT_LANES = 16 }; /* every kernel adds up a dot product in the same order */

typedef struct {
    const char *name;

    /* The first layer, from scratch and from a parent's sums, which it may overwrite. */
    void (*sum_rows)(const Matrix *matrix, const uint16_t *rows, int count, int16_t *sums);
    void (*change_rows)(const Matrix *matrix, const int16_t *parent, const Change *change,
                        int16_t *sums);

    /* Clips each sum to [0, 32767 >> shift] and shifts it left. */
    void (*activate)(const int16_t *sums, int count, int shift, int16_t *values);
    /* Does change_rows(), and multiplies activate(first half, 3) by activate(second half, 4). */
    void (*change_and_gate)(const Matrix *matrix, const int16_t *parent, const Change *change,
                            int16_t *values);

    /* Adds a later layer to the sums of up to MAX_SIBLINGS positions. It skips the values that are
     * negligible, which is most of them. */
    void (*multiply)(const Matrix *matrix, const Activations *siblings, int count);

    /* The whole pruning net: score = head · max(sums, 0), at each branch.
     * `path` has a row of sums for each depth, and the caller puts the parent's in row 0. */
    void (*score_tree)(const Matrix *matrix, int16_t *path, const int16_t *head,
                       const Branch *branches, int count, int32_t *scores);

    /* The first layer in floats, forwards and backwards, on a strip of LANES units. */
    void (*gather_rows)(const float *strip, int bias_row, const ActiveInputs *active, float *sums);
    void (*scatter_rows)(float *strip, int bias_row, const ActiveInputs *active,
                         const float *deltas);

    /* Later layers in floats. This lists the values that are not zero, and returns how many.
     * `count` is a multiple of LANES. */
    int (*list_terms)(const float *values, int count, Term *terms);
    /* sums += Σ term.value × rows[term.row] */
    void (*add_terms)(Rows rows, const Term *terms, int count, float *sums);
    /* term.value = rows[term.row] · other, for each term */
    void (*dot_terms)(Rows rows, Term *terms, int count, const float *other);
} Kernels;

/* Each file of kernels gives its functions the members' names. */
#define KERNELS_NAMED(name)                                                                        \
    {                                                                                              \
        name, sum_rows, change_rows, activate, change_and_gate, multiply, score_tree, gather_rows, \
            scatter_rows, list_terms, add_terms, dot_terms                                         \
    }

enum { MAX_KERNELS = 3 };

/* Lists the kernels that this processor can run, slowest first, and returns how many. */
int kernels_available(const Kernels *list[MAX_KERNELS]);
const Kernels *kernels_fastest(void);

extern const Kernels KERNELS_PLAIN, KERNELS_AVX2, KERNELS_AVX512, KERNELS_NEON, KERNELS_WASM;

static inline const int16_t *matrix_row(const Matrix *matrix, size_t row)
{
    return matrix->weights + row * (size_t)matrix->width;
}

static inline const float *float_row(Rows rows, uint32_t row)
{
    return rows.data + (size_t)row * (size_t)rows.stride;
}

/* A layer's weights in one phase: [inputs + 1][width], of which the last row is the biases. */
static inline Rows weight_rows(const Net *net, int index, int phase)
{
    const Layer *layer = &net->layers[index];
    return (Rows){.data = net->weights + phase_offset(layer, phase),
                  .width = layer->width,
                  .stride = layer->width};
}
