#include "record/table.h"

#include "base/memory.h"

static bool keep(void *context, const Record *record, Error *error)
{
    Table *table = context;
    if (!GROW(table->rows, table->capacity, table->count + 1, error))
        return record_blame(record, error);
    Record *row = &table->rows[table->count++];
    record_copy(row, table->header, record);
    return buffer_check(&row->text, error) || record_blame(record, error);
}

bool table_from_reader(Table *table, Reader *reader, Error *error)
{
    *table = (Table){.header = reader ? reader_header(reader) : NULL, .reader = reader};
    return reader && reader_each(reader, keep, table, error);
}

bool table_read(Table *table, const char *path, const Notes *notes, Error *error)
{
    return table_from_reader(table, reader_open_file(path, notes, error), error);
}

void table_free(Table *table)
{
    for (size_t i = 0; i < table->count; i++)
        record_free(&table->rows[i]);
    free(table->rows);
    reader_close(table->reader);
    *table = (Table){0};
}
