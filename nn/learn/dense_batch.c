#include "nn/learn/dense_batch.h"

#include "base/common.h"
#include "nn/batch.h"
#include "nn/learn/octet.h"

typedef struct {
    View values;
    int column;
} BiasColumn;

KERNEL(set_ones, BiasColumn)
{
    narrow_row(the->values, item)[the->column] = 1;
}

bool dense_batch_create(DenseBatch *batch, const DenseNet *net, int capacity, Error *error)
{
    const Device *device = net->device;
    *batch = (DenseBatch){net, capacity};
    for (int i = 0; i < net->net.layer_count; i++) {
        const Layer *layer = &net->net.layers[i];
        if (!matrix_create(&batch->values[i], capacity, layer->inputs + 1, true, device, error) ||
            (i < net->net.depth &&
             !matrix_create(&batch->sums[i], capacity, layer->width, true, device, error)))
            return false;
        set_ones(device, capacity, (BiasColumn){batch->values[i], layer->inputs});
    }
    if (!matrix_create(&batch->outputs, capacity, TILE, false, device, error))
        return false;
    Examples *examples = &batch->examples;
    examples->outputs = batch->outputs.data;
    return ((examples->active = device->allocate(capacity * sizeof(ActiveInputs))) &&
            (examples->features = device->allocate(capacity * sizeof(Features))) &&
            (examples->rows = device->allocate(capacity * sizeof(int))) &&
            (batch->tallies = device->allocate(MAX_PHASES * sizeof(int)))) ||
           out_of_memory(error);
}

void dense_batch_free(DenseBatch *batch)
{
    if (!batch->net)
        return;
    const Device *device = batch->net->device;
    for (int i = 0; i < MAX_LAYERS; i++) {
        device->release(batch->values[i].data);
        device->release(batch->sums[i].data);
    }
    device->release(batch->outputs.data);
    device->release(batch->examples.active);
    device->release(batch->examples.features);
    device->release(batch->examples.rows);
    device->release(batch->tallies);
    *batch = (DenseBatch){0};
}

typedef struct {
    Examples examples;
    int *tallies;
    bool has_phases;
    int inputs, patterns, features, first_feature;
    View first, second, table;
} Spreading;

KERNEL(number_within_phase, Spreading)
{
    the->examples.rows[item] = TAKE_NUMBER(&the->tallies[the->examples.features[item].phase]);
}

static void turn_on(Narrow *row, const uint16_t *inputs, int count, int bias)
{
    for (int i = 0; i < count; i++)
        row[inputs[i]] += 1;
    row[bias] = 1;
}

KERNEL(spread_inputs, Spreading)
{
    const Examples *examples = &the->examples;
    const Features *features = &examples->features[item];
    int row = the->has_phases ? examples->rows[item] : item;
    for (int phase = 0; the->has_phases && phase < features->phase; phase++)
        row += the->tallies[phase];
    examples->rows[item] = row;

    turn_on(narrow_row(the->first, row), examples->active[item].rows, ACTIVE_INPUTS, the->inputs);
    if (the->patterns > 0)
        turn_on(narrow_row(the->table, row), features->patterns, ACTIVE_PATTERNS, the->patterns);
    for (int i = 0; i < the->features; i++)
        narrow_row(the->second, row)[the->first_feature + i] =
            (Narrow)((float)features->values[i] / VALUE_SCALE);
}

static bool sort_by_phase(DenseBatch *batch, Spreading spreading, Error *error)
{
    const Device *device = batch->net->device;
    int *starts = batch->phase_starts;
    device->clear(batch->tallies, MAX_PHASES * sizeof(int));
    number_within_phase(device, batch->count, spreading);
    if (!device_fetch(device, starts + 1, batch->tallies, MAX_PHASES * sizeof(int), error))
        return false;
    for (int phase = 1; phase <= MAX_PHASES; phase++)
        starts[phase] += starts[phase - 1];
    return true;
}

static bool set_inputs(DenseBatch *batch, Error *error)
{
    const Device *device = batch->net->device;
    const Net *net = &batch->net->net;
    const Shape *shape = &net->shape;
    Spreading spreading = {
        batch->examples,  batch->tallies,           shape->phases > 1,          shape->inputs,
        shape->patterns,  shape->features,          values_passed_on(shape, 0), batch->values[0],
        batch->values[1], batch->values[net->depth]};
    if (spreading.has_phases && !sort_by_phase(batch, spreading, error))
        return false;
    matrix_clear(device, rows_of(device, spreading.first, 0, batch->count));
    if (shape->patterns > 0)
        matrix_clear(device, rows_of(device, spreading.table, 0, batch->count));
    spread_inputs(device, batch->count, spreading);
    return true;
}

typedef struct {
    int octets;
    View sums, values;
    View next_sums; /* if they start from these */
} Activation;

KERNEL(activate_gated, Activation)
{
    const Octet *halves = octet_in(the->sums, the->octets, item);
    Octet values = halves[0];
    Octet gates = halves[the->octets];
    for (int i = 0; i < OCTET; i++)
        values.at[i] = (Narrow)gated(values.at[i], gates.at[i]);
    *octet_in(the->values, the->octets, item) = values;
}

KERNEL(activate_plain, Activation)
{
    Octet octet = *octet_in(the->sums, the->octets, item);
    if (the->next_sums.data)
        *octet_in(the->next_sums, the->octets, item) = octet;
    for (int i = 0; i < OCTET; i++)
        octet.at[i] = (Narrow)clipped(octet.at[i], ACTIVATION_LIMIT);
    *octet_in(the->values, the->octets, item) = octet;
}

static void activate(const DenseBatch *batch, int layer)
{
    const Shape *shape = &batch->net->net.shape;
    int octets = values_passed_on(shape, layer) / OCTET;
    (layer == 0 && shape->gated ? activate_gated : activate_plain)(
        batch->net->device, (size_t)batch->count * octets,
        (Activation){octets, batch->sums[layer], batch->values[layer + 1],
                     is_residual(shape, layer + 1) ? batch->sums[layer + 1] : (View){0}});
}

View rows_in_phase(const DenseBatch *batch, View matrix, int layer, int phase)
{
    const int *starts = batch->phase_starts + phase;
    return batch->net->net.layers[layer].phases > 1
               ? rows_of(batch->net->device, matrix, starts[0], starts[1] - starts[0])
               : rows_of(batch->net->device, matrix, 0, batch->count);
}

static void multiply(const DenseBatch *batch, int layer, bool adds, View sums)
{
    for (int phase = 0; phase < batch->net->net.layers[layer].phases; phase++) {
        View values = rows_in_phase(batch, batch->values[layer], layer, phase);
        if (values.rows > 0)
            batch->net->device->multiply(values, dense_weights(batch->net, layer, phase), adds,
                                         rows_in_phase(batch, sums, layer, phase));
    }
}

bool dense_forward(DenseBatch *batch, int count, Error *error)
{
    const Net *net = &batch->net->net;
    batch->count = count;
    if (!set_inputs(batch, error))
        return false;
    multiply(batch, 0, false, batch->sums[0]);
    for (int layer = 1; layer < net->depth; layer++) {
        View sums = layer == net->depth - 1 ? batch->outputs : batch->sums[layer];
        activate(batch, layer - 1);
        multiply(batch, layer, is_residual(&net->shape, layer), sums);
        if (layer == 1 && net->shape.patterns > 0)
            multiply(batch, net->depth, true, sums);
    }
    return true;
}

typedef struct {
    View values;
    int units, spacing;
    int *tally;
} Census;

KERNEL(count_active, Census)
{
    if (narrow_row(the->values, item / the->units * the->spacing)[item % the->units] != 0)
        TAKE_NUMBER(the->tally);
}

bool dense_density(const DenseBatch *batch, double *density, Error *error)
{
    const Device *device = batch->net->device;
    int sampled = MIN(batch->count, 64);
    int units = values_passed_on(&batch->net->net.shape, 0);
    int active = 0;
    device->clear(batch->tallies, sizeof active);
    count_active(device, (size_t)sampled * units,
                 (Census){batch->values[1], units, batch->count / sampled, batch->tallies});
    bool ok = device_fetch(device, &active, batch->tallies, sizeof active, error);
    *density = (double)active / (sampled * units);
    return ok;
}
