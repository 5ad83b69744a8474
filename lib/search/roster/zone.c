#include "search/roster/zone.h"

#include <math.h>

Zone zone_of(const RosterModel *model, RosterAim aim)
{
    double low = roster_model_link(model, aim.low - aim.slack), high = roster_model_link(model, aim.high + aim.slack);
    if (aim.low == aim.high) {
        double middle = roster_model_link(model, aim.low);
        double room = MAX((high - low) / 2, ZONE_LEAST_UNIT);
        return (Zone){middle, middle, room, room};
    }
    bool open = isinf(aim.low) || isinf(aim.high);
    double margin = MAX(open ? 0.05 : (high - low) / 4, ZONE_LEAST_UNIT);
    return (Zone){isinf(aim.low) ? -INFINITY : low + margin,
                  isinf(aim.high) ? INFINITY : MAX(high - margin, low + margin), margin, margin};
}
