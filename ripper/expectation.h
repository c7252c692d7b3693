/* Judging an `expect` step against a state. */
#pragma once

#include "ripper/step.h"

/* NULL if `state` meets the step's expectation; otherwise a message that says what is there instead. `value`
 * stands in for the step's text. `widget` gets the widget concerned, or PW_NO_WIDGET. */
char *pw_expectation_judge(const PwStep *step, const char *value, const PwState *state, int *widget);

/* A widget for a message, as in: button "Save" */
char *pw_widget_mention(const PwState *state, int widget);

/* Reads a number as a range shows it or a user writes it, with a decimal point or comma. */
gboolean pw_value_parse_number(const char *text, double *number);
