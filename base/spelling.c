#include "base/spelling.h"

#define MAX_CHARACTERS 64

static guint fold(const char *text, gunichar *out)
{
    guint n = 0;
    for (; *text && n < MAX_CHARACTERS; text = g_utf8_next_char(text)) {
        out[n++] = g_unichar_tolower(g_utf8_get_char(text));
    }
    return n;
}

guint pw_spelling_distance(const char *a, const char *b)
{
    gunichar s[MAX_CHARACTERS];
    gunichar t[MAX_CHARACTERS];
    guint m = fold(a, s);
    guint n = fold(b, t);
    guint edits[MAX_CHARACTERS + 1][MAX_CHARACTERS + 1] = {{0}};
    for (guint i = 0; i <= MAX_CHARACTERS; i++) {
        edits[i][0] = edits[0][i] = i;
    }
    for (guint i = 1; i <= m; i++) {
        for (guint j = 1; j <= n; j++) {
            guint best = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
            best = MIN(best, edits[i - 1][j - 1] + (s[i - 1] != t[j - 1]));
            if (i > 1 && j > 1 && s[i - 1] == t[j - 2] && s[i - 2] == t[j - 1]) {
                best = MIN(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return edits[m][n];
}

const char *pw_spelling_nearest(const char *word, const char *const *candidates)
{
    const char *nearest = NULL;
    guint length = MIN(g_utf8_strlen(word, -1), MAX_CHARACTERS);
    guint limit = (length + 2) / 3 + 1;
    for (; *candidates; candidates++) {
        guint distance = pw_spelling_distance(word, *candidates);
        if (distance < limit) {
            limit = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}
