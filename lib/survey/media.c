#include "survey/media.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/maths.h"
#include "base/text.h"

enum { HASHED_BYTES = 64 * 1024 };

static const struct {
    const char *extension, *type;
} types[] = {
    {"mp4", "video/mp4"},  {"m4v", "video/mp4"},   {"mov", "video/mp4"},   {"webm", "video/webm"},
    {"ogv", "video/ogg"},  {"png", "image/png"},   {"jpg", "image/jpeg"},  {"jpeg", "image/jpeg"},
    {"gif", "image/gif"},  {"webp", "image/webp"}, {"avif", "image/avif"}, {"svg", "image/svg+xml"},
    {"mp3", "audio/mpeg"}, {"m4a", "audio/mp4"},   {"wav", "audio/wav"},   {"ogg", "audio/ogg"},
    {"oga", "audio/ogg"},  {"opus", "audio/ogg"},  {"flac", "audio/flac"},
};

const char *media_type(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(types); i++)
        if (text_same(dot + 1, types[i].extension))
            return types[i].type;
    return NULL;
}

int media_open(const char *path, uint64_t *size, Error *error)
{
    struct stat status;
    int descriptor = -1;
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size == 0))
        error_set(error, STATUS_DATA, "%s: %s", path, S_ISREG(status.st_mode) ? "the file is empty" : "not a file");
    else if ((descriptor = open(path, O_RDONLY | O_CLOEXEC)) < 0)
        error_set(error, STATUS_DATA, "%s: %s", path, strerror(errno));
    else
        *size = (uint64_t)lseek(descriptor, 0, SEEK_END);
    return descriptor;
}

static bool hash_part(int descriptor, uint64_t start, size_t count, uint64_t *hash)
{
    char bytes[HASHED_BYTES];
    if (pread(descriptor, bytes, count, (off_t)start) != (ssize_t)count)
        return false;
    /* FNV-1a, spelled out because databases keep the result. */
    for (size_t i = 0; i < count; i++)
        *hash = (*hash ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    return true;
}

json_t *media_describe(const char *path, const char *type, Error *error)
{
    if (!type) {
        error_set(error, STATUS_DATA, "%s: not a kind of file that browsers show; use mp4, webm, png, jpg, mp3 or wav",
                  path);
        return NULL;
    }
    uint64_t size = 0, hash = 0xcbf29ce484222325U;
    int descriptor = media_open(path, &size, error);
    if (descriptor < 0)
        return NULL;
    size_t count = (size_t)MIN(size, HASHED_BYTES);
    json_t *description = NULL;
    if (hash_part(descriptor, 0, count, &hash) && hash_part(descriptor, size - count, count, &hash))
        description =
            json_pack("{sssIso}", "type", type, "size", (json_int_t)size, "hash", json_sprintf("%016" PRIx64, hash));
    if (!description)
        error_set(error, STATUS_DATA, "%s: cannot be read", path);
    close(descriptor);
    return description;
}

/* Whether there were digits. A number too large for any file stays too large. */
static bool read_digits(const char **text, uint64_t *number)
{
    const char *start = *text;
    for (*number = 0; **text >= '0' && **text <= '9'; ++*text)
        *number = MIN(*number, UINT64_MAX / 16) * 10 + (uint64_t)(**text - '0');
    return *text > start;
}

RangeKind media_range(const char *header, uint64_t size, uint64_t *start, uint64_t *length)
{
    *start = 0;
    *length = size;
    const char *text = header ? text_after(header, "bytes=") : NULL;
    if (!text)
        return RANGE_WHOLE;
    uint64_t first, last;
    bool has_first = read_digits(&text, &first);
    if (*text++ != '-')
        return RANGE_WHOLE;
    bool has_last = read_digits(&text, &last);
    if (*text || (!has_first && !has_last) || (has_first && has_last && last < first))
        return RANGE_WHOLE;
    if (!has_first)
        first = size - MIN(last, size);
    if (first >= size)
        return RANGE_UNSATISFIABLE;
    *start = first;
    *length = (has_first && has_last ? MIN(last, size - 1) + 1 : size) - first;
    return RANGE_PART;
}
