/* Copying and removing folders with everything in them. */
#pragma once

#include <glib.h>

/* Copies the files, folders and symbolic links in `from` into the folder `to`, writable by their owner. */
gboolean pw_tree_copy(const char *from, const char *to, GError **error);

/* Removes `path`, even where a program has taken permissions away. It follows no symbolic link. */
void pw_tree_remove(const char *path);

/* Whether the absolute `path` is `folder` or lies below it, going by the names alone. */
gboolean pw_tree_holds(const char *folder, const char *path);
