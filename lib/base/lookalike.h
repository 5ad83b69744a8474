/* Names that differ as bytes, but that a reader would take for one: "Ogre" and "ogre", "Dr. Venom" and "Dr Venom", or
 * an accent as one code point and as two. They differ only in letter case, accents, width, spacing, invisible signs,
 * full stops, apostrophes, hyphens or underscores. Tools keep such names apart, and warn. */
#ifndef BASE_LOOKALIKE_H
#define BASE_LOOKALIKE_H

#include "base/text.h"

/* Warns of the first few of `names` that look like one of `known`, and are not it. The two may be the same list.
 * `kind` is a plural, such as "characters". */
bool lookalike_warn(const TextList *known, const TextList *names, const char *source, const char *kind,
                    const Notes *warnings, Error *error);

/* The first of `known` that looks like `name`, or NULL. It takes time for each, so it is for messages. */
const char *lookalike_find(const TextList *known, const char *name);

/* The end of a message that quotes two names: "", unless the screen would hardly show how they differ. */
const char *lookalike_remark(const char *a, const char *b);

#endif
