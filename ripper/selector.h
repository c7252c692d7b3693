/* Selectors name a widget: [ROLE] ["NAME" | /REGEX/ | id "ID"] [nth N] [in SELECTOR] */
#pragma once

#include "capture/state/state.h"

typedef struct PwSelector PwSelector;

/* In place of a role: the selector names none. */
#define PW_ROLE_ANY PW_ROLE_COUNT

/* `name`, `id` and `within` may be NULL, and `nth` 0. With a name, `id` is ignored. With PW_ROLE_ANY, one of
 * the two is needed. */
PwSelector *pw_selector_new(PwRole role, const char *name, const char *id, guint nth, PwSelector *within);

/* A bad selector is a PW_ERROR_INPUT. */
PwSelector *pw_selector_parse(const char *text, GError **error);

/* Selectors are immutable and reference-counted. */
PwSelector *pw_selector_ref(PwSelector *selector);
void pw_selector_unref(PwSelector *selector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PwSelector, pw_selector_unref)

/* The form that pw_selector_parse() reads back, on one line. */
char *pw_selector_format(const PwSelector *selector);

/* The same for selectors that have the same form, on every machine. */
guint64 pw_selector_digest(const PwSelector *selector);

/* Whether it could match a widget of that role. */
gboolean pw_selector_admits(const PwSelector *selector, PwRole role);

/* The indexes (int) of the widgets that match, in document order. */
GArray *pw_selector_match(const PwSelector *selector, const PwState *state);

/* The one widget that matches. Of several, those count that have a size, then those in an open popup, then in
 * the modal window, then those matched by their caption, then controls. If that leaves no single one:
 * PW_NO_WIDGET and, in `why` unless that is NULL, a line that lists the matches or names the nearest widgets.
 * The line costs far more than the search, so ask for it only once a step has failed. */
int pw_selector_resolve(const PwSelector *selector, const PwState *state, char **why);

/* A selector that matches `widget` alone: as readable as can be, and as likely as can be to hold in a later
 * launch, after other steps. */
PwSelector *pw_selector_for_widget(const PwState *state, int widget);

/* What a person would call `widget`: its name, or else its label, its tooltip or, for a control whose text is
 * not its content, its drawn text. "" if it has none. The state owns the string. */
const char *pw_widget_caption(const PwState *state, int widget);
