/* Small operations on strings. Letter case means ASCII case. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

#define NO_NAME SIZE_MAX

/* Owns its strings. {0} is an empty list. */
typedef struct {
    char **items;
    size_t count, capacity;
} TextList;

bool text_list_add(TextList *list, const char *text, size_t length, Error *error);
/* Adds each piece of text between separators, without its padding. */
bool text_list_split(TextList *list, const char *text, char separator, Error *error);
/* The place of the first item that is the same by text_same, or NO_NAME. */
size_t text_list_find(const TextList *list, const char *text);
void text_list_free(TextList *list);

static inline char text_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Narrows [*text, *text + *length) to leave out spaces, tabs and no-break spaces at both ends. */
void text_trim(const char **text, size_t *length);
/* Equal apart from letter case and padding: the test for names and keywords. */
bool text_same(const char *a, const char *b);
/* The rest of text after prefix, in any letter case, or NULL. */
const char *text_after(const char *text, const char *prefix);
/* Whether text fits a pattern in which * stands for anything, in any letter case. */
bool text_matches(const char *pattern, const char *text);
/* The place of word among choices such as "short|medium|long", by text_same, or -1. */
int text_choice(const char *choices, const char *word);
/* Writes choices as "short, medium or long". */
const char *text_choices_phrase(const char *choices, char *phrase, size_t size);

#endif
