/* Pseudo-locales, which need no translations. With PANEWALK_PSEUDO=long every string that goes through
 * gettext is 40% longer, as in a wordy language; with PANEWALK_PSEUDO=rtl the layout is mirrored. */
#include "capture/lengthen.h"
#include "capture/probes/shim/shim.h"

#include <libintl.h>
#include <locale.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* The header makes macros of these, and here they are defined as functions. */
#undef gettext
#undef dgettext
#undef ngettext
#undef dngettext

typedef enum {
    UNREAD,
    OFF,
    LONG,
    RTL,
} Mode;

typedef struct {
    char *text;
    char *longer;
} Entry;

/* A translation lasts as long as the process. */
static void *entries;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static Mode mode(void)
{
    static _Atomic Mode known;
    if (known == UNREAD) {
        const char *name = getenv("PANEWALK_PSEUDO");
        Mode other = name && strcmp(name, "rtl") == 0 ? RTL : OFF;
        known = name && strcmp(name, "long") == 0 ? LONG : other;
    }
    return known;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const Entry *)a)->text, ((const Entry *)b)->text);
}

static const char *remember(const char *text)
{
    Entry **found = tfind(&(Entry){(char *)text, NULL}, &entries, compare_entries);
    Entry *entry = found ? *found : calloc(1, sizeof *entry);
    if (entry && !found) {
        *entry = (Entry){strdup(text), pw_lengthen(text)};
        if (!entry->text || !tsearch(entry, &entries, compare_entries)) {
            return NULL;
        }
    }
    return entry ? entry->longer : NULL;
}

/* What has no longer form comes back as the very same pointer, since callers compare that. */
static char *translate(const char *text)
{
    if (!text || mode() == OFF) {
        return (char *)text;
    }
    if (mode() == RTL) {
        /* This is how GTK asks a translation for its direction. */
        return strcmp(text, "default:LTR") == 0 ? "default:RTL" : (char *)text;
    }
    pthread_mutex_lock(&lock);
    const char *longer = remember(text);
    pthread_mutex_unlock(&lock);
    return (char *)(longer ? longer : text);
}

PW_EXPORT char *dcgettext(const char *domainname, const char *msgid, int category)
{
    char *text = PW_REAL(C, dcgettext)(domainname, msgid, category);
    /* The empty string stands for a catalogue's header. */
    return category == LC_MESSAGES && text && *msgid ? translate(text) : text;
}

PW_EXPORT char *dgettext(const char *domainname, const char *msgid)
{
    return dcgettext(domainname, msgid, LC_MESSAGES);
}

PW_EXPORT char *gettext(const char *msgid)
{
    return dcgettext(NULL, msgid, LC_MESSAGES);
}

PW_EXPORT char *dcngettext(const char *domainname, const char *msgid1, const char *msgid2, unsigned long n,
                           int category)
{
    char *text = PW_REAL(C, dcngettext)(domainname, msgid1, msgid2, n, category);
    return category == LC_MESSAGES ? translate(text) : text;
}

PW_EXPORT char *dngettext(const char *domainname, const char *msgid1, const char *msgid2, unsigned long n)
{
    return dcngettext(domainname, msgid1, msgid2, n, LC_MESSAGES);
}

PW_EXPORT char *ngettext(const char *msgid1, const char *msgid2, unsigned long n)
{
    return dcngettext(NULL, msgid1, msgid2, n, LC_MESSAGES);
}

/* GLib skips gettext in a program that has no translation for the locale. */
PW_EXPORT const gchar *g_dgettext(const gchar *domain, const gchar *msgid)
{
    return translate(PW_REAL(GLIB, g_dgettext)(domain, msgid));
}

/* In this older form a bar may end the context, which only GLib can tell. */
PW_EXPORT const gchar *g_dpgettext(const gchar *domain, const gchar *msgctxtid, gsize msgidoffset)
{
    const char *bar = mode() == LONG && msgidoffset == 0 ? strchr(msgctxtid, '|') : NULL;
    return translate(bar ? bar + 1 : PW_REAL(GLIB, g_dpgettext)(domain, msgctxtid, msgidoffset));
}

PW_EXPORT const gchar *g_dpgettext2(const gchar *domain, const gchar *context, const gchar *msgid)
{
    return translate(PW_REAL(GLIB, g_dpgettext2)(domain, context, msgid));
}

PW_EXPORT const gchar *g_dngettext(const gchar *domain, const gchar *msgid, const gchar *msgid_plural,
                                   gulong n)
{
    return translate(PW_REAL(GLIB, g_dngettext)(domain, msgid, msgid_plural, n));
}
