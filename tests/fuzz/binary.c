/* Binary records, from behind their magic word and without the gzip checksum that would stop every mutation. */
#include "records.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer bytes = {0};
    buffer_add_text(&bytes, "\x89PXREC\r\n");
    buffer_add(&bytes, data, size);
    read_and_repack(bytes.data, bytes.length);
    buffer_free(&bytes);
    return 0;
}
