#include "base/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define DIGITS "0123456789"

/* Each is exact in a double, so one division by it rounds correctly. */
static const double powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/* The usual cell: up to 15 digits, perhaps a minus and a point, and nothing else. */
static bool parse_plain(const char *text, double *value)
{
    const char *at = text + (*text == '-'), *point = NULL;
    uint64_t digits = 0;
    int count = 0;
    for (;; at++) {
        unsigned digit = (unsigned)(*at - '0');
        if (digit < 10 && count < 15) {
            digits = digits * 10 + digit;
            count++;
        } else if (*at == '.' && !point) {
            point = at;
        } else {
            break;
        }
    }
    if (*at || count == 0)
        return false;
    double size = (double)(int64_t)digits / powers_of_ten[point ? at - point - 1 : 0];
    *value = *text == '-' ? -size : size;
    return true;
}

bool number_may_be_grouped(const char *text, char mark)
{
    text += strspn(text, " +-");
    size_t lead = strspn(text, DIGITS);
    return lead >= 1 && lead <= 3 && *text != '0' && text[lead] == mark && strspn(text + lead + 1, DIGITS) == 3 &&
           text_lower(text[lead + 4]) != 'e';
}

bool parse_real(const char *text, double *value)
{
    if (parse_plain(text, value))
        return true;
    char copy[400];
    size_t length = strlen(text);
    text_trim(&text, &length);
    if (length == 0 || length >= sizeof copy)
        return false;
    memcpy(copy, text, length);
    copy[length] = '\0';
    char *start = copy;
    if (text_after(copy, "\xe2\x88\x92")) { /* the typographic minus */
        start += 2;
        *start = '-';
    }
    if (start[strspn(start, DIGITS "+-.,eE")] || number_may_be_grouped(start, ','))
        return false;
    char *comma = strchr(start, ','), *end = NULL;
    if (comma && strspn(comma + 1, DIGITS) > 0)
        *comma = '.';
    double parsed = strtod(start, &end);
    if (*end || !isfinite(parsed))
        return false;
    *value = parsed;
    return true;
}

bool parse_integer(const char *text, long *value)
{
    const char *digits = text + (*text == '-');
    size_t count = strspn(digits, DIGITS);
    if (count > 0 && count <= 18 && !digits[count]) {
        *value = strtol(text, NULL, 10);
        return true;
    }
    double real = 0;
    if (!parse_real(text, &real) || real != floor(real) || fabs(real) >= 0x1p53)
        return false;
    *value = (long)real;
    return true;
}

const char *number_fault(const char *text)
{
    char *end = NULL;
    double value = strtod(text, &end);
    if (end != text && !isfinite(value))
        return "use a finite number";
    if (number_may_be_grouped(text, ',') && !strchr(text, '.') && strchr(text, ',') == strrchr(text, ','))
        return "the comma could mark decimals or thousands, so use a decimal point or leave it out";
    if (end != text && strchr(text, '%'))
        return "write the number without a percent sign";
    if (end != text && *end && !text[strspn(text, DIGITS "+-., '\xc2\xa0\xe2\x80\xaf")] && !strchr(text + 1, '-'))
        return "write one number, without thousands separators";
    return "use a number";
}

/* Writes value / 10^places. */
static size_t format_scaled(char *text, long value, int places)
{
    char reversed[NUMBER_SIZE];
    unsigned long rest = value < 0 ? 0 - (unsigned long)value : (unsigned long)value;
    size_t count = 0, length = 0;
    for (; places > 0 && rest % 10 == 0; places--)
        rest /= 10;
    do {
        reversed[count++] = (char)('0' + rest % 10);
        rest /= 10;
        if (--places == 0)
            reversed[count++] = '.';
    } while (rest || places >= 0);
    if (value < 0)
        text[length++] = '-';
    while (count)
        text[length++] = reversed[--count];
    text[length] = '\0';
    return length;
}

size_t format_integer(char text[NUMBER_SIZE], long value)
{
    return format_scaled(text, value, 0);
}

size_t format_digits(char text[NUMBER_SIZE], double value, int digits)
{
    text[0] = '\0';
    if (!isfinite(value))
        return 0;
    /* %g would write 1234567 as 1.23457e+06, which is longer and harder to read. */
    if (digits < 15 && fabs(value) < 1e15 && fabs(value) >= powers_of_ten[digits] - 0.5)
        return format_integer(text, lround(value));
    return (size_t)snprintf(text, NUMBER_SIZE, "%.*g", digits < 17 ? digits : 17, value + 0.0);
}

size_t format_places(char text[NUMBER_SIZE], double value, int places)
{
    double scaled = value * powers_of_ten[places];
    return fabs(scaled) < 1e15 ? format_scaled(text, lround(scaled), places) : format_digits(text, value, 15);
}

size_t format_real(char text[NUMBER_SIZE], double value)
{
    if (fabs(value) < 1e9 && round(value * 1e6) / 1e6 == value)
        return format_places(text, value, 6);
    size_t length = 0;
    for (int digits = 15; digits <= 17; digits++) {
        length = format_digits(text, value, digits);
        if (strtod(text, NULL) == value)
            break;
    }
    return length;
}
