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

#define PW_PACKET_MAX_FDS 200

/* An array of descriptors (int) that closes them. */
GArray *pw_packet_fds_new(void);

/* The same two with descriptors, where `fds` is not NULL. Those received replace what it held. */
gboolean pw_packet_send_fds(int socket, GVariant *value, const GArray *fds);
GVariant *pw_packet_receive_fds(int socket, const char *type, int flags, GArray *fds, PwDeadline deadline);
