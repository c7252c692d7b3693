/* The JSON form of a state, as tables that the writer and the reader share. */
#pragma once

#include "capture/state/state.h"

#define PW_JSON_VERSION 1

/* No coordinate is further from 0, so sums and products of them stay finite. */
#define PW_JSON_MAX_COORDINATE 1e12

typedef enum {
    PW_JSON_TEXT,   /* const char * */
    PW_JSON_NUMBER, /* double */
    PW_JSON_INT,    /* int */
    PW_JSON_XID,    /* guint32 */
    PW_JSON_INDEX,  /* int: a widget, by default none */
    PW_JSON_BOOLEAN,
    PW_JSON_BOX,    /* [x, y, width, height] */
    PW_JSON_FLAGS,  /* PwWidgetFlags, by name */
    PW_JSON_HANDLE, /* guint64, as a string, since many readers have only doubles */
    PW_JSON_COLOR,  /* guint32, as "#rrggbbaa" */
} PwJsonType;

/* A member of a struct. It is left out where it has its default: that of the earlier member at the offset
 * `like` or, if that is 0, empty or zero. */
typedef struct {
    const char *key;
    PwJsonType type;
    gsize offset;
    gsize like;
} PwJsonMember;

/* Each ends with a NULL key. */
extern const PwJsonMember pw_json_state_members[];
extern const PwJsonMember pw_json_event_members[];
extern const PwJsonMember pw_json_widget_members[];
extern const PwJsonMember pw_json_shape_members[];

/* The name of each bit of PwWidgetFlags, then NULL. */
extern const char *const pw_json_flag_names[];
