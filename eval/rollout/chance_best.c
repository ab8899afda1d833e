/* The estimates' errors are jointly normal, and correlated because the candidates share their dice.
 * So we draw many sets of errors, and count how often each choice comes out best. */
#include "eval/rollout/chance_best.h"

#include "base/common.h"

#include <math.h>

enum { DRAWS = 20000 };

/* errors = factor × (independent standard normals), where factor × factorᵀ is their covariance. */
typedef struct {
    int count;
    double factor[MAX_CANDIDATES][MAX_CANDIDATES];
    Random random;
} ErrorSampler;

/* Cholesky's method, for errors with these standard deviations, by which the variances of the gaps
 * between candidates give the covariances. A direction that has no variance left is skipped. */
static ErrorSampler sampler_for(const Rollout *rollout, const double *errors)
{
    ErrorSampler sampler = {.count = rollout->count};
    for (int i = 0; i < rollout->count; i++) {
        double left = errors[i] * errors[i];
        for (int j = 0; j < i; j++) {
            double apart = estimate_gap(rollout, i, j).standard_error;
            double covariance = (errors[i] * errors[i] + errors[j] * errors[j] - apart * apart) / 2;
            for (int k = 0; k < j; k++)
                covariance -= sampler.factor[i][k] * sampler.factor[j][k];
            double part = sampler.factor[j][j] > 0 ? covariance / sampler.factor[j][j] : 0;
            sampler.factor[i][j] = CLAMP(part, -sqrt(left), sqrt(left));
            left = fmax(left - sampler.factor[i][j] * sampler.factor[i][j], 0);
        }
        sampler.factor[i][i] = left > 1e-9 * errors[i] * errors[i] ? sqrt(left) : 0;
    }
    return sampler;
}

static void draw_errors(ErrorSampler *sampler, double errors[MAX_CANDIDATES])
{
    double normals[MAX_CANDIDATES];
    for (int i = 0; i < sampler->count; i++) {
        normals[i] = random_normal(&sampler->random);
        errors[i] = 0;
        for (int j = 0; j <= i; j++)
            errors[i] += sampler->factor[i][j] * normals[j];
    }
}

void chances_of_plays(const Rollout *rollout, double chances[MAX_CANDIDATES])
{
    const double tie = 1e-7;
    int order[MAX_CANDIDATES] = {0};
    double losses[MAX_CANDIDATES];
    double errors[MAX_CANDIDATES] = {0};
    rank_candidates(rollout, order);
    for (int i = 0; i < rollout->count; i++) {
        Estimate loss = estimate_against(rollout, i, order[0]).loss;
        losses[i] = loss.mean;
        errors[i] = loss.standard_error;
        chances[i] = rollout_trials(rollout) > 1 ? 0 : NAN;
    }
    ErrorSampler sampler = sampler_for(rollout, errors);
    for (int draw = 0; draw < DRAWS && rollout_trials(rollout) > 1; draw++) {
        draw_errors(&sampler, errors);
        double least = INFINITY;
        int ties = 0;
        for (int i = 0; i < rollout->count; i++)
            least = fmin(least, losses[i] + errors[i]);
        for (int i = 0; i < rollout->count; i++)
            ties += losses[i] + errors[i] < least + tie;
        for (int i = 0; i < rollout->count; i++)
            chances[i] += losses[i] + errors[i] < least + tie ? 1.0 / ties / DRAWS : 0;
    }
}

CubeChances chances_of_cube_actions(const Rollout *rollout, CubeDecision cube)
{
    if (rollout_trials(rollout) < 2)
        return (CubeChances){NAN, NAN};
    double errors[MAX_CANDIDATES] = {cube.standard_errors[0], cube.standard_errors[1]};
    ErrorSampler sampler = sampler_for(rollout, errors);
    int doubles = 0;
    int takes = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        CubeDecision drawn = cube;
        draw_errors(&sampler, errors);
        drawn.no_double += (float)errors[CANDIDATE_NO_DOUBLE];
        drawn.double_take += (float)errors[CANDIDATE_DOUBLE_TAKE];
        doubles += should_double(&drawn);
        takes += should_take(&drawn);
    }
    return (CubeChances){(double)doubles / DRAWS, (double)takes / DRAWS};
}
