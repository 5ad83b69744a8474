#include "base/names.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

/* The slot that holds the name, or the empty one where it belongs. */
static size_t *find_slot(const Names *names, const char *name)
{
    size_t mask = names->slot_count - 1, at = hash_text(0, name) & mask;
    while (names->slots[at] && strcmp(names->list.items[names->slots[at] - 1], name) != 0)
        at = (at + 1) & mask;
    return &names->slots[at];
}

size_t names_find(const Names *names, const char *name)
{
    return names->slot_count ? *find_slot(names, name) - 1 : NO_NAME;
}

static bool rehash(Names *names, Error *error)
{
    size_t count = names->slot_count ? names->slot_count * 2 : 64;
    size_t *slots = NEW(size_t, count, error);
    if (!slots)
        return false;
    free(names->slots);
    names->slots = slots;
    names->slot_count = count;
    for (size_t i = 0; i < names->list.count; i++)
        *find_slot(names, names->list.items[i]) = i + 1;
    return true;
}

bool names_add(Names *names, const char *name, size_t *number, Error *error)
{
    if (names->list.count * 2 >= names->slot_count && !rehash(names, error))
        return false;
    size_t *slot = find_slot(names, name);
    if (!*slot) {
        if (!text_list_add(&names->list, name, strlen(name), error))
            return false;
        *slot = names->list.count;
    }
    if (number)
        *number = *slot - 1;
    return true;
}

void names_free(Names *names)
{
    text_list_free(&names->list);
    free(names->slots);
    *names = (Names){0};
}
