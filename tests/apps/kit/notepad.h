/* A small faultless program, for a fault to be hidden in. It has the menus File, Edit, Tools and Help, two
 * dialogs, an entry, a check box, a button and a status line. It uses the mnemonics F, E, T, H, N, P and A in
 * its window, U and P in Edit, and W in Tools. */
#pragma once

#include "controls.h"

/* The places where a program can add its own. */
typedef struct {
    GtkWidget *edit;
    GtkWidget *tools;
    GtkWidget *body;
} KitNotepad;

KitNotepad kit_notepad(const char *title);
