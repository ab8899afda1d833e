/* The kernels for any vector width. The including file defines Vector (of 16-bit lanes), Pairs
 * (of 32-bit lanes), and the few operations on them that C has no operator for. Where one is a
 * single instruction, it only names the intrinsic, which takes two vectors of its type Native.
 *
 * Each loop works on a block of units small enough to stay in registers. */
#include "base/common.h"

#define INLINE static inline __attribute__((always_inline))

enum { VECTOR_LANES = sizeof(Vector) / sizeof(int16_t), BLOCK = 6 * LANES };

/* Calls `function(first unit, vectors, ...)` with a constant size, which unrolls its loops. */
#define IN_BLOCKS(width, function, ...)                                                            \
    do {                                                                                           \
        const int step = LANES / VECTOR_LANES;                                                     \
        int unit = 0;                                                                              \
        for (; (width)-unit > BLOCK; unit += 4 * LANES)                                            \
            function(unit, 4 * step, __VA_ARGS__);                                                 \
        _Pragma("GCC unroll 6") for (int size = 1; size <= BLOCK / LANES;                          \
                                     size++) if ((width)-unit == size * LANES)                     \
            function(unit, size *step, __VA_ARGS__);                                               \
    } while (0)

/* Clang unrolls these loops unasked. If asked, it does so before it knows their size, and the block
 * then stays in memory. */
#ifdef __clang__
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 24")
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration cannot have them
#define EACH_VECTOR(v) UNROLLED for (int v = 0; (v) < vectors; (v)++)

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

INLINE Native splat(int16_t value)
{
    return (Native)((Vector){0} + (uint16_t)value);
}

INLINE Vector saturated_sum(Vector a, Vector b)
{
    return (Vector)NATIVE_SATURATED_SUM((Native)a, (Native)b);
}

INLINE Vector fixed_product(Vector a, Vector b)
{
    return (Vector)NATIVE_FIXED_PRODUCT((Native)a, (Native)b);
}

INLINE Native rectified(Vector sums)
{
    return NATIVE_MAXIMUM((Native)sums, splat(0));
}

INLINE Vector activation(Vector sums, int shift)
{
    return (Vector)NATIVE_MINIMUM(rectified(sums), splat((int16_t)(INT16_MAX >> shift))) << shift;
}

/* Hides how a row was found. GCC would otherwise keep a pointer for each of its vectors, run out
 * of registers, and address each load in a slower way. */
INLINE const int16_t *row_from(const Matrix *matrix, size_t row, int unit)
{
    const int16_t *start = matrix_row(matrix, row) + unit;
    __asm__("" : "+r"(start));
    return start;
}

INLINE void sum_block(int unit, int vectors, Matrix matrix, const uint16_t *rows, int count,
                      int16_t *sums)
{
    Vector block[BLOCK / VECTOR_LANES];
    EACH_VECTOR (v)
        block[v] = load(matrix_row(&matrix, matrix.inputs) + unit, v);
#pragma GCC unroll 1
    for (int i = 0; i < count; i++) {
        const int16_t *row = row_from(&matrix, rows[i], unit);
        EACH_VECTOR (v)
            block[v] += load(row, v);
    }
    EACH_VECTOR (v)
        store(sums + unit, v, block[v]);
}

static void sum_rows(const Matrix *matrix, const uint16_t *rows, int count, int16_t *sums)
{
    IN_BLOCKS(matrix->width, sum_block, *matrix, rows, count, sums);
}

INLINE void changed_block(int unit, int vectors, Matrix matrix, const int16_t *parent,
                          const Change *change, Vector *block)
{
    EACH_VECTOR (v)
        block[v] = load(parent + unit, v);
#pragma GCC unroll 1
    for (int i = 0; i < change->count; i++) {
        const int16_t *removed = row_from(&matrix, change->rows[i].removed, unit);
        const int16_t *added = row_from(&matrix, change->rows[i].added, unit);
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
    IN_BLOCKS(matrix->width, change_block, *matrix, parent, change, sums);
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
        block[v] =
            saturated_sum(load(sums + unit, v), load(matrix_row(&matrix, matrix.inputs) + unit, v));
    for (size_t first = 0; first < (size_t)matrix.inputs; first += 64) {
        for (uint64_t rest = nonzero[first / 64]; rest; rest &= rest - 1) {
            size_t i = first + (unsigned)__builtin_ctzll(rest);
            const int16_t *row = row_from(&matrix, i, unit);
            Vector value = (Vector)splat(values[i]);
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
    IN_BLOCKS(matrix->width, multiply_block, *matrix, values, nonzero, sums);
}

INLINE void score_block(int unit, int vectors, Matrix matrix, const int16_t *parent,
                        const int16_t *head, const Change *changes, int count, int32_t *scores)
{
    for (int i = 0; i < count; i++) {
        Vector block[BLOCK / VECTOR_LANES];
        changed_block(unit, vectors, matrix, parent, &changes[i], block);
        Pairs total = {0};
        EACH_VECTOR (v)
            total +=
                (Pairs)NATIVE_PAIRED_PRODUCTS(rectified(block[v]), (Native)load(head + unit, v));
        scores[i] = (int32_t)((unit > 0 ? (uint32_t)scores[i] : 0) + sum_of_lanes(total));
    }
}

static void score_changes(const Matrix *matrix, const int16_t *parent, const int16_t *head,
                          const Change *changes, int count, int32_t *scores)
{
    IN_BLOCKS(matrix->width, score_block, *matrix, parent, head, changes, count, scores);
}
