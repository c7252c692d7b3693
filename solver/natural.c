#include "solver/natural.h"

#include <string.h>

/* Compares the numbers at `a` and `b`, of any length, and moves both past them. */
static int compare_numbers(const char **a, const char **b)
{
    const char *first = *a + strspn(*a, "0");
    const char *second = *b + strspn(*b, "0");
    size_t m = strspn(first, "0123456789");
    size_t n = strspn(second, "0123456789");
    *a = first + m;
    *b = second + n;
    return m == n ? memcmp(first, second, m) : (m > n) - (m < n);
}

int pw_natural_compare(const char *a, const char *b)
{
    int tie = strcmp(a, b);
    int order = 0;
    while (order == 0 && (*a || *b)) {
        if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
            order = compare_numbers(&a, &b);
        } else {
            order = (int)g_unichar_tolower(g_utf8_get_char(a)) - (int)g_unichar_tolower(g_utf8_get_char(b));
            a = g_utf8_next_char(a);
            b = g_utf8_next_char(b);
        }
    }
    return order ? order : tie;
}

void pw_natural_stem(char *text)
{
    char *out = text;
    for (const char *p = text; *p; p++) {
        if (!g_ascii_isdigit(*p)) {
            *out++ = *p;
        } else if (!g_ascii_isdigit(p[1])) {
            *out++ = '0';
        }
    }
    *out = '\0';
}
