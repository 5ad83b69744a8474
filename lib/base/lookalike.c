#include "base/lookalike.h"

#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/names.h"

enum { PAIRS_SHOWN = 3 };

/* Unicode's NFKD, without invisible signs, and with one kind each of space, hyphen and apostrophe. Free the result. It
 * is NULL for text that is not UTF-8. */
static char *normalise(const char *name, utf8proc_option_t more)
{
    utf8proc_uint8_t *normal = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &normal,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_LUMP | more);
    return (char *)normal;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* U+0300 to U+036F. The marks of other scripts, such as kana and Devanagari, make different letters. */
static bool is_accent(const char *at)
{
    return at[0] == '\xcc' || (at[0] == '\xcd' && (unsigned char)at[1] < 0xb0);
}

/* What is the same in all names that look alike. Signs that belong to a number stay, as in -1, 1.5 and 1_12.
 * So do the hyphens of a name with a plus, where they stand for minus. */
static char *skeleton_of(const char *name)
{
    char *skeleton = normalise(name, UTF8PROC_CASEFOLD), *end = skeleton;
    if (!skeleton)
        return NULL;
    const char *dropped = strchr(skeleton, '+') ? " \t\n\r.'_" : " \t\n\r.'-_";
    for (const char *at = skeleton; *at; at++) {
        bool in_number = is_digit(at[1]) && (*at == '-' || *at == '.' || (end > skeleton && is_digit(end[-1])));
        if (is_accent(at))
            at++;
        else if (in_number || !strchr(dropped, *at))
            *end++ = *at;
    }
    *end = 0;
    return skeleton;
}

/* Takes over both. */
static bool are_same(char *a, char *b)
{
    bool same = a && b && *a && strcmp(a, b) == 0;
    free(a);
    free(b);
    return same;
}

const char *lookalike_find(const TextList *known, const char *name)
{
    for (size_t i = 0; i < known->count; i++)
        if (are_same(skeleton_of(known->items[i]), skeleton_of(name)))
            return known->items[i];
    return NULL;
}

const char *lookalike_remark(const char *a, const char *b)
{
    return strcmp(a, b) != 0 && are_same(normalise(a, 0), normalise(b, 0))
               ? "; the two are written with different Unicode characters, so copy one over the other"
               : "";
}

bool lookalike_warn(const TextList *known, const TextList *names, const char *source, const char *kind,
                    const Notes *warnings, Error *error)
{
    Names skeletons = {0};
    const char **firsts = NEW(const char *, known->count, error); /* by skeleton */
    size_t pairs = 0;
    bool ok = firsts;
    for (size_t i = 0, number = 0; ok && i < known->count; i++) {
        char *skeleton = skeleton_of(known->items[i]);
        if (skeleton && *skeleton && (ok = names_add(&skeletons, skeleton, &number, error)) && !firsts[number])
            firsts[number] = known->items[i];
        free(skeleton);
    }
    for (size_t i = 0; ok && i < names->count; i++) {
        const char *name = names->items[i];
        char *skeleton = skeleton_of(name);
        size_t number = skeleton ? names_find(&skeletons, skeleton) : NO_NAME;
        if (number != NO_NAME && strcmp(firsts[number], name) != 0 && pairs++ < PAIRS_SHOWN)
            note(warnings, "%s: \"%.80s\" and \"%.80s\" are taken as different %s, though they look alike%s", source,
                 firsts[number], name, kind, lookalike_remark(firsts[number], name));
        free(skeleton);
    }
    if (pairs > PAIRS_SHOWN)
        note(warnings, "%s: %zu pairs of %s look alike in all", source, pairs, kind);
    names_free(&skeletons);
    free(firsts);
    return ok;
}
