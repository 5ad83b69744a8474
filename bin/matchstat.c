/* matchstat: tell from a log of matches who is too strong, who counters whom, and whether a side has the advantage. */
#include <stdio.h>

#include "base/lookalike.h"
#include "base/memory.h"
#include "base/number.h"
#include "matches/predict.h"
#include "matches/tables.h"

typedef struct {
    int table;
    const char *band, *against, *predict;
    bool check, no_counters;
    LogOptions log;
} Settings;

static const Option options[] = {
    OPTION_CHOICE("table", Settings, table, MATCH_TABLE_NAMES, "what to write"),
    OPTION_TEXT("band", Settings, band, "LOW..HIGH", "0.45..0.55", "the win rates that count as fair"),
    OPTION_PATH("against", Settings, against, "an earlier log, to say what has changed since"),
    OPTION_PATH("predict", Settings, predict, "write this file's matches with pred_win, in place of a table"),
    OPTION_FLAG("check", Settings, check, "exit with 3 if a character is strong or weak"),
    OPTION_FLAG("no-counters", Settings, no_counters, "explain every matchup by the two strengths alone"),
    OPTIONS_END,
};

typedef struct {
    const Settings *settings;
    const Tool *tool;
    DiagnosisOptions fitting;
    MatchLog log, earlier;
    Buffer faults; /* the characters that are strong or weak */
} Analysis;

static bool parse_band(const char *text, Interval *band, Error *error)
{
    char low[NUMBER_SIZE] = "";
    const char *dots = strstr(text, "..");
    if (dots)
        snprintf(low, sizeof low, "%.*s", (int)(dots - text), text);
    return (dots && parse_real(low, &band->low) && parse_real(dots + 2, &band->high) && band->low >= 0 &&
            band->low <= band->high && band->high <= 1) ||
           fail_usage(error, "--band is \"%s\"; use two rates from 0 to 1, such as 0.45..0.55", text);
}

static bool diagnose_group(Analysis *analysis, const MatchLog *log, size_t group, Diagnosis *diagnosis, Error *error)
{
    char title[256] = "";
    bool is_earlier = log == &analysis->earlier, grouped = analysis->settings->log.by.count;
    snprintf(title, sizeof title, "%.100s%s%.100s%s", is_earlier ? analysis->settings->against : "",
             is_earlier ? ": " : "", log->groups.list.items[group], grouped ? ": " : "");
    for (char *mark = title; (mark = strchr(mark, GROUP_SEPARATOR));)
        *mark = ' ';
    if (!diagnose(diagnosis, log, group, &analysis->fitting, title, analysis->tool, error))
        return false;
    for (size_t rank = 0; !is_earlier && rank < diagnosis->census.character_count; rank++) {
        size_t character = diagnosis->rates.order[rank];
        BalanceVerdict verdict = diagnosis->rates.characters[character].verdict;
        if (verdict == BALANCE_STRONG || verdict == BALANCE_WEAK)
            buffer_printf(&analysis->faults, "%s%s%s is %s", analysis->faults.length ? "; " : "", title,
                          diagnosis->census.characters[character].name, verdict == BALANCE_STRONG ? "strong" : "weak");
    }
    return true;
}

static bool check_table(const Analysis *analysis, Error *error)
{
    const MatchLog *log = &analysis->log;
    bool has_feature = false;
    for (size_t i = 0; i < log->features.count; i++)
        has_feature |= *log->features.items[i] != 0;
    if (analysis->settings->table == TABLE_EFFECTS && !has_feature)
        return fail(error, "the log has no pair of columns p1_X and p2_X that hold numbers, so there are no effects");
    return analysis->settings->table != TABLE_PLAYERS || log->players.list.count ||
           fail(error, "the log has no columns p1_player and p2_player; name the players' columns with --players");
}

static bool write_table(Analysis *analysis, Error *error)
{
    const Settings *settings = analysis->settings;
    MatchTable table = {0};
    bool ok =
        check_table(analysis, error) && match_table_open(&table, (MatchTableKind)settings->table, &settings->log.by,
                                                         settings->against, analysis->tool, error);
    for (size_t group = 0; ok && group < analysis->log.groups.list.count; group++) {
        const char *name = analysis->log.groups.list.items[group];
        size_t before = names_find(&analysis->earlier.groups, name);
        Diagnosis now = {0}, earlier = {0};
        ok = diagnose_group(analysis, &analysis->log, group, &now, error) &&
             (before == NO_NAME || diagnose_group(analysis, &analysis->earlier, before, &earlier, error)) &&
             (!now.census.character_count || match_table_add(&table, name, &now, &earlier, error));
        diagnosis_free(&now);
        diagnosis_free(&earlier);
    }
    return results_close(&table.results, ok, error);
}

static bool write_predictions(Analysis *analysis, Error *error)
{
    size_t groups = analysis->log.groups.list.count;
    Diagnosis *diagnoses = NEW(Diagnosis, groups, error);
    bool ok = diagnoses;
    for (size_t group = 0; ok && group < groups; group++)
        ok = diagnose_group(analysis, &analysis->log, group, &diagnoses[group], error);
    ok = ok && matches_predict(&analysis->log, diagnoses, &analysis->settings->log, analysis->settings->predict,
                               analysis->tool, error);
    for (size_t group = 0; diagnoses && group < groups; group++)
        diagnosis_free(&diagnoses[group]);
    free(diagnoses);
    return ok;
}

static bool read_earlier(Analysis *analysis, Error *error)
{
    const char *path = analysis->settings->against;
    const Notes *warnings = &analysis->tool->warnings;
    return match_log_read(&analysis->earlier, reader_open_file(path, warnings, error), &analysis->settings->log,
                          analysis->tool, error) &&
           lookalike_warn(&analysis->log.characters.list, &analysis->earlier.characters.list, path,
                          "characters in the two logs", warnings, error);
}

static bool run(Tool *tool, void *values, Error *error)
{
    Settings *settings = values;
    const Notes *warnings = &tool->warnings;
    if (settings->predict && (settings->against || tool_given(tool, "table")))
        return fail_usage(error, "--predict cannot be combined with --table or --against");
    if (settings->log.no_players && settings->table == TABLE_PLAYERS)
        return fail_usage(error, "--table players cannot be combined with --no-players");
    if (settings->check && settings->table == TABLE_EFFECTS)
        return fail_usage(error, "--check cannot be combined with --table effects");
    settings->log.features = settings->table == TABLE_EFFECTS;
    Analysis analysis = {
        .settings = settings,
        .tool = tool,
        .fitting = {.players = !settings->log.no_players, .counters = !settings->no_counters, .seed = tool->seed}};
    bool ok = parse_band(settings->band, &analysis.fitting.band, error) &&
              match_log_read(&analysis.log, reader_open(&tool->arguments.operands, warnings, error), &settings->log,
                             tool, error) &&
              (!settings->against || read_earlier(&analysis, error)) &&
              (settings->predict ? write_predictions : write_table)(&analysis, error) &&
              buffer_check(&analysis.faults, error);
    if (ok && settings->check && analysis.faults.length) {
        error_set(error, STATUS_MISSED, "%s", buffer_text(&analysis.faults));
        ok = false;
    }
    buffer_free(&analysis.faults);
    match_log_free(&analysis.log);
    match_log_free(&analysis.earlier);
    return ok;
}

static const ToolSpec spec = {
    .name = "matchstat",
    .summary = "tell from a log of matches who is too strong, who counters whom, and whether a side has the advantage",
    .example = "matchstat --sides hero1,hero2 --players player1,player2 --result winner matches.csv",
    .run = run,
};

int main(int argc, char **argv)
{
    Settings settings = {0};
    const OptionGroup groups[] = {{options, &settings, NULL}, {log_options, &settings.log, "the log's columns"}, {0}};
    return tool_main(&spec, groups, argc, argv);
}
