/* Numbers to and from text, the same in every locale and on every machine. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

enum { NUMBER_SIZE = 32 }; /* enough for any formatted number */

/* The whole text must be one finite decimal number, perhaps padded. A decimal comma is taken unless
 * it could also mark thousands (1,234). */
bool parse_real(const char *text, double *value);
/* Also takes 3.0 and 1e3. */
bool parse_integer(const char *text, long *value);
/* Whether the text starts like 1,234, with `mark` in place of the comma. */
bool number_may_be_grouped(const char *text, char mark);
/* Why parse_real refused text, to follow `is "text"; `. */
const char *number_fault(const char *text);

/* Each returns the length. A value that is not finite gives "", the missing cell. */
size_t format_integer(char text[NUMBER_SIZE], long value);
/* Short text that parse_real turns back into exactly this value. */
size_t format_real(char text[NUMBER_SIZE], double value);
/* At most `digits` significant digits. */
size_t format_digits(char text[NUMBER_SIZE], double value, int digits);
/* At most `places` (0 to 9) decimal places, without trailing zeros. The quickest. */
size_t format_places(char text[NUMBER_SIZE], double value, int places);

#endif
