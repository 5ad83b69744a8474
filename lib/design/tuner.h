/* gaevolve's designer: it searches parameters for each record, or for all of them at once. */
#ifndef DESIGN_TUNER_H
#define DESIGN_TUNER_H

#include "design/session.h"

extern const Designer tuner;

#endif
