#include "game/game.h"

static bool drop_each(Header *header, const char *const *patterns, Error *error)
{
    for (; patterns && *patterns; patterns++)
        if (!header_drop(header, *patterns, error))
            return false;
    return true;
}

bool game_drop_stale(const Game *game, Header *header, Error *error)
{
    static const char *const derived[] = {"planes",   "x_*",     "feature_set", "pred_*",      "sim_*",
                                          "distance", "reached", "timeouts",    "evaluations", "baseline_*",
                                          "effect_*", "heat_*",  NULL};
    return drop_each(header, derived, error) && drop_each(header, game ? game->outcomes : NULL, error);
}
