#include "record/table.h"

#include "base/memory.h"

/* The share of memory that one table may take, and what malloc adds to a row. */
enum { ROOM_SHARE = 4, ROW_OVERHEAD = 32 };

Record *table_add_row(Table *table, Error *error)
{
    if (table->room == 0)
        table->room = memory_limit() / ROOM_SHARE;
    if (table->count > 0) {
        const Record *last = &table->rows[table->count - 1];
        table->bytes += sizeof *last + last->capacity * sizeof(Cell) + last->text.capacity + ROW_OVERHEAD;
    }
    if (table->bytes > table->room) {
        error_set(error, STATUS_DATA, "the table takes more than %zu MiB, which is the limit for the memory at hand",
                  table->room >> 20);
        return NULL;
    }
    return GROW(table->rows, table->capacity, table->count + 1, error) ? &table->rows[table->count++] : NULL;
}

static bool keep(void *context, const Record *record, Error *error)
{
    Table *table = context;
    Record *row = table_add_row(table, error);
    if (row)
        record_copy(row, table->header, record);
    return (row && buffer_check(&row->text, error)) || record_blame(record, error);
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
