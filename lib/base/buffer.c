#include "base/buffer.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool enlarge(Buffer *buffer, size_t count)
{
    size_t capacity = buffer->length + buffer->length / 2 + count + 64;
    char *data = count < PTRDIFF_MAX / 2 ? realloc(buffer->data, capacity) : NULL;
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

char *buffer_extend(Buffer *buffer, size_t count)
{
    if (buffer->failed || (count >= buffer->capacity - buffer->length && !enlarge(buffer, count)))
        return NULL;
    char *room = buffer->data + buffer->length;
    buffer->length += count;
    room[count] = '\0';
    return room;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t count)
{
    char *room = buffer_extend(buffer, count);
    if (room && count)
        memcpy(room, bytes, count);
}

void buffer_add_char(Buffer *buffer, char c)
{
    char *room = buffer_extend(buffer, 1);
    if (room)
        *room = c;
}

void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    char brief[256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(brief, sizeof brief, format, arguments);
    va_end(arguments);
    if (length < 0) {
        buffer->failed = true;
    } else if ((size_t)length < sizeof brief) {
        buffer_add(buffer, brief, (size_t)length);
    } else {
        char *room = buffer_extend(buffer, (size_t)length);
        va_start(arguments, format);
        if (room)
            vsnprintf(room, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

void buffer_add_markup(Buffer *buffer, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            buffer_printf(buffer, "&#%d;", *text);
        else if ((unsigned char)*text < ' ' && *text != '\n' && *text != '\t')
            buffer_add_char(buffer, ' '); /* XML has no way to write these */
        else
            buffer_add_char(buffer, *text);
    }
}

void buffer_cut(Buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

void buffer_drop(Buffer *buffer, size_t count)
{
    if (count == 0)
        return;
    buffer->length -= count;
    memmove(buffer->data, buffer->data + count, buffer->length + 1);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

bool buffer_check(const Buffer *buffer, Error *error)
{
    return !buffer->failed || fail(error, "out of memory");
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}
