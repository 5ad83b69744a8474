#include "rank/import/choice.h"

#include <stdio.h>
#include <string.h>

#include "base/lookalike.h"
#include "base/number.h"
#include "rank/import/join.h"

static const char *const spellings[] = {
    [CHOICE_A] = "a|left|first",
    [CHOICE_B] = "b|right|second",
    [CHOICE_BOTH] = "both|both equally|tie|tied|equal|equally|same|draw|no preference|no difference",
    [CHOICE_NEITHER] = "neither|none|skip|skipped",
    [CHOICE_UNANSWERED] = "NA|N/A|-99|unanswered",
};

static Choice spelled(const char *text)
{
    size_t length = strlen(text);
    text_trim(&text, &length);
    if (length == 0)
        return CHOICE_UNANSWERED;
    for (Choice choice = CHOICE_A; choice < CHOICE_UNKNOWN; choice++)
        if (text_choice(spellings[choice], text) >= 0)
            return choice;
    /* Only these nouns: "not A" must not be read as A. */
    static const char *const nouns[] = {"game",  "video", "clip",   "level", "option",
                                        "image", "sound", "player", "play",  "side"};
    for (size_t i = 0; i < COUNT_OF(nouns); i++) {
        const char *rest = text_after(text, nouns[i]);
        int side = rest ? text_choice("a|b", rest) : -1;
        if (side >= 0)
            return (Choice)side;
    }
    return CHOICE_UNKNOWN;
}

/* A spreadsheet or pandas may write the code 1 as 1.0. */
static bool code_fits(const char *code, const char *text)
{
    char written[256];
    double a, b;
    snprintf(written, sizeof written, "%.*s", (int)(strrchr(code, '=') - code), code);
    return text_same(written, text) || (parse_real(written, &a) && parse_real(text, &b) && a == b);
}

static Choice coded(const TextList *codes, const char *text)
{
    for (size_t i = 0; i < codes->count; i++)
        if (code_fits(codes->items[i], text))
            return spelled(strrchr(codes->items[i], '=') + 1);
    return CHOICE_UNKNOWN;
}

static bool names_object(const char *text, const char *id)
{
    char plain[2][NUMBER_SIZE];
    text = plain_name(text, plain[0]);
    id = plain_name(id, plain[1]);
    size_t length = strlen(text);
    text_trim(&text, &length);
    return length && length == strlen(id) && memcmp(text, id, length) == 0;
}

static Choice named(const char *text, PairShown pair)
{
    return names_object(text, pair.a) ? CHOICE_A : names_object(text, pair.b) ? CHOICE_B : CHOICE_UNKNOWN;
}

bool choice_is_known(const ChoiceDecoder *decoder, const char *text, PairShown pair)
{
    return coded(&decoder->codes, text) != CHOICE_UNKNOWN || spelled(text) != CHOICE_UNKNOWN ||
           named(text, pair) != CHOICE_UNKNOWN;
}

/* A comma ends a code only after its =, so that a label such as "Both, equally" can be one. */
bool choice_decoder_start(ChoiceDecoder *decoder, const TextList *options, Error *error)
{
    *decoder = (ChoiceDecoder){0};
    for (size_t i = 0; i < options->count; i++)
        for (const char *at = options->items[i]; *(at += strspn(at, ", "));) {
            size_t length = strcspn(at, "=");
            length += strcspn(at + length, ",");
            if (!text_list_add(&decoder->codes, at, length, error))
                return false;
            const char *code = decoder->codes.items[decoder->codes.count - 1], *equals = strrchr(code, '=');
            if (!equals || spelled(equals + 1) == CHOICE_UNKNOWN)
                return fail_usage(
                    error, "--choices has \"%s\"; write CODE=a, b, both or neither, or CODE= for no answer", code);
            at += length;
        }
    return true;
}

void choice_observe(ChoiceDecoder *decoder, const char *text, PairShown pair)
{
    Choice code = coded(&decoder->codes, text), side = code == CHOICE_UNKNOWN ? spelled(text) : code;
    Choice object = code == CHOICE_UNKNOWN ? named(text, pair) : CHOICE_UNKNOWN;
    double number = -1;
    if (object == CHOICE_UNKNOWN) {
        decoder->only_sides += side <= CHOICE_B;
    } else if (side == CHOICE_UNKNOWN) {
        decoder->only_objects++;
        decoder->like_codes += parse_real(text, &number) && (number == 0 || number == 1 || number == 2);
    } else if (side != object) {
        decoder->either++;
        decoder->usual_words += strcmp(text, "a") == 0 || strcmp(text, "b") == 0;
    }
}

/* Choices of 0, 1 and 2 alone are more likely codes than objects. Where objects are called a and b, exactly those
 * letters are what our own tools write for the sides. */
void choice_settle(ChoiceDecoder *decoder, int meaning, const char *file, const Notes *warnings)
{
    decoder->by_object = meaning == MEANS_OBJECT;
    if (meaning != MEANS_AUTO || decoder->only_sides)
        return;
    decoder->by_object = decoder->only_objects > decoder->like_codes || decoder->either > decoder->usual_words;
    if (decoder->either && !decoder->only_objects)
        note(warnings,
             "%s: each choice could name a side or an object, and is taken as %s; --choice-is side or object decides",
             file, decoder->by_object ? "the object" : "the side");
}

bool choice_read(const ChoiceDecoder *decoder, const Record *record, Column column, PairShown pair, Choice *choice,
                 Error *error)
{
    const char *text = record_text(record, column), *heading = header_name(record->header, column);
    if ((*choice = coded(&decoder->codes, text)) != CHOICE_UNKNOWN ||
        (decoder->by_object && (*choice = named(text, pair)) != CHOICE_UNKNOWN))
        return true;
    *choice = spelled(text);
    if (decoder->by_object && (*choice <= CHOICE_B || *choice == CHOICE_UNKNOWN))
        return fail_at(record, error, "%s is \"%s\", but the objects shown were \"%s\" and \"%s\"%s", heading, text,
                       pair.a, pair.b, lookalike_remark(text, *lookalike_remark(text, pair.a) ? pair.a : pair.b));
    return *choice != CHOICE_UNKNOWN ||
           fail_at(record, error, "%s is \"%s\"; use a, b, both or neither, or decode it as in --choices 1=a,2=b%s",
                   heading, text,
                   named(text, pair) == CHOICE_UNKNOWN ? "" : "; --choice-is object reads it as the winner's id");
}

const char *choice_name(Choice choice)
{
    static const char *const names[] = {"a", "b", "both", "neither"};
    return names[choice];
}
