/* Records as text, in every dialect and encoding, gzipped or not. */
#include "records.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_and_repack(data, size);
    return 0;
}
