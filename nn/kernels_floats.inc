/* The kernels in floats, for any vector width. The including file defines Floats and
 * nonzero_floats(), and has included kernels_vector.inc. */

enum { FLOAT_LANES = sizeof(Floats) / sizeof(float), FLOAT_BLOCK = 3 * LANES };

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

static void gather_rows(const float *strip, int bias_row, const ActiveInputs *active, float *sums)
{
    const int vectors = LANES / FLOAT_LANES;
    Floats block[LANES / FLOAT_LANES];
    EACH_VECTOR (v)
        block[v] = load_floats(strip + bias_row * LANES, v);
#pragma GCC unroll 6
    for (int i = 0; i < ACTIVE_INPUTS; i++)
        EACH_VECTOR (v)
            block[v] += load_floats(strip + active->rows[i] * LANES, v);
    EACH_VECTOR (v)
        store_floats(sums, v, block[v]);
}

static void scatter_rows(float *strip, int bias_row, const ActiveInputs *active,
                         const float *deltas)
{
    const int vectors = LANES / FLOAT_LANES;
    Floats block[LANES / FLOAT_LANES];
    EACH_VECTOR (v)
        block[v] = load_floats(deltas, v);
#pragma GCC unroll 31
    for (int i = 0; i <= ACTIVE_INPUTS; i++) {
        float *row = strip + (i < ACTIVE_INPUTS ? active->rows[i] : bias_row) * LANES;
        EACH_VECTOR (v)
            store_floats(row, v, load_floats(row, v) + block[v]);
    }
}

static int list_terms(const float *values, int count, Term *terms)
{
    Term *term = terms;
    for (int first = 0; first < count; first += 64) {
        uint64_t nonzero = 0;
        for (int i = 0; i < MIN(count - first, 64); i += FLOAT_LANES)
            nonzero |= (uint64_t)nonzero_floats(load_floats(values + first + i, 0)) << i;
        for (; nonzero; nonzero &= nonzero - 1) {
            int i = first + __builtin_ctzll(nonzero);
            *term++ = (Term){i, values[i]};
        }
    }
    return (int)(term - terms);
}

INLINE void add_block(int unit, int vectors, Rows rows, const Term *terms, int count, float *sums)
{
    Floats block[FLOAT_BLOCK / FLOAT_LANES];
    EACH_VECTOR (v)
        block[v] = load_floats(sums + unit, v);
    for (const Term *term = terms; term < terms + count; term++)
        EACH_VECTOR (v)
            block[v] += term->value * load_floats(float_row(rows, term->row) + unit, v);
    EACH_VECTOR (v)
        store_floats(sums + unit, v, block[v]);
}

static void add_terms(Rows rows, const Term *terms, int count, float *sums)
{
    int unit = 0;
    for (; unit + FLOAT_BLOCK <= rows.width; unit += FLOAT_BLOCK)
        add_block(unit, FLOAT_BLOCK / FLOAT_LANES, rows, terms, count, sums);
    for (; unit + 2 * LANES <= rows.width; unit += 2 * LANES)
        add_block(unit, 2 * LANES / FLOAT_LANES, rows, terms, count, sums);
    for (; unit + LANES <= rows.width; unit += LANES)
        add_block(unit, LANES / FLOAT_LANES, rows, terms, count, sums);
    for (; unit + FLOAT_LANES <= rows.width; unit += FLOAT_LANES)
        add_block(unit, 1, rows, terms, count, sums);
    for (; unit < rows.width; unit++) {
        float sum = sums[unit];
        for (const Term *term = terms; term < terms + count; term++)
            sum += term->value * float_row(rows, term->row)[unit];
        sums[unit] = sum;
    }
}

/* Adds the upper half of DOT_LANES floats to the lower, until one is left. */
INLINE float folded(const Floats *block)
{
    typedef float Quarter __attribute__((vector_size(DOT_LANES)));
    Quarter quarters[4];
    memcpy(quarters, block, sizeof quarters);
    Quarter sum = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

static void dot_terms(Rows rows, Term *terms, int count, const float *other)
{
    const int vectors = DOT_LANES / FLOAT_LANES;
    int whole = rows.width / DOT_LANES * DOT_LANES;
    for (Term *term = terms; term < terms + count; term++) {
        const float *row = float_row(rows, term->row);
        Floats block[DOT_LANES / FLOAT_LANES] = {{0}};
#pragma GCC unroll 2
        for (int unit = 0; unit < whole; unit += DOT_LANES)
            EACH_VECTOR (v)
                block[v] += load_floats(row + unit, v) * load_floats(other + unit, v);
        float sum = folded(block);
        for (int unit = whole; unit < rows.width; unit++)
            sum += row[unit] * other[unit];
        term->value = sum;
    }
}
