/* Stands for a GTK whose render nodes the probe cannot follow: they are made behind the shim's back. */
#include <dlfcn.h>
#include <gtk/gtk.h>

GTypeInstance *g_type_create_instance(GType type)
{
    static __typeof__(g_type_create_instance) *real;
    if (!real) {
        real = dlsym(dlopen("libgobject-2.0.so.0", RTLD_LAZY), "g_type_create_instance");
    }
    return real(type);
}

int main(void)
{
    gtk_init();
    gtk_window_present(g_object_new(GTK_TYPE_WINDOW, "child", gtk_label_new("Still here"), NULL));
    for (;;) {
        g_main_context_iteration(NULL, TRUE);
    }
}
