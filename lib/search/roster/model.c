#include "search/roster/model.h"

#include <string.h>

#include "base/memory.h"
#include "base/summary.h"
#include "num/exp.h"

/* Up to this size, a roster's matchups are fitted even for the overall goal: with few opponents, how often each was
 * met matters. */
enum { MATCHUP_FIT_MAX = 40 };
/* Levels are held only loosely. The search evens them out, so an estimated sd would fall to 0 and hide new evidence. */
static const double STRENGTH_SD = 2, GROUP_SD = 0.7, MATCHUP_SD = 1.5;
/* In log odds for a parameter's whole range. */
static const double SLOPE_SD = 10;
/* Deviations of a slope, as a share of its size. A slope is at least SLOPE_FLOOR of the steepest for this purpose. */
static const double DEVIATION = 0.3, SLOPE_FLOOR = 0.15;
/* A match whose values lay this far from the plan, in log odds for each seat, counts half. Nearer follows a curved game
 * better, and farther wastes fewer matches. */
static const double REACH = 1.5, PAIRWISE_REACH = 0.8;
/* A match that counts less is not worth the time. */
static const double LEAST_WEIGHT = 0.01;
/* The sds are estimated anew at every so many fits; the other fits take a third of the time. */
enum { SD_FITS = 3 };

static LogisticTerm deviations(size_t count)
{
    return (LogisticTerm){.count = count, .sd = DEVIATION, .estimated = count > 0, .typical = DEVIATION};
}

/* A pair's slope is the shared one, the character's and the opponent's, plus a deviation of its own. Saying so in the
 * prior spares every row those three entries. */
static bool link_pair_slopes(RosterModel *model, Error *error)
{
    const LogisticTerm *terms = model->fit.terms;
    size_t count = model->problem->count, features = model->problem->feature_count;
    for (size_t index = 0; index < terms[TERM_PAIR_SLOPE].count; index++) {
        size_t feature = index % features, opponent = index / features % count, character = index / features / count;
        LogisticEntry parts[] = {{(uint32_t)(terms[TERM_SLOPE].first + feature), 1},
                                 {(uint32_t)(terms[TERM_OWN_SLOPE].first + character * features + feature), 1},
                                 {(uint32_t)(terms[TERM_RIVAL_SLOPE].first + opponent * features + feature), 1}};
        if (!logistic_link(&model->fit, (uint32_t)(terms[TERM_PAIR_SLOPE].first + index), parts, COUNT_OF(parts),
                           error))
            return false;
    }
    return true;
}

bool roster_model_open(RosterModel *model, const RosterProblem *problem, size_t outcome, bool of_wins, bool pairwise,
                       Error *error)
{
    size_t count = problem->count, groups = roster_group_count(problem), features = problem->feature_count;
    size_t several = groups > 1 ? groups : 0, rivals = pairwise ? count : 0;
    size_t pairs =
        of_wins && problem->team == 1 && (pairwise || count <= MATCHUP_FIT_MAX) ? count * (count - 1) / 2 : 0;
    const LogisticTerm terms[ROSTER_TERMS] = {
        [TERM_MEAN] = {.count = of_wins ? 0 : groups, .sd = LOGISTIC_WIDE},
        [TERM_STRENGTH] = {.count = count, .sd = STRENGTH_SD},
        [TERM_GROUP_STRENGTH] = {.count = count * several, .sd = GROUP_SD},
        [TERM_MATCHUP] = {.count = pairs, .sd = pairwise ? MATCHUP_SD : 0.5, .estimated = !pairwise && pairs > 0},
        [TERM_GROUP_MATCHUP] = {.count = pairwise ? pairs * several : 0, .sd = GROUP_SD},
        [TERM_SLOPE] = {.count = features, .sd = SLOPE_SD},
        [TERM_CURVE] = {.count = features, .sd = 1},
        [TERM_OWN_SLOPE] = deviations(count * features),
        [TERM_GROUP_SLOPE] = {.count = several * features, .sd = 1},
        [TERM_RIVAL_SLOPE] = deviations(rivals * features),
        [TERM_PAIR_SLOPE] = deviations(rivals * count * features),
    };
    *model = (RosterModel){problem, outcome, of_wins, pairwise, .high = 1};
    bool ok = (model->centres = NEW(double, count * problem->width, error)) &&
              (model->evidence = NEW(double, count *groups, error)) &&
              (model->pair_evidence = NEW(double, rivals *count, error)) &&
              (model->spreads = NEW(double, 2 * count * features, error)) &&
              (!pairwise || roughness_open(&model->roughness, problem, error));
    for (RosterTerm term = 0; ok && term < ROSTER_TERMS; term++)
        ok = logistic_add_term(&model->fit, terms[term], NULL, error);
    return ok && link_pair_slopes(model, error);
}

void roster_model_free(RosterModel *model)
{
    logistic_free(&model->fit);
    free(model->centres);
    free(model->evidence);
    free(model->pair_evidence);
    free(model->spreads);
    roughness_free(&model->roughness);
    *model = (RosterModel){0};
}

/* ---- Reading the fit. ---- */

/* 0 where the model has no such term. */
static double coefficient(const RosterModel *model, RosterTerm term, size_t index)
{
    return model->fit.terms[term].count ? model->fit.values[model->fit.terms[term].first + index] : 0;
}

double roster_model_strength(const RosterModel *model, size_t character, size_t group)
{
    return coefficient(model, TERM_MEAN, group) / (double)(SIDES * model->problem->team) +
           coefficient(model, TERM_STRENGTH, character) +
           coefficient(model, TERM_GROUP_STRENGTH, character * roster_group_count(model->problem) + group);
}

static double matchup(const RosterModel *model, size_t character, size_t opponent, size_t group)
{
    size_t pair = roster_pair_index(character, opponent);
    double odds = coefficient(model, TERM_MATCHUP, pair) +
                  coefficient(model, TERM_GROUP_MATCHUP, pair * roster_group_count(model->problem) + group);
    return character < opponent ? odds : -odds;
}

double roster_model_slope(const RosterModel *model, size_t character, size_t opponent, size_t group, size_t feature)
{
    size_t count = model->problem->count, features = model->problem->feature_count;
    double of_group = coefficient(model, TERM_GROUP_SLOPE, group * features + feature);
    if (model->pairwise && opponent != ANY_OPPONENT)
        return of_group + coefficient(model, TERM_PAIR_SLOPE, (character * count + opponent) * features + feature);
    return of_group + coefficient(model, TERM_SLOPE, feature) +
           coefficient(model, TERM_OWN_SLOPE, character * features + feature);
}

double roster_model_curve(const RosterModel *model, size_t feature)
{
    return coefficient(model, TERM_CURVE, feature);
}

/* A match tells a quarter as much as an observation of unit variance. */
double roster_model_slope_variance(const RosterModel *model, size_t character, size_t feature)
{
    const LogisticTerm *term = &model->fit.terms[TERM_OWN_SLOPE];
    size_t index = character * model->problem->feature_count + feature;
    double sd = term->sd * model->fit.prior_scale[term->first + index];
    double shared = 1 / (1 / (SLOPE_SD * SLOPE_SD) + model->all_spreads[feature] / 4);
    return 1 / (1 / (sd * sd + shared) + model->spreads[index] / 4);
}

static double bowl(double position)
{
    return (position - 0.5) * (position - 0.5);
}

double roster_model_worth(const RosterModel *model, size_t character, size_t opponent, size_t group,
                          const double *values)
{
    const RosterProblem *problem = model->problem;
    double worth = 0;
    for (size_t p = 0; p < problem->width; p++) {
        const Parameter *parameter = &problem->parameters.items[p];
        size_t feature = problem->features[p];
        double centre = model->centres[character * problem->width + p],
               position = roster_position(parameter, values[p]);
        if (position == centre)
            continue;
        if (parameter->kind == PARAMETER_CHOICE)
            worth += roster_model_slope(model, character, opponent, group, feature + (size_t)position) -
                     roster_model_slope(model, character, opponent, group, feature + (size_t)centre);
        else
            worth += roster_model_slope(model, character, opponent, group, feature) * (position - centre) +
                     roster_model_curve(model, feature) * (bowl(position) - bowl(centre));
    }
    return worth;
}

double roster_model_odds(const RosterModel *model, size_t i, size_t j, size_t group, const double *of_i,
                         const double *of_j)
{
    return roster_model_strength(model, i, group) - roster_model_strength(model, j, group) +
           matchup(model, i, j, group) + roster_model_worth(model, i, j, group, of_i) -
           roster_model_worth(model, j, i, group, of_j);
}

double roster_model_link(const RosterModel *model, double value)
{
    double share = clamp((value - model->low) / (model->high - model->low), 0.005, 0.995);
    return portable_log(share / (1 - share));
}

/* ---- Fitting. ---- */

typedef struct {
    RosterModel *model;
    LogisticEntry *entries;
    size_t count;
    double distance; /* squared, from the plan, in log odds */
    /* The seat in hand. */
    size_t character, opponent, group;
    double sign;
} RowMaker;

static void add_entry(RowMaker *row, RosterTerm term, size_t index, double value)
{
    const LogisticTerm *at = &row->model->fit.terms[term];
    if (at->count > 0)
        row->entries[row->count++] = (LogisticEntry){(uint32_t)(at->first + index), (float)(row->sign * value)};
}

static void add_slopes(RowMaker *row, size_t feature, double shift)
{
    size_t count = row->model->problem->count, features = row->model->problem->feature_count;
    add_entry(row, TERM_GROUP_SLOPE, row->group * features + feature, shift);
    add_entry(row, TERM_PAIR_SLOPE, (row->character * count + row->opponent) * features + feature, shift);
    if (!row->model->pairwise) {
        add_entry(row, TERM_SLOPE, feature, shift);
        add_entry(row, TERM_OWN_SLOPE, row->character * features + feature, shift);
    }
    double odds = shift * roster_model_slope(row->model, row->character, ANY_OPPONENT, row->group, feature);
    row->distance += odds * odds;
}

static void add_seat(RowMaker *row, const float *positions)
{
    const RosterProblem *problem = row->model->problem;
    add_entry(row, TERM_STRENGTH, row->character, 1);
    add_entry(row, TERM_GROUP_STRENGTH, row->character * roster_group_count(problem) + row->group, 1);
    for (size_t p = 0; p < problem->width; p++) {
        double centre = row->model->centres[row->character * problem->width + p];
        size_t feature = problem->features[p];
        if (positions[p] == (float)centre)
            continue;
        if (problem->parameters.items[p].kind == PARAMETER_CHOICE) {
            add_slopes(row, feature + (size_t)positions[p], 1);
            add_slopes(row, feature + (size_t)centre, -1);
        } else {
            add_slopes(row, feature, positions[p] - centre);
            add_entry(row, TERM_CURVE, feature, bowl(positions[p]) - bowl(centre));
        }
    }
}

/* Returns the match's weight. */
static double make_row(RowMaker *row, const MatchHistory *history, size_t match)
{
    const RosterModel *model = row->model;
    const RosterProblem *problem = model->problem;
    size_t seats = SIDES * problem->team;
    const uint16_t *characters = history->characters + match * seats;
    row->count = 0;
    row->distance = 0;
    row->group = history->groups[match];
    for (size_t seat = 0; seat < seats; seat++) {
        row->character = characters[seat];
        row->opponent = characters[seats - 1 - seat];
        row->sign = seat < problem->team || !model->of_wins ? 1 : -1;
        add_seat(row, history->positions + (match * seats + seat) * problem->width);
    }
    size_t pair = roster_pair_index(characters[0], characters[1]),
           cell = pair * roster_group_count(problem) + row->group;
    row->sign = characters[0] < characters[1] || !model->of_wins ? 1 : -1;
    add_entry(row, TERM_MEAN, row->group, 1);
    add_entry(row, TERM_MATCHUP, pair, 1);
    add_entry(row, TERM_GROUP_MATCHUP, cell, 1);
    double reach = model->pairwise ? PAIRWISE_REACH : REACH, far = row->distance / (double)seats / (reach * reach);
    return 1 / (1 + far * far);
}

/* The second half of `spreads` holds the weighted sums, until finish_evidence. */
static void count_evidence(RosterModel *model, const MatchHistory *history, size_t match, double weight)
{
    const RosterProblem *problem = model->problem;
    size_t seats = SIDES * problem->team, features = problem->feature_count;
    const uint16_t *characters = history->characters + match * seats;
    for (size_t seat = 0; seat < seats; seat++) {
        const float *positions = history->positions + (match * seats + seat) * problem->width;
        model->evidence[characters[seat] * roster_group_count(problem) + history->groups[match]] += weight;
        if (model->pairwise)
            model->pair_evidence[characters[seat] * problem->count + characters[1 - seat]] += weight;
        for (size_t p = 0; p < problem->width; p++) {
            bool choice = problem->parameters.items[p].kind == PARAMETER_CHOICE;
            double x = choice ? 1 : positions[p];
            size_t cell = characters[seat] * features + problem->features[p] + (choice ? (size_t)positions[p] : 0);
            model->spreads[cell] += weight * x * x;
            model->spreads[problem->count * features + cell] += weight * x;
        }
    }
}

static void finish_evidence(RosterModel *model)
{
    size_t count = model->problem->count, features = model->problem->feature_count;
    size_t groups = roster_group_count(model->problem);
    memset(model->all_spreads, 0, sizeof model->all_spreads);
    for (size_t cell = 0; cell < count * features; cell++) {
        double sum = model->spreads[count * features + cell], weight = 0;
        for (size_t group = 0; group < groups; group++)
            weight += model->evidence[cell / features * groups + group];
        model->spreads[cell] = weight > 0 ? MAX(model->spreads[cell] - sum * sum / weight, 0) : 0;
        model->all_spreads[cell % features] += model->spreads[cell];
    }
}

/* Sets the outcome's range, and returns the weight that gives a row the precision which its values have. */
static double squeeze(RosterModel *model, const MatchHistory *history)
{
    Summary values = {0};
    double least = INFINITY, most = -INFINITY;
    for (size_t match = 0; match < history->count; match++) {
        double value = history->outcomes[match * history->outcome_count + model->outcome];
        summary_add(&values, value);
        least = MIN(least, value);
        most = MAX(most, value);
    }
    double margin = most > least ? (most - least) / 4 : MAX(fabs(most), 1);
    model->low = least - margin;
    model->high = most + margin;
    double variance = values.squares / (double)values.count;
    return variance > 0 ? (values.mean - model->low) * (model->high - values.mean) / variance : 1;
}

static LogisticEntry *new_entries(const RosterProblem *problem, Error *error)
{
    return NEW(LogisticEntry, 4 + SIDES * problem->team * (2 + 10 * problem->width), error);
}

static bool add_rows(RosterModel *model, const MatchHistory *history, Error *error)
{
    const RosterProblem *problem = model->problem;
    size_t count = problem->count;
    double precision = model->of_wins ? 1 : squeeze(model, history);
    RowMaker row = {.model = model, .entries = new_entries(problem, error)};
    logistic_clear_rows(&model->fit);
    memset(model->evidence, 0, count * roster_group_count(problem) * sizeof *model->evidence);
    memset(model->pair_evidence, 0, (model->pairwise ? count * count : 0) * sizeof *model->pair_evidence);
    memset(model->spreads, 0, 2 * count * problem->feature_count * sizeof *model->spreads);
    bool ok = row.entries;
    for (size_t match = 0; ok && match < history->count; match++) {
        double weight = precision * make_row(&row, history, match);
        double value = history->outcomes[match * history->outcome_count + model->outcome];
        if (model->pairwise && weight < LEAST_WEIGHT)
            continue;
        count_evidence(model, history, match, weight);
        LogisticRow made = {row.entries, row.count, clamp((value - model->low) / (model->high - model->low), 0, 1),
                            .weight = weight};
        ok = logistic_add_row(&model->fit, &made, error);
    }
    finish_evidence(model);
    free(row.entries);
    return ok;
}

static bool measure_roughness(RosterModel *model, const MatchHistory *history, Error *error)
{
    size_t width = model->problem->width;
    RowMaker row = {.model = model, .entries = new_entries(model->problem, error)};
    if (!row.entries)
        return false;
    for (size_t match = 0; match < history->count; match++) {
        double near = make_row(&row, history, match);
        double chance = logistic_chance(logistic_predict(&model->fit, row.entries, row.count));
        double surprise = history->outcomes[match * history->outcome_count + model->outcome] - chance;
        const uint16_t *characters = history->characters + match * SIDES;
        for (size_t cell = 0; cell < SIDES * width; cell++) {
            size_t seat = cell / width, p = cell % width, character = characters[seat];
            float shift =
                history->positions[match * SIDES * width + cell] - (float)model->centres[character * width + p];
            roughness_add(&model->roughness, character, p, characters[1 - seat],
                          shift == 0  ? VALUE_AS_PLANNED
                          : shift < 0 ? VALUE_BELOW
                                      : VALUE_ABOVE,
                          (Residuals){near * (seat ? -surprise : surprise), near * chance * (1 - chance),
                                      near * near * chance * (1 - chance)});
        }
    }
    roughness_update(&model->roughness);
    free(row.entries);
    return true;
}

/* A parameter that matters little to everyone is unlikely to matter much to anyone. */
static void scale_deviations(RosterModel *model)
{
    size_t features = MAX(model->problem->feature_count, 1);
    double steepest = 0;
    for (size_t feature = 0; feature < features; feature++)
        steepest = MAX(steepest, fabs(coefficient(model, TERM_SLOPE, feature)));
    for (RosterTerm term = TERM_CURVE; term < ROSTER_TERMS; term++)
        for (size_t i = 0; i < model->fit.terms[term].count; i++)
            model->fit.prior_scale[model->fit.terms[term].first + i] =
                MAX(fabs(coefficient(model, TERM_SLOPE, i % features)), MAX(SLOPE_FLOOR * steepest, 0.5));
}

/* Moves the strengths to the new centres, so that the fit starts near its end. */
static void move_centres(RosterModel *model, const double *plan)
{
    const RosterProblem *problem = model->problem;
    for (size_t i = 0; i < problem->count; i++) {
        const double *values = plan + i * problem->stride;
        if (model->fits > 0)
            model->fit.values[model->fit.terms[TERM_STRENGTH].first + i] +=
                roster_model_worth(model, i, ANY_OPPONENT, 0, values);
        for (size_t p = 0; p < problem->width; p++)
            model->centres[i * problem->width + p] = roster_position(&problem->parameters.items[p], values[p]);
    }
}

bool roster_model_fit(RosterModel *model, const MatchHistory *history, const double *plan, Error *error)
{
    move_centres(model, plan);
    /* The weights and the deviations' sizes depend on the slopes, so the first time takes a fit to find those. */
    for (bool again = true; again; again = ++model->fits < 2) {
        LogisticOptions options = {.values_only = true, .hold_sds = model->fits % SD_FITS != 2};
        scale_deviations(model);
        if (!add_rows(model, history, error) || !logistic_fit(&model->fit, &options, error) ||
            (model->pairwise && !model->roughness.found && !measure_roughness(model, history, error)))
            return false;
    }
    return true;
}
