#include "search/roster/balance.h"

#include <string.h>

#include "base/lookalike.h"
#include "base/maths.h"
#include "base/memory.h"
#include "search/roster/output.h"
#include "search/roster/play.h"
#include "search/roster/schedule.h"

/* The usual budget, for each figure that is aimed at: a character's rate, or a pairing's. A built-in game is quick. */
enum { MATCHES_EACH = 2400, BUILT_IN_FACTOR = 8, PREDICTIONS_MAX = 50000 };
/* The usual rounds; the last is GROWTH times as large as the first. */
enum { ROUNDS = 16, PAIRWISE_ROUNDS = 24, GROWTH = 3 };
/* The least that is worth trying, in matches of each character, for the search and for the check alike. */
enum { LEAST_EACH = 4 };
/* How often a plan that the engine calls invalid is revised before giving up. */
enum { VALIDITY_TRIES = 8 };

typedef struct {
    const Tool *tool;
    const SearchOptions *options;
    RosterProblem problem;
    RosterAims aims;
    RosterPlayer player;
    MatchHistory history;
    RosterPatch patch;
    RosterSchedule schedule;
    RosterCheck played, predicted;
    Random random;
    size_t search_size, check_size; /* in matches */
    size_t known, unusable;         /* matches from before: those that count against the budget, and those left out */
    Names strangers;                /* in the log that is being read: names that the roster lacks */
} Balancing;

bool roster_balance_is_asked(const SearchOptions *options)
{
    return options->space || options->overall || options->matchups || options->matrix || options->team > 1 ||
           options->max_changes || options->constraints.count || options->each || options->logs.count;
}

static size_t matches_for_all(const Balancing *work, size_t each)
{
    size_t seats = SIDES * work->problem.team;
    return (work->problem.count * each + seats - 1) / seats;
}

static bool split_budget(Balancing *work, Error *error)
{
    const RosterProblem *problem = &work->problem;
    const SearchOptions *options = work->options;
    size_t count = problem->count, groups = roster_group_count(problem);
    size_t figures = MAX(work->aims.pairs ? count * (count - 1) / 2 : count / problem->team, 4) * groups;
    size_t usual = figures * MATCHES_EACH * (engine_given(&options->engine) ? 1 : BUILT_IN_FACTOR);
    size_t total = options->budget ? (size_t)options->budget : usual,
           least = matches_for_all(work, LEAST_EACH * groups);
    work->check_size = options->verify ? (size_t)options->verify : total / 3;
    work->search_size = total - (options->budget ? work->check_size : total / 3);
    return work->search_size >= least ||
           fail_usage(error, "--budget %ld is too small to search and then check; give at least %zu", options->budget,
                      options->verify ? least + work->check_size : (3 * least + 1) / 2);
}

/* ---- Matches from before. ---- */

static uint64_t hash_list(uint64_t hash, const TextList *list)
{
    for (size_t i = 0; i < list->count; i++)
        hash = hash_text(hash, list->items[i]);
    return hash_number(hash, list->count);
}

static uint64_t hash_aim(uint64_t hash, RosterAim aim)
{
    return hash_bytes(hash, (double[]){aim.low, aim.high, aim.slack}, 3 * sizeof(double));
}

/* A journal resumes the search with the same identity, and lends the matches of any other. */
static SearchIdentity identify(const Balancing *work)
{
    const RosterProblem *problem = &work->problem;
    const SearchOptions *options = work->options;
    size_t count = problem->count;
    uint64_t hash = hash_bytes(work->tool->seed, problem->today, count * problem->stride * sizeof(double));
    for (size_t cell = 0; cell < count * problem->width; cell++) {
        const Parameter *range = &problem->ranges[cell];
        hash = hash_aim(hash_number(hash, range->scale), (RosterAim){true, range->min, range->max, range->step});
    }
    for (size_t i = 0; i < count; i++)
        hash = journal_hash_record(hash, &problem->roster.table.rows[i]);
    for (size_t i = 0; i < problem->context_count; i++)
        hash = hash_number(journal_hash_record(hash, &problem->contexts[i]), problem->context_groups[i]);
    for (size_t cell = 0; work->aims.pairs && cell < count * count; cell++)
        hash = hash_aim(hash, work->aims.pairs[cell]);
    hash = hash_list(hash_list(hash_aim(hash, work->aims.overall), &options->targets), &options->within);
    hash = hash_number(hash_list(hash, &options->constraints), problem->team * 256 + problem->max_changes);
    uint64_t purpose = hash_number(hash, options->stay_close), effort = hash_list(purpose, &options->logs);
    effort =
        hash_number(hash_number(hash_number(effort, work->search_size), work->check_size), (uint64_t)options->rounds);
    effort = hash_text(effort, options->model ? options->model : options->surrogate ? options->surrogate : "");
    return (SearchIdentity){.purpose = (uint32_t)purpose, .effort = (uint32_t)effort};
}

static bool take_journal_row(void *context, const Record *row, bool same_purpose, bool is_check, Error *error)
{
    (void)is_check;
    Balancing *work = context;
    bool used;
    if (!match_history_read(&work->history, &work->aims.goal, row, &used, error))
        return false;
    work->known += used && same_purpose;
    journal_add_used(work->player.journal, used);
    return true;
}

static bool add_strangers(Balancing *work, const Record *row, const char *column, Error *error)
{
    TextList team = {0};
    bool ok = text_list_split(&team, record_text(row, header_find(row->header, column)), '|', error);
    for (size_t i = 0; ok && i < team.count; i++)
        ok = text_list_find(&work->problem.roster.names, team.items[i]) != NO_NAME ||
             names_add(&work->strangers, team.items[i], NULL, error);
    text_list_free(&team);
    return ok;
}

static bool take_log_row(void *context, const Record *row, Error *error)
{
    Balancing *work = context;
    Column column = header_find(row->header, "count");
    long count = 1;
    bool used = true, ok = !record_has(row, column) || record_integer(row, column, 0, 1000000, &count, error);
    for (long copy = 0; ok && used && copy < count; copy++)
        ok = match_history_read(&work->history, &work->aims.goal, row, &used, error);
    work->unusable += !used;
    return ok && (used || (add_strangers(work, row, "p1_name", error) && add_strangers(work, row, "p2_name", error)));
}

static bool read_log(Balancing *work, const char *path, Error *error)
{
    static const char *const needed[] = {"p1_name", "p2_name", "win"};
    size_t before = work->history.count;
    Reader *reader = reader_open_file(path, &work->tool->warnings, error);
    bool ok = reader;
    work->unusable = 0;
    for (size_t i = 0; ok && i < COUNT_OF(needed); i++)
        ok = header_need(reader_header(reader), needed[i], "a log of matches has p1_name, p2_name and win",
                         &(Column){0}, error);
    ok = ok && reader_each(reader, take_log_row, work, error) &&
         lookalike_warn(&work->problem.roster.names, &work->strangers.list, path, "characters", &work->tool->warnings,
                        error);
    names_free(&work->strangers);
    reader_close(reader);
    if (ok)
        note(work->history.count > before ? &work->tool->summary : &work->tool->warnings,
             "%s: took %zu matches, and left out %zu records (mirrors, other characters, contexts or fixed values)",
             path, work->history.count - before, work->unusable);
    return ok;
}

static bool recall(Balancing *work, Error *error)
{
    RosterPlayer *player = &work->player;
    player->stamp.search = identify(work);
    for (size_t i = 0; i < work->options->logs.count; i++)
        if (!read_log(work, work->options->logs.items[i], error))
            return false;
    if (player->journal && !journal_each_earlier(player->journal, player->stamp.search, take_journal_row, work, error))
        return false;
    /* Matches that are known already must not be played again under the same ids. */
    work->random = random_stream(hash_text(work->tool->seed, "rosterevolve"), work->history.count);
    player->first_id = (uint32_t)random_bits(&work->random);
    return true;
}

/* ---- The search. ---- */

static bool start_schedule(Balancing *work, Error *error)
{
    roster_schedule_free(&work->schedule);
    return roster_schedule_open(&work->schedule, &work->problem, (Random){random_bits(&work->random)}, error);
}

/* The matches of one stage. With a check they are of the plan itself, and go there as well as to the history. */
typedef struct {
    bool by_model;
    size_t size;
    double progress;
    RosterCheck *check;
    bool as_planned;
} MatchStage;

static bool keep_batch(Balancing *work, MatchHistory *history, const MatchStage *stage, size_t count, Error *error)
{
    const RosterPlayer *player = &work->player;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const double *outcomes = player->outcomes + i * work->aims.outcome_count;
        if (!player->invalid[i] && stage->check)
            roster_check_add(stage->check, &player->matches[i], outcomes);
        ok = player->invalid[i] || !history || match_history_add(history, &player->matches[i], outcomes, error);
    }
    for (size_t i = 0; ok && history && i < count; i++)
        ok = !player->invalid[i] || match_history_add_invalid(history, &player->matches[i], error);
    return ok;
}

static bool play_stage(Balancing *work, MatchStage stage, Error *error)
{
    RosterPlayer *player = &work->player;
    for (size_t left = stage.size, count; left > 0; left -= count) {
        count = MIN(left, player->room);
        for (size_t i = 0; i < count; i++) {
            roster_schedule_next(&work->schedule, &work->patch, stage.as_planned, &player->matches[i]);
            if (!stage.as_planned)
                roster_schedule_vary(&work->schedule, &work->patch, stage.progress, &player->matches[i]);
        }
        if (!roster_player_run(player, stage.by_model, count, error) ||
            !keep_batch(work, stage.by_model && stage.check ? NULL : &work->history, &stage, count, error))
            return false;
    }
    return true;
}

/* `matches` is about how many the next round will have. */
static bool revise(Balancing *work, double progress, size_t matches, Error *error)
{
    roster_aims_settle(&work->aims, work->history.outcomes, work->history.count);
    return work->history.count == 0 || roster_patch_revise(&work->patch, progress, matches, error);
}

/* `progress` is where the search stands when these matches begin. */
static bool search(Balancing *work, bool by_model, size_t size, double progress, Error *error)
{
    size_t usual =
        MIN(work->aims.pairs ? PAIRWISE_ROUNDS : ROUNDS, MAX(size / matches_for_all(work, 4 * LEAST_EACH), 2));
    size_t rounds = work->options->rounds && !by_model ? (size_t)work->options->rounds : usual, done = 0;
    if (!start_schedule(work, error))
        return false;
    work->player.stamp.phase = "search";
    for (size_t round = 1; round <= rounds; round++) {
        double part = (double)round / (double)rounds, share = part * (2 + (GROWTH - 1) * part) / (GROWTH + 1);
        size_t due = round == rounds ? size : (size_t)(share * (double)size);
        double before = progress + (1 - progress) * (double)done / (double)size;
        work->player.stamp.round = round;
        if (!play_stage(work, (MatchStage){by_model, due - done, .progress = before}, error) ||
            !revise(work, round == rounds ? 1 : progress + (1 - progress) * share, due - done, error))
            return false;
        done = due;
    }
    return work->history.count > 0 || fail(error, "the engine called every match invalid");
}

/* The model's plan is only a start: its matches are forgotten, and the engine's alone revise the plan. */
static bool follow_model(Balancing *work, Error *error)
{
    MatchHistory known = work->history;
    work->history = (MatchHistory){.problem = known.problem, .outcome_count = known.outcome_count};
    bool ok = search(work, true, MIN(work->search_size, PREDICTIONS_MAX), 0, error);
    match_history_free(&work->history);
    work->history = known;
    work->patch.candidates.count = 0;
    return ok;
}

static bool search_truth(Balancing *work, Error *error)
{
    size_t known = work->history.count,
           size = MAX(work->search_size - MIN(work->known, work->search_size), work->search_size / 10 + 1);
    /* Matches from a log may all have been played with today's values, and then they have told nothing of slopes. */
    double progress = work->player.model.run ? 0.3 : 0;
    progress = MAX(progress, (double)work->known / (double)(work->known + size));
    work->player.progress->total = size + work->check_size;
    return (known == 0 || revise(work, progress, size / PAIRWISE_ROUNDS, error)) &&
           search(work, false, size, progress, error);
}

/* ---- The check. ---- */

static size_t find_suspect(const Balancing *work)
{
    for (size_t i = 0; i < work->problem.count; i++)
        if (match_history_suspects(&work->history, i, work->patch.plan + i * work->problem.stride))
            return i;
    return NO_NAME;
}

/* Later tries fall back on values that have been played. */
static bool leave_suspects(Balancing *work, int try, Error *error)
{
    if (try < VALIDITY_TRIES / 2)
        return revise(work, 1, 0, error);
    for (size_t i = 0; i < work->problem.count; i++) {
        double *values = work->patch.plan + i * work->problem.stride;
        if (match_history_suspects(&work->history, i, values))
            match_history_nearest_valid(&work->history, i, values);
    }
    return true;
}

/* An engine that has refused designs first gets a few matches of the plan, so that a whole check is seldom lost. */
static bool check_plan(Balancing *work, Error *error)
{
    work->player.stamp.round++;
    for (int try = 0; try < VALIDITY_TRIES; try++) {
        MatchStage trial = {.size = work->history.invalid ? matches_for_all(work, 2) : 0, .as_planned = true};
        MatchStage check = {.size = work->check_size, .check = &work->played, .as_planned = true};
        roster_check_free(&work->played);
        work->player.stamp.phase = "search";
        if (!roster_check_open(&work->played, &work->problem, &work->aims, error) || !start_schedule(work, error) ||
            !play_stage(work, trial, error))
            return false;
        work->player.stamp.phase = "check";
        if (find_suspect(work) == NO_NAME && !play_stage(work, check, error))
            return false;
        if (find_suspect(work) == NO_NAME)
            return true;
        if (try + 1 < VALIDITY_TRIES && !leave_suspects(work, try, error))
            return false;
    }
    return fail(error, "the engine called every design of %s invalid that was tried",
                work->problem.roster.names.items[find_suspect(work)]);
}

static bool predict_plan(Balancing *work, Error *error)
{
    MatchStage stage = {true, MIN(work->check_size, PREDICTIONS_MAX), .check = &work->predicted, .as_planned = true};
    return roster_check_open(&work->predicted, &work->problem, &work->aims, error) && start_schedule(work, error) &&
           play_stage(work, stage, error);
}

static bool finish(const Balancing *work, Error *error)
{
    const RosterPlayer *player = &work->player;
    const Tool *tool = work->tool;
    RosterResult result = {&work->patch, player->truth.run ? &work->played : NULL,
                           player->model.run ? &work->predicted : NULL, player->played + work->known};
    if (!roster_result_write(&result, tool, work->options, error))
        return false;
    if (player->journal && journal_recalled(player->journal) > 0)
        note(&tool->summary, "%zu matches came from the journal", journal_recalled(player->journal));
    if (work->history.invalid > 0)
        note(work->played.matches < work->check_size ? &tool->warnings : &tool->summary,
             "the engine called %zu matches invalid, %zu of them in the check", work->history.invalid,
             work->check_size - work->played.matches);
    roster_result_remark(&result, tool);
    return true;
}

static bool run(Balancing *work, Error *error)
{
    const RosterPlayer *player = &work->player;
    if (!roster_problem_load(&work->problem, work->tool, work->options, error) ||
        !roster_aims_load(&work->aims, &work->problem, work->tool, work->options, error) || !split_budget(work, error))
        return false;
    work->history = (MatchHistory){.problem = &work->problem, .outcome_count = work->aims.outcome_count};
    if (!roster_patch_open(&work->patch, &work->aims, &work->history, work->options->stay_close, error) ||
        !roster_player_open(&work->player, &work->problem, &work->aims, work->tool, work->options, error) ||
        !recall(work, error))
        return false;
    Progress progress;
    progress_start(&progress, work->tool, "matches", 0);
    work->player.progress = &progress;
    bool ok = (!player->model.run || follow_model(work, error)) &&
              (!player->truth.run || (search_truth(work, error) && check_plan(work, error))) &&
              (!player->model.run || predict_plan(work, error));
    progress_end(&progress);
    work->player.progress = NULL;
    return ok && finish(work, error);
}

bool roster_balance(const Tool *tool, const SearchOptions *options, Error *error)
{
    Balancing *work = search_options_check(options, error) ? NEW(Balancing, 1, error) : NULL;
    if (!work)
        return false;
    work->tool = tool;
    work->options = options;
    bool ok = run(work, error);
    roster_check_free(&work->played);
    roster_check_free(&work->predicted);
    roster_schedule_free(&work->schedule);
    roster_patch_free(&work->patch);
    match_history_free(&work->history);
    roster_player_free(&work->player);
    roster_aims_free(&work->aims);
    roster_problem_free(&work->problem);
    free(work);
    return ok;
}
