/* The kernels for any vector width. The including file defines Vector (of 16-bit lanes), Pairs
 * (of 32-bit lanes), and the few operations on them that C has no operator for. Where one is a
 * single instruction, it only names the intrinsic, which takes two vectors of its type Native.
 *
 * Each loop works on a block of units small enough to stay in registers. The including file says
 * how many that is, as BLOCK. */
#include "base/common.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    VECTOR_LANES = sizeof(Vector) / sizeof(int16_t),
    GATE_BLOCK = BLOCK / 2 / LANES * LANES, /* of each half */
    SCORE_BLOCK = 8 * LANES,                /* the pruning net keeps only its head in registers */
};

/* Calls `function(first unit, vectors, ...)` on blocks of at most `most` units. Each call has a
 * constant size, which unrolls its loops. */
// clang-format off
#define IN_BLOCKS(width, most, function, ...)                                                      \
    do {                                                                                           \
        int unit = 0;                                                                              \
        for (; (width) - unit >= (most); unit += (most))                                           \
            function(unit, (most) / VECTOR_LANES, __VA_ARGS__);                                    \
        _Pragma("GCC unroll 8")                                                                    \
        for (int size = LANES; size < (most); size += LANES)                                       \
            if ((width) - unit == size)                                                            \
                function(unit, size / VECTOR_LANES, __VA_ARGS__);                                  \
    } while (0)
// clang-format on

/* Clang unrolls these loops unasked. If asked, it does so before it knows their size, and the block
 * then stays in memory. */
#ifdef __clang__
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 32")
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
INLINE const int16_t *hidden(const int16_t *row)
{
    __asm__("" : "+r"(row));
    return row;
}

INLINE const int16_t *row_from(const Matrix *matrix, size_t row, int unit)
{
    return hidden(matrix_row(matrix, row) + unit);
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
    IN_BLOCKS(matrix->width, BLOCK, sum_block, *matrix, rows, count, sums);
}

INLINE void swap_block(int unit, int vectors, const Matrix *matrix, Swap swap, Vector *block)
{
    const int16_t *removed = row_from(matrix, swap.removed, unit);
    const int16_t *added = row_from(matrix, swap.added, unit);
    EACH_VECTOR (v)
        block[v] += load(added, v) - load(removed, v);
}

INLINE void change_block(int unit, int vectors, Matrix matrix, const int16_t *parent,
                         const Change *change, int16_t *sums)
{
    Vector block[BLOCK / VECTOR_LANES];
    EACH_VECTOR (v)
        block[v] = load(parent + unit, v);
#pragma GCC unroll 1
    for (int i = 0; i < change->count; i++)
        swap_block(unit, vectors, &matrix, change->swaps[i], block);
    EACH_VECTOR (v)
        store(sums + unit, v, block[v]);
}

static void change_rows(const Matrix *matrix, const int16_t *parent, const Change *change,
                        int16_t *sums)
{
    IN_BLOCKS(matrix->width, BLOCK, change_block, *matrix, parent, change, sums);
}

static void activate(const int16_t *sums, int count, int shift, int16_t *values)
{
    for (int v = 0; v < count / VECTOR_LANES; v++)
        store(values, v, activation(load(sums, v), shift));
}

INLINE void gate_block(int unit, int vectors, Matrix matrix, const int16_t *parent,
                       const Change *change, int16_t *values)
{
    int gate = matrix.width / 2 + unit;
    Vector sums[GATE_BLOCK / VECTOR_LANES];
    Vector gates[GATE_BLOCK / VECTOR_LANES];
    EACH_VECTOR (v) {
        sums[v] = load(parent + unit, v);
        gates[v] = load(parent + gate, v);
    }
#pragma GCC unroll 1
    for (int i = 0; i < change->count; i++) {
        swap_block(unit, vectors, &matrix, change->swaps[i], sums);
        swap_block(gate, vectors, &matrix, change->swaps[i], gates);
    }
    EACH_VECTOR (v)
        store(values + unit, v, fixed_product(activation(sums[v], 3), activation(gates[v], 4)));
}

static void change_and_gate(const Matrix *matrix, const int16_t *parent, const Change *change,
                            int16_t *values)
{
    IN_BLOCKS(matrix->width / 2, GATE_BLOCK, gate_block, *matrix, parent, change, values);
}

/* Siblings light up nearly the same units. So they all go through one band of a matrix's rows
 * before the next, and the rows that they need stay in the L1 cache. */
enum { WORD = 64, BAND = 3 * WORD };

typedef struct {
    int first, end; /* rows; the last band may be a word longer than the rest */
    uint64_t significant[MAX_SIBLINGS][BAND / WORD + 1]; /* a bit for each value */
} Band;

INLINE void multiply_block(int unit, int vectors, Matrix matrix, const Band *band,
                           const Activations *siblings, int count)
{
    for (int sibling = 0; sibling < count; sibling++) {
        const int16_t *values = siblings[sibling].values;
        int16_t *sums = siblings[sibling].sums + unit;
        const uint64_t *significant = band->significant[sibling];
        Vector block[BLOCK / VECTOR_LANES];
        EACH_VECTOR (v)
            block[v] = load(sums, v);
        if (band->first == 0) {
            const int16_t *biases = row_from(&matrix, matrix.inputs, unit);
            EACH_VECTOR (v)
                block[v] = saturated_sum(block[v], load(biases, v));
        }
        for (size_t first = band->first; first < (size_t)band->end; first += WORD) {
            for (uint64_t rest = *significant++; rest; rest &= rest - 1) {
                size_t i = first + (unsigned)__builtin_ctzll(rest);
                const int16_t *row = row_from(&matrix, i, unit);
                Vector value = (Vector)splat(values[i]);
                EACH_VECTOR (v)
                    block[v] = saturated_sum(block[v], fixed_product(value, load(row, v)));
            }
        }
        EACH_VECTOR (v)
            store(sums, v, block[v]);
    }
}

static void multiply(const Matrix *matrix, const Activations *siblings, int count)
{
    Band band;
    for (band.first = 0; band.first < matrix->inputs; band.first = band.end) {
        band.end = matrix->inputs - band.first <= BAND + WORD ? matrix->inputs : band.first + BAND;
        for (int sibling = 0; sibling < count; sibling++) {
            const int16_t *values = siblings[sibling].values;
            uint64_t *significant = band.significant[sibling];
            for (int i = band.first; i < band.end; i += WORD) {
                uint64_t upper = i + LANES < band.end ? significant_lanes(values + i + LANES) : 0;
                *significant++ = upper << LANES | significant_lanes(values + i);
            }
        }
        IN_BLOCKS(matrix->width, BLOCK, multiply_block, *matrix, &band, siblings, count);
    }
}

INLINE void score_block(int unit, int vectors, Matrix matrix, int16_t *path, const int16_t *head,
                        const Branch *branches, int count, int32_t *scores)
{
    Vector weights[SCORE_BLOCK / VECTOR_LANES];
    EACH_VECTOR (v)
        weights[v] = load(head + unit, v);
    for (int i = 0; i < count; i++) {
        int16_t *after = path + (size_t)branches[i].depth * matrix.width + unit;
        const int16_t *before = hidden(after - matrix.width);
        const int16_t *removed = row_from(&matrix, branches[i].swap.removed, unit);
        const int16_t *added = row_from(&matrix, branches[i].swap.added, unit);
        Pairs total = {0};
        EACH_VECTOR (v) {
            Vector sums = load(before, v) + load(added, v) - load(removed, v);
            store(after, v, sums);
            total += (Pairs)NATIVE_PAIRED_PRODUCTS(rectified(sums), (Native)weights[v]);
        }
        scores[i] = (int32_t)((unit > 0 ? (uint32_t)scores[i] : 0) + sum_of_lanes(total));
    }
}

static void score_tree(const Matrix *matrix, int16_t *path, const int16_t *head,
                       const Branch *branches, int count, int32_t *scores)
{
    IN_BLOCKS(matrix->width, SCORE_BLOCK, score_block, *matrix, path, head, branches, count,
              scores);
}
