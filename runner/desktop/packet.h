/* GVariants as packets between the runner and its helpers. */
#pragma once

#include "base/deadline.h"

/* Makes a connected pair of packet sockets, closed on exec. */
gboolean pw_packet_pair(int *ours, int *theirs, GError **error);

/* Sends `value`, and consumes it if it is floating. FALSE if the other end is gone. */
gboolean pw_packet_send(int socket, GVariant *value);

/* The next packet, as a value of `type`; NULL if none comes by the deadline or the other end is gone.
 * `flags` are those of recv(). */
GVariant *pw_packet_receive(int socket, const char *type, int flags, PwDeadline deadline);
