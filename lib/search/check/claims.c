#include "search/check/claims.h"

#include <math.h>

#include "base/memory.h"
#include "search/win_rates.h"

static RosterClaim claim_of(size_t character, size_t other, RosterAim aim)
{
    return (RosterClaim){character, other, aim.low - aim.slack, aim.high + aim.slack};
}

static bool add_claim(RosterClaims *claims, RosterClaim claim, Error *error)
{
    if (!GROW(claims->items, claims->capacity, claims->count + 1, error))
        return false;
    claims->items[claims->count++] = claim;
    return true;
}

typedef struct {
    RosterClaims *claims;
    size_t count;
    bool *listed; /* [count][count] */
} MatrixClaims;

static bool add_listed(void *context, const Record *row, size_t character, size_t other, RosterAim aim, Error *error)
{
    (void)row;
    MatrixClaims *matrix = context;
    matrix->listed[character * matrix->count + other] = true;
    return add_claim(matrix->claims, claim_of(character, other, aim), error);
}

/* A band that is not even about 0.5 must hold for both characters, so a pair meets only what both readings allow. */
static bool add_matchups(RosterClaims *claims, const Session *session, size_t count, const bool *listed, Error *error)
{
    const char *wish = check_options(session)->matchups;
    RosterAim aim;
    if (!win_rate_parse(&session->goal, wish, &aim, error))
        return fail_within(error, "--matchups %s: ", wish);
    RosterClaim band = claim_of(0, 0, aim);
    RosterClaim claim = {.low = fmax(band.low, 1 - band.high), .high = fmin(band.high, 1 - band.low)};
    if (claim.low > claim.high)
        return fail_usage(error, "--matchups %s cannot hold for both characters of a pair; it must allow 0.5", wish);
    for (claim.character = 0; claim.character < count; claim.character++)
        for (claim.other = claim.character + 1; claim.other < count; claim.other++)
            if (!listed[claim.character * count + claim.other] && !listed[claim.other * count + claim.character] &&
                !add_claim(claims, claim, error))
                return false;
    return true;
}

bool claims_list(RosterClaims *claims, const Session *session, const Roster *roster, Error *error)
{
    const CheckOptions *options = check_options(session);
    const char *overall = session->goal.outcomes[header_find(&session->goal.names, "win")].flag;
    size_t count = roster_count(roster);
    RosterAim aim = {0};
    bool *listed = NEW(bool, count *count, error);
    bool ok = listed && (!options->overall || win_rate_parse(&session->goal, overall, &aim, error));
    for (size_t character = 0; ok && options->overall && character < count; character++)
        ok = add_claim(claims, claim_of(character, NO_NAME, aim), error);
    claims->overall = claims->count;
    ok = ok &&
         (!options->matrix || win_matrix_read(&session->goal, roster, options->matrix, &session->tool->warnings,
                                              add_listed, &(MatrixClaims){claims, count, listed}, error)) &&
         (!options->matchups || add_matchups(claims, session, count, listed, error)) &&
         (claims->count > 0 || fail(error, "%s: it lists no pair", options->matrix));
    free(listed);
    return ok;
}
