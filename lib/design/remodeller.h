/* levelevolve's designer: it edits each record's level, and then searches the parameters that --vary frees. */
#ifndef DESIGN_REMODELLER_H
#define DESIGN_REMODELLER_H

#include "design/session.h"

extern const Designer remodeller;

#endif
