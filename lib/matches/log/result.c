#include "matches/log/result.h"

#include <math.h>

#include "base/number.h"

/* In order of preference. */
typedef enum {
    READING_PLAIN,
    READING_ONE_TWO,
    READING_SIGNED,
    READING_PLAYER,
    READING_CHARACTER,
    READING_SIDE,
    READING_CODES,
    READING_COUNT
} ResultReading;

static const char *const READING_NAMES[READING_COUNT] = {
    "1 for a win of side 1, 0.5 for a draw and 0 for a loss",
    "the number of the side that won",
    "1 for a win of side 1, 0 for a draw and -1 for a loss",
    "the player who won",
    "the character that won",
    "the side that won",
    "the values of --codes",
};

enum { RESULT_BITS = 3 };
/* Among 1, 0 and -1, this many zeros to each -1 suggests that 0 is a loss and -1 something else. */
enum { DRAWS_TO_DOUBT = 3 };

static MatchResult outcome_under(uint32_t outcomes, unsigned reading)
{
    return (MatchResult)(outcomes >> (RESULT_BITS * reading) & ((1U << RESULT_BITS) - 1));
}

uint32_t result_certain(MatchResult result)
{
    uint32_t outcomes = 0;
    for (unsigned reading = 0; reading < READING_COUNT; reading++)
        outcomes |= (uint32_t)result << (RESULT_BITS * reading);
    return outcomes;
}

MatchResult result_of_word(const char *text)
{
    return text_choice("true|win|won|w|yes|victory|1-0", text) >= 0                    ? RESULT_WIN
           : text_choice("false|loss|lose|lost|l|no|defeat|0-1", text) >= 0            ? RESULT_LOSS
           : text_choice("draw|drawn|d|tie|tied|1/2|1/2-1/2|\u00bd-\u00bd", text) >= 0 ? RESULT_DRAW
                                                                                       : RESULT_UNFIT;
}

MatchResult result_of_codes(const TextList *codes, const char *text)
{
    static const MatchResult results[] = {RESULT_WIN, RESULT_LOSS, RESULT_DRAW};
    size_t code = text_list_find(codes, text);
    return code < COUNT_OF(results) ? results[code] : RESULT_UNFIT;
}

bool result_reader_start(ResultReader *reader, const LogLayout *layout, Error *error)
{
    const TextList *codes = &layout->options->codes;
    int named = codes->count == 1 ? text_choice("player|character|side", codes->items[0]) : -1;
    *reader = (ResultReader){.layout = layout, .fitting = (1U << READING_CODES) - 1};
    if ((codes->count == 1 && named < 0) || codes->count > 3)
        return fail_usage(error, "--codes takes side 1's win, its loss and perhaps a draw, such as 1,2,0; or else "
                                 "player, character or side, for a column that names the winner");
    for (size_t i = 0; i < codes->count; i++)
        if (text_list_find(codes, codes->items[i]) != i)
            return fail_usage(error, "--codes has %s twice", codes->items[i]);
    if (codes->count)
        reader->fitting = 1U << (named < 0 ? READING_CODES : READING_PLAYER + named);
    return true;
}

static MatchResult result_of_naming(bool first, bool second)
{
    return first && second ? RESULT_UNKNOWN : first ? RESULT_WIN : second ? RESULT_LOSS : RESULT_UNFIT;
}

/* Whether the text is one of a side's cells, or one of its members. */
static bool names_member(const Record *record, const LayoutColumns *columns, const Names *names,
                         const uint32_t *members, size_t count, const char *text)
{
    for (size_t i = 0; i < columns->count; i++)
        if (text_same(record_text(record, columns->items[i]), text))
            return true;
    for (size_t i = 0; i < count; i++)
        if (text_same(names->list.items[members[i]], text))
            return true;
    return false;
}

/* "white" names the side of the column white, or of white_hero. */
static bool names_side(const LogLayout *layout, int side, const char *text)
{
    if (text_choice(side ? "p2|player2|player 2|side2|team2" : "p1|player1|player 1|side1|team1", text) >= 0)
        return true;
    const LayoutColumns *lists[] = {&layout->characters[side], &layout->players[side]};
    for (size_t i = layout->kind == LAYOUT_WIDE; i < COUNT_OF(lists); i++) {
        const char *rest = lists[i]->count ? text_after(header_name(layout->header, lists[i]->items[0]), text) : NULL;
        if (rest && (!*rest || *rest == '_' || *rest == ' '))
            return true;
    }
    return false;
}

static MatchResult result_of_name(const LogLayout *layout, const MatchLog *log, const Record *record,
                                  const NewMatch *match, unsigned reading)
{
    static const LayoutColumns no_columns = {0};
    const char *text = record_text(record, layout->result);
    bool named[2];
    for (int side = 0; side < 2; side++) {
        const MatchSide *members = &match->sides[side];
        named[side] = reading == READING_SIDE ? names_side(layout, side, text)
                      : reading == READING_PLAYER
                          ? names_member(record, &layout->players[side], &log->players, members->players,
                                         members->player_count, text)
                          : names_member(record, layout->kind == LAYOUT_WIDE ? &no_columns : &layout->characters[side],
                                         &log->characters, members->characters, members->character_count, text);
    }
    return reading == READING_SIDE && named[0] && named[1] ? RESULT_UNFIT : result_of_naming(named[0], named[1]);
}

static MatchResult result_of_number(double number, unsigned reading, bool counted)
{
    if (number == 1)
        return RESULT_WIN;
    if (reading == READING_ONE_TWO)
        return number == 2 ? RESULT_LOSS : RESULT_UNFIT;
    if (reading == READING_SIGNED)
        return number == -1 ? RESULT_LOSS : number == 0 ? RESULT_DRAW : RESULT_UNFIT;
    return number == 0                           ? RESULT_LOSS
           : number == 0.5                       ? RESULT_DRAW
           : counted && number > 0 && number < 1 ? RESULT_RATE
                                                 : RESULT_UNFIT;
}

static unsigned first_reading(unsigned fitting)
{
    return (unsigned)__builtin_ctz(fitting);
}

static bool refuse(const ResultReader *reader, const Record *record, double number, Error *error)
{
    const LogLayout *layout = reader->layout;
    const char *column = header_name(layout->header, layout->result), *text = record_text(record, layout->result);
    const char *advice = layout->options->skip_bad ? ""
                         : layout->options->codes.count
                             ? "; --skip-bad leaves out such records"
                             : "; list your own values with --codes WIN,LOSS,DRAW, or leave out such records with "
                               "--skip-bad";
    if (!*text)
        return fail_at(record, error, "%s is empty%s", column,
                       layout->options->skip_bad ? "" : "; say who won, write draw, or give --skip-bad");
    if (number > 0 && number < 1 && number != 0.5 && layout->count == NO_COLUMN)
        return fail_at(record, error, "%s is %s; a share of wins needs --count, the number of matches", column, text);
    if (layout->options->codes.count)
        return fail_at(record, error, "%s is \"%.60s\", which does not fit --codes%s", column, text, advice);
    if (reader->narrowed_at)
        return fail_at(record, error, "%s is \"%.60s\", but by line %zu it holds %s%s", column, text,
                       reader->narrowed_at, READING_NAMES[first_reading(reader->fitting)], advice);
    return fail_at(record, error, "%s is \"%.60s\", which is not 1, 0.5 or 0 for side 1, nor the name of the winner%s",
                   column, text, advice);
}

bool result_read(ResultReader *reader, const MatchLog *log, const Record *record, NewMatch *match, Error *error)
{
    const LogLayout *layout = reader->layout;
    const char *text = record_text(record, layout->result);
    double number = NAN;
    if (text[0] >= '0' && text[0] <= '9' && !text[1])
        number = text[0] - '0';
    else if (!parse_real(text, &number))
        number = NAN;
    MatchResult word = isnan(number) ? result_of_word(text) : RESULT_UNFIT;
    unsigned fitting = 0;
    match->outcomes = 0;
    match->rate = number > 0 && number < 1 ? number : 0;
    for (unsigned left = reader->fitting; left; left &= left - 1) {
        unsigned reading = first_reading(left);
        MatchResult result = reading == READING_CODES    ? result_of_codes(&layout->options->codes, text)
                             : reading <= READING_SIGNED ? result_of_number(number, reading, layout->count != NO_COLUMN)
                             : *text                     ? result_of_name(layout, log, record, match, reading)
                                                         : RESULT_UNFIT;
        if (result == RESULT_UNFIT && reading != READING_CODES && (reading == READING_PLAIN || word == RESULT_DRAW))
            result = word;
        if (result == RESULT_UNFIT && reading != READING_CODES && number == 0.5)
            result = RESULT_DRAW;
        fitting |= (unsigned)(result != RESULT_UNFIT) << reading;
        match->outcomes |= (uint32_t)result << (RESULT_BITS * reading);
    }
    if (!fitting)
        return refuse(reader, record, number, error);
    if (fitting != reader->fitting)
        reader->narrowed_at = record->line;
    reader->fitting = fitting;
    return true;
}

/* Fails where a second reading fits the whole file and gives a match to the other side. */
static bool check_reading(const ResultReader *reader, const MatchLog *log, unsigned reading, Error *error)
{
    const Header *header = reader->layout->header;
    const char *column = header_name(header, reader->layout->result);
    unsigned rivals = reading == READING_PLAIN && text_same(column, "win") ? 0 : reader->fitting >> READING_PLAYER;
    double draws = 0, losses = 0;
    for (const LoggedMatch *match = log->matches; match < log->matches + log->count; match++) {
        MatchResult result = outcome_under(match->key, reading);
        draws += result == RESULT_DRAW ? match->count : 0;
        losses += result == RESULT_LOSS ? match->count : 0;
        for (unsigned left = rivals << READING_PLAYER; left; left &= left - 1) {
            MatchResult other = outcome_under(match->key, first_reading(left));
            if (other != result && other != RESULT_UNKNOWN)
                return fail(error, "%s: %s could hold %s, or %s; say which with --codes", header->source, column,
                            READING_NAMES[reading], READING_NAMES[first_reading(left)]);
        }
    }
    return reading != READING_SIGNED || draws <= (double)DRAWS_TO_DOUBT * losses ||
           fail(error, "%s: %s is -1 in %.0f matches and 0 in %.0f; if 0 is really a draw, say so with --codes 1,-1,0",
                header->source, column, losses, draws);
}

static void tell_reading(const ResultReader *reader, unsigned reading, double unknown, const Tool *tool)
{
    const char *column = header_name(reader->layout->header, reader->layout->result);
    if (reading == READING_PLAIN && text_choice("winner|victor", column) >= 0 && reader->fitting >> READING_SIGNED & 1)
        note(&tool->warnings, "%s is read as %s; if 0 stands for side 1, give --codes 0,1", column,
             READING_NAMES[reading]);
    else if (reading != READING_PLAIN && reading != READING_CODES)
        note(&tool->summary, "%s is read as %s", column, READING_NAMES[reading]);
    if (unknown > 0)
        note(&tool->warnings, "in %.0f %s, %s fits both sides, so the winner is not known", unknown,
             unknown == 1 ? "match" : "matches", column);
}

bool result_settle(const ResultReader *reader, MatchLog *log, const Tool *tool, Error *error)
{
    const LogLayout *layout = reader->layout;
    bool has_column = layout->result != NO_COLUMN && layout->kind <= LAYOUT_WIDE, rates = false;
    unsigned reading = first_reading(reader->fitting);
    double unknown = 0;
    if (has_column && !check_reading(reader, log, reading, error))
        return false;
    for (size_t i = 0; i < log->count; i++)
        rates |= outcome_under(log->matches[i].key, reading) == RESULT_RATE;
    for (LoggedMatch *match = log->matches; match < log->matches + log->count; match++) {
        static const double points[] = {[RESULT_DRAW] = 0.5, [RESULT_WIN] = 1, [RESULT_UNKNOWN] = NAN};
        MatchResult result = outcome_under(match->key, reading);
        match->points = result == RESULT_RATE ? match->points : points[result] * match->count;
        /* Among shares of wins, 0.5 is one more share, and not a run of draws. */
        match->draws = result == RESULT_DRAW && !rates ? match->count : 0;
        unknown += result == RESULT_UNKNOWN ? match->count : 0;
    }
    if (has_column)
        tell_reading(reader, reading, unknown, tool);
    return true;
}
