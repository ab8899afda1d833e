/* The kernels for any vector width. The including file defines Vector (of 16-bit lanes), Pairs
 * (of 32-bit lanes), Floats, and the few operations on them that C has no operator for.
 *
 * Each loop works on a block of units small enough to stay in registers. */
#include "base/common.h"

#define INLINE static inline __attribute__((always_inline))

enum { VECTOR_LANES = sizeof(Vector) / sizeof(int16_t), BLOCK = 128 };
enum { FLOAT_LANES = sizeof(Floats) / sizeof(float) };

/* Calls `function(first unit, vectors, ...)` with a constant size, which unrolls its loops. */
#define IN_BLOCKS(width, lanes, function, ...)                                                     \
    do {                                                                                           \
        const int size = BLOCK * (lanes) / VECTOR_LANES;                                           \
        int unit = 0;                                                                              \
        for (; unit + size <= (width); unit += size)                                               \
            function(unit, size / (lanes), __VA_ARGS__);                                           \
        for (; unit + 2 * LANES <= (width); unit += 2 * LANES)                                     \
            function(unit, 2 * LANES / (lanes), __VA_ARGS__);                                      \
        if (unit < (width))                                                                        \
            function(unit, LANES / (lanes), __VA_ARGS__);                                          \
    } while (0)

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration cannot have them
#define EACH_VECTOR(v) _Pragma("GCC unroll 16") for (int v = 0; (v) < vectors; (v)++)

INLINE Vector load(const int16_t *from, int index)
{
    Vector vector;
    memcpy(&vector, from + (ptrdiff_t)index * VECTOR_LANES, sizeof vector);
    return vector;
}

INLINE void store(int16_t *to, int index, Vector vector)
{
    memcpy(to + (ptrdiff_t)index * VECTOR_LANES, &vector, sizeof vector);
}

INLINE Vector activation(Vector sums, int shift)
{
    return minimum(maximum(sums, splat(0)), splat((int16_t)(INT16_MAX >> shift))) << shift;
}

INLINE void sum_block(int unit, int vectors, Matrix matrix, const ActiveInputs *active,
                      int16_t *sums)
{
    Vector block[BLOCK / VECTOR_LANES];
    EACH_VECTOR (v)
        block[v] = load(matrix_row(&matrix, matrix.inputs) + unit, v);
#pragma GCC unroll 1
    for (int i = 0; i < ACTIVE_INPUTS; i++)
        EACH_VECTOR (v)
            block[v] += load(matrix_row(&matrix, active->rows[i]) + unit, v);
    EACH_VECTOR (v)
        store(sums + unit, v, block[v]);
}

static void sum_rows(const Matrix *matrix, const ActiveInputs *active, int16_t *sums)
{
    IN_BLOCKS(matrix->width, VECTOR_LANES, sum_block, *matrix, active, sums);
}

INLINE void changed_block(int unit, int vectors, Matrix matrix, const int16_t *parent,
                          const Change *change, Vector *block)
{
    EACH_VECTOR (v)
        block[v] = load(parent + unit, v);
#pragma GCC unroll 1
    for (int i = 0; i < change->count; i++) {
        const int16_t *removed = matrix_row(&matrix, change->rows[i].removed) + unit;
        const int16_t *added = matrix_row(&matrix, change->rows[i].added) + unit;
        EACH_VECTOR (v)
            block[v] += load(added, v) - load(removed, v);
    }
}

INLINE void change_block(int unit, int vectors, Matrix matrix, const int16_t *parent,
                         const Change *change, int16_t *sums)
{
    Vector block[BLOCK / VECTOR_LANES];
    changed_block(unit, vectors, matrix, parent, change, block);
    EACH_VECTOR (v)
        store(sums + unit, v, block[v]);
}

static void change_rows(const Matrix *matrix, const int16_t *parent, const Change *change,
                        int16_t *sums)
{
    IN_BLOCKS(matrix->width, VECTOR_LANES, change_block, *matrix, parent, change, sums);
}

static void activate(const int16_t *sums, int count, int shift, int16_t *values)
{
    for (int v = 0; v < count / VECTOR_LANES; v++)
        store(values, v, activation(load(sums, v), shift));
}

static void activate_gated(const int16_t *sums, int count, int16_t *values)
{
    for (int v = 0; v < count / VECTOR_LANES; v++) {
        Vector gate = activation(load(sums + count, v), 4);
        store(values, v, fixed_product(activation(load(sums, v), 3), gate));
    }
}

INLINE void multiply_block(int unit, int vectors, Matrix matrix, const int16_t *values,
                           const uint64_t *nonzero, int16_t *sums)
{
    Vector block[BLOCK / VECTOR_LANES];
    EACH_VECTOR (v)
        block[v] = load(matrix_row(&matrix, matrix.inputs) + unit, v);
    for (int first = 0; first < matrix.inputs; first += 64) {
        for (uint64_t rest = nonzero[first / 64]; rest; rest &= rest - 1) {
            int i = first + __builtin_ctzll(rest);
            const int16_t *row = matrix_row(&matrix, i) + unit;
            Vector value = splat(values[i]);
            EACH_VECTOR (v)
                block[v] = saturated_sum(block[v], fixed_product(value, load(row, v)));
        }
    }
    EACH_VECTOR (v)
        store(sums + unit, v, block[v]);
}

static void multiply(const Matrix *matrix, const int16_t *values, int16_t *sums)
{
    uint64_t nonzero[(MAX_WIDTH + MAX_FEATURES) / 64 + 1];
    for (int i = 0; i < matrix->inputs; i += 64) {
        uint64_t upper = i + LANES < matrix->inputs ? nonzero_lanes(values + i + LANES) : 0;
        nonzero[i / 64] = upper << LANES | nonzero_lanes(values + i);
    }
    IN_BLOCKS(matrix->width, VECTOR_LANES, multiply_block, *matrix, values, nonzero, sums);
}

INLINE void score_block(int unit, int vectors, Matrix matrix, const int16_t *parent,
                        const int16_t *head, const Change *changes, int count, int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        Vector block[BLOCK / VECTOR_LANES];
        changed_block(unit, vectors, matrix, parent, &changes[i], block);
        Pairs total = {0};
        EACH_VECTOR (v)
            total += paired_products(maximum(block[v], splat(0)), load(head + unit, v));
        scores[i] = (int32_t)((unit > 0 ? (uint32_t)scores[i] : 0) + sum_of_lanes(total));
    }
}

static void score_changes(const Matrix *matrix, const int16_t *parent, const int16_t *head,
                          const Change *changes, int count, int32_t *scores)
{
    IN_BLOCKS(matrix->width, VECTOR_LANES, score_block, *matrix, parent, head, changes, count,
              scores);
}

INLINE Floats load_floats(const float *from, int index)
{
    Floats floats;
    memcpy(&floats, from + (ptrdiff_t)index * FLOAT_LANES, sizeof floats);
    return floats;
}

INLINE void store_floats(float *to, int index, Floats floats)
{
    memcpy(to + (ptrdiff_t)index * FLOAT_LANES, &floats, sizeof floats);
}

INLINE void gather_block(int unit, int vectors, const float *weights, Layer layer,
                         const ActiveInputs *active, float *sums)
{
    size_t width = layer.width;
    Floats block[BLOCK / FLOAT_LANES];
    EACH_VECTOR (v)
        block[v] = load_floats(weights + layer.inputs * width + unit, v);
#pragma GCC unroll 1
    for (int i = 0; i < ACTIVE_INPUTS; i++)
        EACH_VECTOR (v)
            block[v] += load_floats(weights + active->rows[i] * width + unit, v);
    EACH_VECTOR (v)
        store_floats(sums + unit, v, block[v]);
}

static void gather_rows(const float *weights, const Layer *layer, const ActiveInputs *active,
                        float *sums)
{
    IN_BLOCKS(layer->width, FLOAT_LANES, gather_block, weights, *layer, active, sums);
}

INLINE void scatter_block(int unit, int vectors, float *gradient, Layer layer,
                          const ActiveInputs *active, const float *deltas)
{
    Floats block[BLOCK / FLOAT_LANES];
    EACH_VECTOR (v)
        block[v] = load_floats(deltas + unit, v);
    for (int i = 0; i <= ACTIVE_INPUTS; i++) {
        size_t index = i < ACTIVE_INPUTS ? active->rows[i] : layer.inputs;
        float *row = gradient + index * layer.width + unit;
        EACH_VECTOR (v)
            store_floats(row, v, load_floats(row, v) + block[v]);
    }
}

static void scatter_rows(float *gradient, const Layer *layer, const ActiveInputs *active,
                         const float *deltas)
{
    IN_BLOCKS(layer->width, FLOAT_LANES, scatter_block, gradient, *layer, active, deltas);
}

#define VECTOR_KERNELS(name)                                                                       \
    {                                                                                              \
        name, sum_rows, change_rows, activate, activate_gated, multiply, score_changes,            \
            gather_rows, scatter_rows                                                              \
    }
