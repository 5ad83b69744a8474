/* The win rates that --overall, --matchups and --matrix ask of a roster, as rosterevolve and simcheck both read them.
 */
#ifndef SEARCH_WIN_RATES_H
#define SEARCH_WIN_RATES_H

#include "search/goal.h"
#include "space/roster.h"

/* A value or a band, and how far beyond it still counts, in the outcome's own units. */
typedef struct {
    bool wanted;
    double low, high, slack;
} RosterAim;

/* From a wish such as 0.5 or 0.4..0.6, by the rules of any target for the goal's `win`. An open end is infinite. */
bool win_rate_parse(const Goal *goal, const char *wish, RosterAim *aim, Error *error);

/* Is given each pairing of two different characters, with the first one's win rate. */
typedef bool WinMatrixVisitor(void *context, const Record *row, size_t character, size_t other, RosterAim aim,
                              Error *error);
/* Of a table with name, other and win. A row with an empty win is passed over. */
bool win_matrix_read(const Goal *goal, const Roster *roster, const char *path, const Notes *warnings,
                     WinMatrixVisitor *visit, void *context, Error *error);

#endif
