/* The editor that hosts the seeded faults. Each part adds its own menu items and widgets to the frame. */
#pragma once

#include "faults.h"
#include "kit/controls.h"

typedef struct {
    GtkWidget *file, *edit, *view, *format, *list, *tools, *help; /* menus */
    GtkWidget *toolbar, *notebook, *status;
} Frame;

typedef struct {
    char name[256];
    int edits;
    gboolean saved;
} Document;

/* NULL from File > Close until File > New. */
extern Document *document;

extern Frame frame;
extern GtkTextBuffer *text_buffer;

void add_document_part(void);
void add_text_part(void);
void add_items_part(void);
void add_sketch_part(void);
void add_tools_part(void);

void add_tool_button(const char *label, KitAction action);

/* Adds a default button to the dialog that `box` is in. It calls `action`, and then the dialog closes. */
void add_ok_button(GtkWidget *box, const char *label, KitAction action);

/* Counts a change to the document, and shows `what` on the status line. */
void note_edit(const char *what);

/* The content of the Text page. The caller frees it. */
char *get_text(void);

/* Drops what the Find dialog remembers of the previous document. */
void forget_search(void);

/* The Author field of the Details page, which keeps the text. */
const char *get_author(void);

gboolean in_expert_mode(void);
