/* Level files of every game and format. What a format reads passes its game's check, and can be drawn. */
#include "fuzz.h"
#include "games/games.h"

static void try_format(const Game *game, const LevelFormat *format, const char *text)
{
    Error error;
    Buffer level = {0}, output = {0};
    format->recognise(text);
    if (format->read(text, "fuzz", &level, NULL, &error)) {
        MUST(game->levels->check(buffer_text(&level), NULL, &error));
        MUST(game->drawing->text(buffer_text(&level), false, &output, &error));
        if (format->write)
            format->write(buffer_text(&level), &output, &error);
    }
    buffer_free(&level);
    buffer_free(&output);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Error error;
    Buffer text = {0};
    if (fuzz_text(&text, data, size))
        for (const Game *const *game = games; *game; game++) {
            (*game)->levels->check(buffer_text(&text), NULL, &error);
            for (size_t i = 0; i < (*game)->levels->format_count; i++)
                try_format(*game, &(*game)->levels->formats[i], buffer_text(&text));
        }
    buffer_free(&text);
    return 0;
}
