/* A set of strings, numbered from 0 in order of arrival. It owns copies. {0} is an empty set. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/text.h"

typedef struct {
    TextList list; /* list.items[number], list.count */
    size_t *slots; /* open addressing: number + 1, or 0 */
    size_t slot_count;
} Names;

/* The number of exactly this string, or NO_NAME. */
size_t names_find(const Names *names, const char *name);
/* Finds or adds. */
bool names_add(Names *names, const char *name, size_t *number, Error *error);
void names_free(Names *names);

#endif
