/* Tools whose work is a stage of whichever game the records belong to. */
#ifndef GAMES_STAGED_H
#define GAMES_STAGED_H

#include "games/games.h"

typedef struct {
    StageKind kind;
    PlayRequest request;
    const char *game; /* -g */
    RuleOptions rules;
    void *states[GAMES_MAX];
} Staged;

/* tool_main, with the tool's own groups followed by -g, the rule options and each game's options for
 * this kind of stage. */
int staged_main(const ToolSpec *spec, const OptionGroup *groups, Staged *staged, int argc, char **argv);
/* Lists the rules if asked; otherwise runs the stage of the first record's game over the input. */
bool staged_run(const Tool *tool, Staged *staged, Error *error);

#endif
