/* The files inside the program: the pages, the engine's WebAssembly, the schema and the default study.
 * build.mk generates their definitions. */
#ifndef SURVEY_ASSETS_H
#define SURVEY_ASSETS_H

#include <string.h>

typedef struct {
    const char *name;  /* without its folder */
    const char *bytes; /* followed by a NUL */
    size_t size;
} Asset;

/* Ends with a NULL name. */
extern const Asset assets[];

static inline const Asset *asset_find(const char *name)
{
    for (const Asset *asset = assets; asset->name; asset++)
        if (strcmp(asset->name, name) == 0)
            return asset;
    return NULL;
}

#endif
