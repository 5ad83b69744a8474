#include "search/verdict/verdict.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { DIGITS = 6, INTERVAL_DIGITS = 4 };
/* With more than this share of matches stopped by the clock, their mean duration is not a duration. */
static const double TIMEOUTS_MAX = 0.1;
/* With fewer actions than this in a match, its score is mostly that of a match in which nothing happened. */
static const double ACTIONS_LEAST = 1;

static bool add_figure(Header *header, bool wanted, const char *prefix, const char *name, const char *suffix,
                       Column *column, Error *error)
{
    char whole[512];
    snprintf(whole, sizeof whole, "%s%s%s", prefix, name, suffix);
    *column = NO_COLUMN;
    return !wanted || header_add(header, whole, column, error);
}

bool verdict_plan(const Session *session, Header *header, VerdictColumns *columns, Error *error)
{
    const Goal *goal = &session->goal;
    const ModelEvaluator *model = session->model;
    bool ok = true, verifies = session->verifies, pool = verifies && session->pools && !session->options->roster;
    for (size_t k = 0; ok && k < goal_count(goal); k++) {
        bool predicted = model ? schema_find_target(model->schema, goal_name(goal, k)) != NO_NAME
                               : !goal->outcomes[k].hidden && (session->proposes || !verifies);
        ok = add_figure(header, predicted, "pred_", goal_name(goal, k), "", &columns->predicted[k], error);
    }
    for (size_t k = 0; ok && k < goal_count(goal); k++) {
        const char *name = goal_name(goal, k);
        bool shown = !goal->outcomes[k].hidden;
        ok = add_figure(header, shown && verifies, "sim_", name, "", &columns->means[k], error) &&
             add_figure(header, shown && verifies, "sim_", name, "_ci", &columns->intervals[k], error) &&
             add_figure(header, shown && pool, "level_sim_", name, "", &columns->level_means[k], error) &&
             add_figure(header, shown && pool, "level_sim_", name, "_ci", &columns->level_intervals[k], error);
    }
    ok = ok && add_figure(header, true, "", "distance", "", &columns->distance, error) &&
         add_figure(header, verifies, "", "timeouts", "", &columns->timeouts, error) &&
         add_figure(header, session->plays, "", "evaluations", "", &columns->evaluations, error) &&
         add_figure(header, verifies, "", "reached", "", &columns->reached, error) &&
         add_figure(header, verifies, "", "verdict", "", &columns->decision, error) &&
         add_figure(header, verifies, "", "evaluations_needed", "", &columns->shortfall, error);
    for (size_t k = 0; ok && k < goal_count(goal); k++) {
        bool shown = verifies && !goal->outcomes[k].hidden;
        ok = add_figure(header, shown, "sim_", goal_name(goal, k), "_lo", &columns->lows[k], error) &&
             add_figure(header, shown, "sim_", goal_name(goal, k), "_hi", &columns->highs[k], error);
    }
    return ok;
}

bool verdict_start(Verdict *verdict, const DesignSearch *search, Error *error)
{
    size_t aims = search->group_count * search->outcome_count;
    verdict_free(verdict);
    return (verdict->predicted = NEW(double, aims, error)) && (verdict->means = NEW(double, aims, error)) &&
           (verdict->seen = NEW(Sample, aims, error)) && (verdict->played = NEW(size_t, search->group_count, error)) &&
           (verdict->by_scenario = NEW(Sample, search->scenario_count * search->outcome_count, error));
}

void verdict_update(Verdict *verdict, const DesignSearch *search)
{
    for (size_t at = 0; at < search->group_count * search->outcome_count; at++)
        verdict->means[at] = verdict->seen[at].values.count > 0 ? verdict->seen[at].values.mean : NAN;
}

/* A group's rate is that of all its single results, so that a pool of wins and losses has a rate's interval. */
static void count_results(Verdict *verdict, const DesignSearch *search, size_t observations)
{
    for (size_t s = 0; s < search->scenario_count; s++) {
        size_t group = search->scenarios[s].group;
        verdict->played[group] += observations;
        for (size_t k = 0; k < search->outcome_count; k++) {
            const Sample *part = &verdict->by_scenario[s * search->outcome_count + k];
            Sample *whole = &verdict->seen[group * search->outcome_count + k];
            whole->losses += part->losses;
            whole->draws += part->draws;
            whole->wins += part->wins;
            whole->has_others |= part->has_others;
        }
    }
}

static bool check(Verdict *verdict, DesignSearch *search, Designs design, size_t observations, Error *error)
{
    size_t aims = search->problem.aim_count, width = search->space.count;
    double *points = NEW(double, observations *width, error), *outcomes = NEW(double, observations *aims, error);
    const char **levels = NEW(const char *, observations, error);
    bool ok = points && outcomes && levels;
    for (size_t i = 0; ok && i < observations; i++)
        if (design.levels)
            levels[i] = design.levels[0];
        else
            memcpy(points + i * width, design.points, width * sizeof *points);
    Designs repeats = {points, design.levels ? levels : NULL, observations};
    size_t invalid_before = search->invalid;
    search->phase = "check";
    ok = ok && search_evaluate(search, BY_GAME, repeats, outcomes, verdict->by_scenario, error);
    search->phase = "search";
    verdict->invalid = search->invalid > invalid_before;
    for (size_t cell = 0; ok && cell < observations * aims; cell++)
        sample_add_round(&verdict->seen[cell % aims], outcomes[cell]);
    count_results(verdict, search, observations);
    verdict_update(verdict, search);
    free(points);
    free(outcomes);
    free(levels);
    return ok;
}

bool verdict_reach(Verdict *verdict, DesignSearch *search, Designs design, size_t observations, Error *error)
{
    const Session *session = search->job->session;
    if (!verdict_start(verdict, search, error) ||
        (session->proposes && !search_evaluate(search, BY_MODEL, design, verdict->predicted, NULL, error)))
        return false;
    memcpy(verdict->means, verdict->predicted, search->problem.aim_count * sizeof(double));
    return !session->verifies || check(verdict, search, design, observations, error);
}

void verdict_free(Verdict *verdict)
{
    free(verdict->predicted);
    free(verdict->means);
    free(verdict->seen);
    free(verdict->by_scenario);
    free(verdict->played);
    *verdict = (Verdict){0};
}

Criteria verdict_criteria(const Verdict *verdict, const DesignSearch *search, size_t group)
{
    const SearchJob *job = search->job;
    return (Criteria){verdict->aims ? verdict->aims + group * search->outcome_count : job->aims,
                      job->allowances,
                      search->outcome_count,
                      job->session->options->tolerance,
                      verdict->sequential,
                      search->group_count};
}

static void mind_the_clock(const Verdict *verdict, const DesignSearch *search, size_t group, VerdictCaveats *caveats)
{
    const Session *session = search->job->session;
    const GameClock *clock = session_clock(session);
    const Header *names = &session->goal.names;
    Column finished = clock ? header_find(names, clock->finished) : NO_COLUMN;
    /* An engine's own outcome of that name is not about any clock. */
    if (finished == NO_COLUMN || (!session->game && !session->goal.outcomes[finished].hidden))
        return;
    Criteria criteria = verdict_criteria(verdict, search, group);
    Column duration = header_find(names, clock->duration);
    size_t at = group * search->outcome_count + finished;
    caveats->timeouts = 1 - verdict->means[at];
    if (duration != NO_COLUMN && !aim_is_idle(&criteria.aims[duration]) && caveats->timeouts > TIMEOUTS_MAX &&
        aim_is_idle(&criteria.aims[finished]))
        caveats->clock = 1 - judge_interval(&criteria, &verdict->seen[at]).high > TIMEOUTS_MAX ? DECISION_MISSED
                                                                                               : DECISION_UNDECIDED;
}

VerdictCaveats verdict_caveats(const Verdict *verdict, const DesignSearch *search, size_t group)
{
    const Session *session = search->job->session;
    const Simulation *simulation = session->game ? session->game->simulation : NULL;
    VerdictCaveats caveats = {.timeouts = NAN, .clock = DECISION_MET};
    mind_the_clock(verdict, search, group, &caveats);
    if (!simulation || !simulation->actions || !session->verifies)
        return caveats;
    for (const char *const *action = simulation->actions; *action; action++)
        caveats.actions += verdict->means[group * search->outcome_count + header_find(&session->goal.names, *action)];
    for (size_t k = 0; k < search->outcome_count; k++) {
        const GameOutcome *outcome = simulation_outcome(simulation, goal_name(&session->goal, k));
        caveats.stalemate |=
            outcome && outcome->of_contest && aim_has_target(&search->job->aims[k]) && caveats.actions < ACTIONS_LEAST;
    }
    return caveats;
}

double verdict_distance(const Verdict *verdict, const DesignSearch *search, size_t group)
{
    return verdict->invalid ? NAN
                            : goal_distance(&search->job->session->goal, verdict_criteria(verdict, search, group).aims,
                                            verdict->means + group * search->outcome_count);
}

bool verdict_reached(const Verdict *verdict, const DesignSearch *search, size_t group)
{
    Criteria criteria = verdict_criteria(verdict, search, group);
    VerdictCaveats caveats = verdict_caveats(verdict, search, group);
    return judge_means(&criteria, verdict->means + group * search->outcome_count) && caveats.clock == DECISION_MET &&
           !caveats.stalemate && !verdict->invalid;
}

Decision verdict_decision(const Verdict *verdict, const DesignSearch *search, size_t group)
{
    Criteria criteria = verdict_criteria(verdict, search, group);
    VerdictCaveats caveats = verdict_caveats(verdict, search, group);
    if (verdict->invalid || caveats.stalemate || caveats.clock == DECISION_MISSED)
        return DECISION_MISSED;
    Decision decision = judge_samples(&criteria, verdict->seen + group * search->outcome_count);
    return decision == DECISION_MET ? caveats.clock : decision;
}

double verdict_shortfall(const Verdict *verdict, const DesignSearch *search, size_t group)
{
    Criteria criteria = verdict_criteria(verdict, search, group);
    double growth = judge_growth(&criteria, verdict->seen + group * search->outcome_count);
    double more = ceil((growth - 1) * (double)verdict->played[group]), unit = 1;
    if (!(more > 0) || isinf(more))
        return NAN;
    while (more >= 100 * unit)
        unit *= 10;
    return ceil(more / unit) * unit;
}

/* Of Student's interval as it is, for one look at a mean. */
static double half_width(const Criteria *criteria, const Sample *sample)
{
    if (!criteria->sequential && !sample_is_rate(sample))
        return t_interval(&sample->values, 0.95).high - sample->values.mean;
    Interval interval = judge_interval(criteria, sample);
    return (interval.high - interval.low) / 2;
}

void verdict_write(const Verdict *verdict, const DesignSearch *search, size_t group, const VerdictColumns *columns,
                   Record *record)
{
    Criteria criteria = verdict_criteria(verdict, search, group);
    bool verifies = search->job->session->verifies, targeted = false;
    for (size_t k = 0, at = group * search->outcome_count; k < search->outcome_count; k++, at++) {
        targeted |= aim_has_target(&criteria.aims[k]);
        record_set_digits(record, columns->predicted[k], verdict->predicted[at], DIGITS);
        if (columns->means[k] == NO_COLUMN)
            continue;
        Interval interval = judge_interval(&criteria, &verdict->seen[at]);
        record_set_digits(record, columns->means[k], verdict->means[at], DIGITS);
        record_set_digits(record, columns->intervals[k], half_width(&criteria, &verdict->seen[at]), INTERVAL_DIGITS);
        record_set_digits(record, columns->lows[k], interval.low, DIGITS);
        record_set_digits(record, columns->highs[k], interval.high, DIGITS);
    }
    record_set_places(record, columns->distance, verdict_distance(verdict, search, group), DIGITS);
    record_set_integer(record, columns->evaluations,
                       (long)(search->job->session->checks_only ? verdict->played[group] : search->job->evaluations));
    if (!verifies)
        return;
    Decision decision = verdict_decision(verdict, search, group);
    record_set_places(record, columns->timeouts, verdict_caveats(verdict, search, group).timeouts, INTERVAL_DIGITS);
    record_set_integer(record, columns->reached, verdict_reached(verdict, search, group));
    record_set(record, columns->decision, targeted ? decision_name(decision) : "");
    record_set_places(record, columns->shortfall,
                      decision == DECISION_UNDECIDED ? verdict_shortfall(verdict, search, group) : NAN, 0);
}

void verdict_write_scenario(const Verdict *verdict, const DesignSearch *search, size_t scenario, Record *record)
{
    const VerdictColumns *columns = &search->job->session->verdict;
    Criteria criteria = verdict_criteria(verdict, search, search->scenarios[scenario].group);
    for (size_t k = 0; k < search->outcome_count; k++) {
        const Sample *seen = &verdict->by_scenario[scenario * search->outcome_count + k];
        if (columns->level_means[k] == NO_COLUMN)
            continue;
        record_set_digits(record, columns->level_means[k], seen->values.count ? seen->values.mean : NAN, DIGITS);
        record_set_digits(record, columns->level_intervals[k], half_width(&criteria, seen), INTERVAL_DIGITS);
    }
}
