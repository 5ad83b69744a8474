#include "search/roster/problem.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "num/exp.h"
#include "record/writer.h"

enum { CONTEXTS_MAX = 10000 };
/* Unless the space says otherwise, a positive range that spans this factor is taken to act by its ratios, as far down
 * as a fortieth of its top. */
static const double RATIO_FACTOR = 5, RATIO_FLOOR = 1.0 / 40;

/* Added to a value before its logarithm is taken; NaN for a linear scale. */
static double log_shift(const Parameter *parameter)
{
    if (parameter->scale == SCALE_LOG)
        return 0;
    if (parameter->scale == SCALE_LINEAR || parameter->min <= 0 || parameter->max < RATIO_FACTOR * parameter->min)
        return NAN;
    return MAX(RATIO_FLOOR * parameter->max - parameter->min, 0);
}

double roster_position(const Parameter *parameter, double value)
{
    double min = parameter->min, max = parameter->max, shift = log_shift(parameter);
    if (parameter->kind == PARAMETER_CHOICE || max == min)
        return parameter->kind == PARAMETER_CHOICE ? value : 0;
    if (isnan(shift))
        return (value - min) / (max - min);
    return portable_log((value + shift) / (min + shift)) / portable_log((max + shift) / (min + shift));
}

double roster_value_at(const Parameter *parameter, double position)
{
    double min = parameter->min, max = parameter->max, shift = log_shift(parameter);
    if (parameter->kind == PARAMETER_CHOICE)
        return position;
    return isnan(shift) ? min + position * (max - min)
                        : (min + shift) * portable_pow((max + shift) / (min + shift), position) - shift;
}

double roster_round(const RosterProblem *problem, size_t character, size_t parameter, double value)
{
    double today = problem->today[character * problem->stride + parameter];
    double rounded = parameter_round(&problem->ranges[character * problem->width + parameter], value);
    return fabs(today - value) <= fabs(rounded - value) ? today : rounded;
}

double roster_vary(const RosterProblem *problem, size_t character, size_t parameter, double value, double spread,
                   Random *random)
{
    const Parameter *item = &problem->parameters.items[parameter];
    if (item->kind == PARAMETER_CHOICE)
        return random_chance(random, spread) ? (double)random_below(random, item->choices.count) : value;
    double moved = roster_value_at(item, roster_position(item, value) + spread * random_normal(random));
    /* Rounding at random lets a value with coarse steps move now and then. */
    return roster_round(problem, character, parameter, moved + (random_unit(random) - 0.5) * item->step);
}

/* ---- The contexts. ---- */

/* A space with an engine or a model is a game of the user's own, unless -g says otherwise. */
static bool choose_game(RosterProblem *problem, const SearchOptions *options, Error *error)
{
    const Record *first = problem->input.count ? problem->input.rows : NULL;
    bool unplayed = options->no_verify || engine_given(&options->engine);
    if (options->space && !options->game && unplayed)
        return !(options->rules.file || options->rules.sets.count) ||
               fail_usage(error, "--set and --rules are for the built-in games; give your game's settings as columns");
    if (!first || header_find(first->header, "level") == NO_COLUMN)
        return fail_usage(error, "give %s; the built-in shooter would need levels as its input",
                          options->space ? "your game with --eval, --worker or --ask"
                                         : "--space, to say which columns of the roster may change");
    if (!(problem->game = game_of(options->games, first, options->game, error)))
        return false;
    return (problem->game->parameters && problem->game->parameters->load_roster && problem->game->simulation) ||
           fail(error, "the game %s has no roster", problem->game->name);
}

static bool plan_contexts(RosterProblem *problem, const Header *in, const SearchOptions *options, Error *error)
{
    static const char *const stale[] = {"p1_*", "p2_*", "pair", "swap", "rep", "win", "valid", "id", "candidate"};
    Header *header = &problem->context_header;
    bool ok = header_unite(header, in, error) && game_drop_stale(problem->game, header, error);
    for (size_t i = 0; ok && i < COUNT_OF(stale); i++)
        if (!options->each || !text_same(stale[i], options->each))
            ok = header_drop(header, stale[i], error);
    problem->each = NO_COLUMN;
    return ok && (!options->each || header_need(header, options->each, "--each names a column of the input records",
                                                &problem->each, error));
}

static bool add_context(RosterProblem *problem, const Record *input, const Rulebook *book, RuleValues *first_rules,
                        Error *error)
{
    size_t index = problem->context_count++;
    Record *context = &problem->contexts[index];
    RuleValues rules;
    record_copy(context, &problem->context_header, input);
    if (book && !rulebook_read(book, input, index == 0 ? first_rules : &rules, error))
        return false;
    if (book)
        rulebook_write(book, index == 0 ? first_rules : &rules, context);
    if (!names_add(&problem->groups, record_text(context, problem->each), &problem->context_groups[index], error))
        return false;
    return roster_group_count(problem) <= ROSTER_GROUPS_MAX ||
           fail_at(input, error, "--each takes at most %d different values", ROSTER_GROUPS_MAX);
}

/* So that the order of the input plays no part. */
static int compare_contexts(const void *a, const void *b)
{
    int order = 0;
    for (Column column = 0; order == 0 && column < ((const Record *)a)->count; column++)
        order = strcmp(record_text(a, column), record_text(b, column));
    return order;
}

static bool load_contexts(RosterProblem *problem, const Tool *tool, const SearchOptions *options, RuleValues *rules,
                          Error *error)
{
    static const Header no_columns = {.source = "the input"};
    Table *input = &problem->input;
    const TextList *files = &tool->arguments.operands;
    bool absent = files->count == 0 && input_is_absent();
    if (!absent && !table_from_reader(input, reader_open(files, &tool->warnings, error), error))
        return false;
    if (!absent && (input->count == 0 || input->count > CONTEXTS_MAX))
        return fail(error, "%s: the input has %zu records, and must have from 1 to %d, one for each context to play in",
                    input->header->source, input->count, CONTEXTS_MAX);
    const Header *in = absent ? &no_columns : input->header;
    size_t count = MAX(input->count, 1);
    RuleOptions given = options->rules;
    given.warnings = &tool->warnings;
    Rulebook book;
    bool ok =
        choose_game(problem, options, error) && plan_contexts(problem, in, options, error) &&
        (!problem->game || rulebook_open(&book, problem->game->rules, &given, in, &problem->context_header, error)) &&
        (problem->contexts = NEW(Record, count, error)) && (problem->context_groups = NEW(size_t, count, error));
    if (!absent)
        qsort(input->rows, count, sizeof *input->rows, compare_contexts);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_context(problem, absent ? &(Record){.header = in} : &input->rows[i], problem->game ? &book : NULL,
                         rules, error);
    return ok;
}

/* ---- The roster and its parameters. ---- */

/* The game's own characters, as the table that a user would give. */
static bool load_game_roster(RosterProblem *problem, Error *error)
{
    const GameParameters *game = problem->game->parameters;
    Parameters all = {0};
    TextList names = {0};
    double *values = NULL;
    Header header = {0};
    Record row = {0};
    Buffer *text = &problem->roster_text;
    bool ok = game->list(&all, "", error) && game->load_roster(NULL, NULL, &names, &values, error) &&
              header_add(&header, "name", NULL, error);
    for (size_t p = 0; ok && p < all.count; p++)
        ok = header_add(&header, all.items[p].name, NULL, error);
    encode_header(&header, FORMAT_TEXT, text);
    for (size_t i = 0; ok && i < names.count; i++) {
        record_reset(&row, &header);
        record_set(&row, 0, names.items[i]);
        for (size_t p = 0; p < all.count; p++)
            parameter_put(&all.items[p], &row, p + 1, values[i * all.count + p]);
        encode_record(&row, FORMAT_TEXT, text);
    }
    ok = ok && buffer_check(text, error) &&
         roster_read(&problem->roster,
                     reader_from_input(input_from_memory(text->data, text->length, "the roster", error), NULL, error),
                     error);
    record_free(&row);
    header_free(&header);
    free(values);
    text_list_free(&names);
    parameters_free(&all);
    return ok;
}

static bool load_roster(RosterProblem *problem, const SearchOptions *options, const Notes *warnings, Error *error)
{
    if (!options->roster && !problem->game)
        return fail_usage(error, "give --roster, the table of your characters");
    if (!(options->roster ? roster_load(&problem->roster, options->roster, warnings, error)
                          : load_game_roster(problem, error)))
        return false;
    problem->count = roster_count(&problem->roster);
    problem->team = (size_t)options->team;
    if (problem->game && problem->team > 1)
        return fail_usage(error, "the %s is one against one; leave out --team", problem->game->name);
    if (problem->count <= problem->team)
        return fail(error, "%s: a roster to balance needs at least %zu characters, and this has %zu", options->roster,
                    problem->team + 1, problem->count);
    if (!roster_check_team(&problem->roster, problem->team, error) ||
        !(problem->locked = NEW(bool, problem->count, error)))
        return false;
    for (size_t i = 0, character; i < options->lock.count; i++) {
        if (!roster_find(&problem->roster, options->lock.items[i], &character, error))
            return fail_within(error, "--lock: ");
        problem->locked[character] = true;
    }
    return true;
}

static bool load_parameters(RosterProblem *problem, const SearchOptions *options, const Notes *warnings,
                            const RuleValues *rules, Error *error)
{
    Parameters *parameters = &problem->parameters;
    if (!(options->space ? parameters_load(parameters, options->space, warnings, error)
                         : problem->game->parameters->list(parameters, "", error)))
        return false;
    if ((problem->width = parameters->count) > ROSTER_PARAMETERS_MAX)
        return fail(error, "%s: a character may have at most %d parameters", options->space, ROSTER_PARAMETERS_MAX);
    for (size_t p = 0; p < problem->width; p++) {
        Parameter *parameter = &parameters->items[p];
        if (!options->space)
            problem->game->parameters->narrow(parameter, p, rules, NAN);
        if (parameter->step == 0 && parameter->max > parameter->min)
            parameter->step = parameter_natural_step(parameter);
        problem->features[p] = problem->feature_count;
        problem->feature_count += MAX(parameter->choices.count, 1);
        if (!header_need(&problem->roster.columns, parameter->name, "the space lists it, so the roster must have it",
                         &problem->columns[p], error))
            return false;
        if (problem->columns[p] == 0)
            return fail(error, "%s: a character's name is not a parameter", options->space);
    }
    if (problem->feature_count > ROSTER_FEATURES_MAX)
        return fail(error, "%s: the numbers and choices are more than %d in all", options->space, ROSTER_FEATURES_MAX);
    if (!constraints_parse(&problem->constraints, &options->constraints, parameters, &problem->roster.columns, error))
        return false;
    problem->stride = problem->width + problem->constraints.others.count;
    return problem->stride <= ROSTER_VALUES_MAX || fail_usage(error, "the constraints name too many columns");
}

static bool choose_varied(const RosterProblem *problem, const SearchOptions *options, bool *varied, Error *error)
{
    const Parameter *items = problem->parameters.items;
    /* In a built-in game, a choice such as the weapon's range is what the class is. */
    for (size_t p = 0; p < problem->width; p++)
        varied[p] = options->vary.count == 0 && (options->space || items[p].kind != PARAMETER_CHOICE);
    for (size_t i = 0; i < options->vary.count; i++) {
        bool any = false;
        for (size_t p = 0; p < problem->width; p++)
            if (text_matches(options->vary.items[i], items[p].name))
                any = varied[p] = true;
        if (!any)
            return fail_usage(error, "--vary %s matches no parameter; they run from %s to %s", options->vary.items[i],
                              items[0].name, items[problem->width - 1].name);
    }
    return true;
}

/* An empty cell is a parameter that this character does not have. */
static bool read_value(RosterProblem *problem, size_t character, size_t p, bool varied, Error *error)
{
    const Record *row = &problem->roster.table.rows[character];
    const Parameter *parameter = &problem->parameters.items[p];
    Column column = problem->roster.sources[problem->columns[p]];
    Parameter *range = &problem->ranges[character * problem->width + p];
    double *today = &problem->today[character * problem->stride + p];
    *range = *parameter;
    *today = parameter->min;
    if (record_has(row, column) && !parameter_get(parameter, row, column, today, error))
        return false;
    if (!(*today + log_shift(parameter) > 0) && !isnan(log_shift(parameter)))
        return fail_at(row, error, "%s is %g, far below the space's min, which is %g", parameter->name, *today,
                       parameter->min);
    parameter_limit_change(range, *today);
    if (!varied || problem->locked[character] || !record_has(row, column))
        range->min = range->max = *today;
    return true;
}

static void warn_of_outliers(const RosterProblem *problem, const Notes *warnings)
{
    for (size_t p = 0; p < problem->width; p++) {
        const Parameter *parameter = &problem->parameters.items[p];
        size_t outside = 0, first = 0;
        for (size_t i = problem->count; i-- > 0;) {
            double today = problem->today[i * problem->stride + p];
            if (!problem->locked[i] && (today < parameter->min || today > parameter->max)) {
                outside++;
                first = i;
            }
        }
        if (outside > 0)
            note(warnings, "%s of %s%s lies outside %g to %g; it may stay as it is, but any change brings it inside",
                 parameter->name, problem->roster.names.items[first], outside > 1 ? " and others" : "", parameter->min,
                 parameter->max);
    }
}

static bool load_values(RosterProblem *problem, const SearchOptions *options, Error *error)
{
    bool varied[ROSTER_PARAMETERS_MAX], any = false;
    size_t count = problem->count;
    if (!choose_varied(problem, options, varied, error) ||
        !(problem->today = NEW(double, count * problem->stride, error)) ||
        !(problem->ranges = NEW(Parameter, count * problem->width, error)))
        return false;
    for (size_t i = 0; i < count; i++) {
        for (size_t p = 0; p < problem->width; p++) {
            if (!read_value(problem, i, p, varied[p], error))
                return false;
            any |= problem->ranges[i * problem->width + p].max > problem->ranges[i * problem->width + p].min;
        }
        if (!constraints_read_others(&problem->constraints, &problem->roster.table.rows[i],
                                     problem->today + i * problem->stride, error))
            return false;
    }
    problem->max_changes = options->max_changes ? (size_t)options->max_changes : problem->width;
    return any ||
           fail_usage(error, "nothing is left to change: every character is locked, or has no room in the space");
}

bool roster_problem_load(RosterProblem *problem, const Tool *tool, const SearchOptions *options, Error *error)
{
    RuleValues rules;
    *problem = (RosterProblem){0};
    if (!load_contexts(problem, tool, options, &rules, error) ||
        !load_roster(problem, options, &tool->warnings, error) ||
        !load_parameters(problem, options, &tool->warnings, &rules, error) || !load_values(problem, options, error))
        return false;
    if (options->space)
        warn_of_outliers(problem, &tool->warnings);
    return true;
}

void roster_problem_free(RosterProblem *problem)
{
    for (size_t i = 0; i < problem->context_count; i++)
        record_free(&problem->contexts[i]);
    free(problem->contexts);
    free(problem->context_groups);
    names_free(&problem->groups);
    header_free(&problem->context_header);
    table_free(&problem->input);
    free(problem->today);
    free(problem->ranges);
    free(problem->locked);
    constraints_free(&problem->constraints);
    parameters_free(&problem->parameters);
    roster_free(&problem->roster);
    buffer_free(&problem->roster_text);
}
