#include "capture/lengthen.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Letters of two bytes and of ordinary width, which DejaVu Sans has. No text in a real language holds the
 * first, so it shows that a text is lengthened. */
#define FILLER "ƥáđéñóšü"
#define FILLER_LETTERS 8

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (unsigned char)c >= 0xC0;
}

/* The length of the format mark, tag, entity or mnemonic sign at `at`; 0 if there is none. */
static size_t hidden_length(const char *at)
{
    size_t length = 0;
    switch (*at) {
    case '%':
        length = 1 + (at[1] == '(' ? strcspn(at, ")") : 0);
        if (length > 1 && !at[length - 1]) {
            return 0;
        }
        length += strspn(at + length, "0123456789$#'+-.*_hlzjt");
        return at[length] && at[length] != ' ' ? length + 1 : 0;
    case '<':
    case '{':
    case '&':
        length = strcspn(at, *at == '&' ? "; " : ">}");
        return at[length] && at[length] != ' ' ? length + 1 : 0;
    default:
        return *at == '_';
    }
}

static bool is_for_the_program(const char *text)
{
    const char *colon = strchr(text, ':');
    bool one_word = !strchr(text, ' ');
    /* GNOME's about dialogs hide the credits if these come back unchanged. */
    return strcmp(text, "translator-credits") == 0 || strcmp(text, "translator_credits") == 0 ||
           text[0] == '/' || strncmp(text, "<control>", 9) == 0 || strncmp(text, "<Primary>", 9) == 0 ||
           (one_word && colon && (is_letter(colon[1]) || colon[1] == '/'));
}

/* Where the filler goes: after the last word, before closing tags and punctuation. */
static size_t measure(const char *text, size_t *shown, size_t *letters)
{
    size_t end = 0;
    for (size_t i = 0; text[i];) {
        size_t hidden = hidden_length(text + i);
        if (hidden || strncmp(text + i, "…", 3) == 0) {
            end = hidden && (text[i] == '%' || text[i] == '{') ? i + hidden : end;
            *shown += !hidden;
            i += hidden ? hidden : 3;
            continue;
        }
        *shown += ((unsigned char)text[i] & 0xC0U) != 0x80U;
        *letters += is_letter(text[i]);
        end = strchr(" \t\n.:!?", text[i]) ? end : i + 1;
        i++;
    }
    return end;
}

char *pw_lengthen(const char *message)
{
    const char *context_end = strchr(message, '\004');
    const char *text = context_end ? context_end + 1 : message;
    size_t shown = 0;
    size_t letters = 0;
    size_t end = measure(text, &shown, &letters);
    if (letters < 2 || strstr(text, "ƥ") || is_for_the_program(text)) {
        return NULL;
    }
    char *longer = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&longer, &size);
    if (!out) {
        return NULL;
    }
    fwrite(text, 1, end, out);
    /* In words, so that a label can still wrap. A word has at least one letter. */
    size_t extra = (shown * 2 + 4) / 5;
    for (size_t place = extra < 3 ? 1 : 0; extra > 0; extra--, place = (place + 1) % (FILLER_LETTERS + 1)) {
        if (place == 0 && extra > 1) {
            fputc(' ', out);
        } else {
            fwrite(&FILLER[2 * (place ? place - 1 : 0)], 1, 2, out);
        }
    }
    fputs(text + end, out);
    fclose(out);
    return longer;
}
