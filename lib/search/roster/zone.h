/* An aim in log odds, as the search works towards it. */
#ifndef SEARCH_ROSTER_ZONE_H
#define SEARCH_ROSTER_ZONE_H

#include "search/roster/model.h"

/* A zone is never narrower than this, even with a tolerance of 0. */
#define ZONE_LEAST_UNIT 0.02

/* Where a prediction should lie, the miss that costs 1, and the miss that fails the goal. */
typedef struct {
    double low, high, unit, room;
} Zone;

/* A value is aimed at exactly. A band is aimed at in its middle half, so that noise does not leave the answer outside;
 * one with an open end, a tenth of its scale inside. */
Zone zone_of(const RosterModel *model, RosterAim aim);

/* In units, and below 0 for log odds that are too low. */
static inline double zone_miss(Zone zone, double odds)
{
    return (odds - clamp(odds, zone.low, zone.high)) / zone.unit;
}

static inline bool zone_fails(Zone zone, double odds)
{
    return odds < zone.low - zone.room || odds > zone.high + zone.room;
}

#endif
