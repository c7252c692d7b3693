#include "runner/desktop/packet.h"

#include "base/error.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

gboolean pw_packet_pair(int *ours, int *theirs, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return pw_error_set(error, PW_ERROR_UNTESTED, "cannot make a socket: %s", g_strerror(errno));
    }
    *ours = ends[0];
    *theirs = ends[1];
    return TRUE;
}

gboolean pw_packet_send(int socket, GVariant *value)
{
    /* Boxed, so that no packet is empty, which would read as the end. */
    g_autoptr(GVariant) box = g_variant_ref_sink(g_variant_new_variant(value));
    return send(socket, g_variant_get_data(box), g_variant_get_size(box), MSG_NOSIGNAL) > 0;
}

GVariant *pw_packet_receive(int socket, const char *type, int flags, PwDeadline deadline)
{
    if (pw_deadline_poll(deadline, socket, POLLIN) != PW_WAIT_READY) {
        return NULL;
    }
    ssize_t size = recv(socket, NULL, 0, MSG_PEEK | MSG_TRUNC | MSG_DONTWAIT);
    if (size <= 0) {
        return NULL;
    }
    g_autofree char *data = g_malloc(size);
    if (recv(socket, data, size, flags | MSG_DONTWAIT) != size) {
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&data), size);
    g_autoptr(GVariant) box =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARIANT, bytes, FALSE));
    g_autoptr(GVariant) value = g_variant_get_variant(box);
    return g_variant_is_of_type(value, G_VARIANT_TYPE(type)) ? g_steal_pointer(&value) : NULL;
}
