/* The Sketch page: a drawing area with tools and a zoom. */
#include "editor.h"

#define MOST_MARKS 32
#define GRID_AT_FULL_SIZE 40
#define CACHED_GRID_WIDTH 640

static GtkWidget *canvas, *pen, *size_spin, *zoom_slider;
static GdkRectangle marks[MOST_MARKS];
static int mark_count;
static int grid_step = GRID_AT_FULL_SIZE;

static void draw_grid(cairo_t *cr, int width, int height)
{
    if (width > CACHED_GRID_WIDTH && armed("resize")) {
        /* The cache fits the window's first size, and does not grow with it. */
        KIT_CRASH();
    }
    cairo_set_source_rgb(cr, 0.85, 0.85, 0.9);
    for (int x = 0; x < width; x += grid_step) {
        cairo_rectangle(cr, x, 0, 1, height);
    }
    cairo_fill(cr);
}

static gboolean on_draw(GtkWidget *widget, cairo_t *cr)
{
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    draw_grid(cr, gtk_widget_get_allocated_width(widget), gtk_widget_get_allocated_height(widget));
    cairo_set_source_rgb(cr, 0.1, 0.2, 0.6);
    for (int i = 0; i < mark_count; i++) {
        gdk_cairo_rectangle(cr, &marks[i]);
        cairo_fill(cr);
    }
    return TRUE;
}

static void erase_last_mark(void)
{
    if (mark_count > 0) {
        mark_count--;
    } else if (armed("canvas")) {
        /* The last mark of an empty sketch. */
        KIT_CRASH();
    }
}

static gboolean on_press(GtkWidget *widget, GdkEventButton *event)
{
    if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY) {
        return FALSE;
    }
    int size = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(size_spin));
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(pen))) {
        erase_last_mark();
    } else if (mark_count < MOST_MARKS) {
        marks[mark_count++] = (GdkRectangle){(int)event->x, (int)event->y, size, size};
    }
    gtk_widget_queue_draw(widget);
    note_edit("Sketch changed");
    return TRUE;
}

static void on_zoom(GtkRange *slider)
{
    int percent = (int)gtk_range_get_value(slider);
    if (percent == 400 && armed("slider_extreme")) {
        /* One past the end of a table with an entry for each zoom level. */
        KIT_CRASH();
    }
    grid_step = GRID_AT_FULL_SIZE * percent / 100;
    gtk_widget_queue_draw(canvas);
}

static void on_actual_size(void)
{
    gtk_range_set_value(GTK_RANGE(zoom_slider), 100);
}

static void on_wipe(void)
{
    mark_count = 0;
    gtk_widget_queue_draw(canvas);
    note_edit("Sketch wiped");
}

void add_sketch_part(void)
{
    GtkWidget *page = kit_tab(frame.notebook, "S_ketch");
    pen = kit_radios(page, "_Pen|Er_aser");
    kit_button(gtk_widget_get_parent(pen), "_Wipe", on_wipe);
    size_spin = kit_spin(page, "_Mark size", 1, 20, 6);
    zoom_slider = kit_slider(page, "_Zoom", 25, 400, 100);
    g_signal_connect(zoom_slider, "value-changed", G_CALLBACK(on_zoom), NULL);

    canvas = kit_name(gtk_drawing_area_new(), "Paper");
    gtk_widget_set_size_request(canvas, 200, 120);
    gtk_widget_add_events(canvas, GDK_BUTTON_PRESS_MASK);
    g_signal_connect(canvas, "draw", G_CALLBACK(on_draw), NULL);
    g_signal_connect(canvas, "button-press-event", G_CALLBACK(on_press), NULL);
    gtk_box_pack_start(GTK_BOX(page), canvas, TRUE, TRUE, 0);

    kit_item(frame.view, "_Actual Size", on_actual_size);
}
