package panewalk.agent;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;

/** A connection to the runner. */
public final class Link {
    public record Request(int type, int serial, int argument) {}

    private static final int REQUEST_SIZE = 14;
    /** The JDK keeps a native buffer as large as the largest write. */
    private static final int MAX_WRITE = 1 << 16;

    private final SocketChannel channel;

    /** Connects, and sends {@code messages}. */
    public Link(Message... messages) throws IOException {
        // A channel closes when a thread that has been interrupted uses it, and this may be the program's
        // thread.
        boolean interrupted = Thread.interrupted();
        try {
            channel = SocketChannel.open(UnixDomainSocketAddress.of(System.getenv("PANEWALK_PROBE_SOCKET")));
            for (Message message : messages) {
                send(message);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Sends {@code message} on a connection of its own, from any thread, before the program goes on. */
    static void post(Message message) {
        Agent.privileged(() -> {
            try {
                new Link(message).channel.close();
            } catch (IOException runnerIsGone) {
                // Nobody is left to tell.
            }
        });
    }

    public synchronized void send(Message message) {
        ByteBuffer bytes = message.finish();
        int end = bytes.limit();
        try {
            while (bytes.position() < end) {
                channel.write(bytes.limit(Math.min(end, bytes.position() + MAX_WRITE)));
            }
        } catch (IOException runnerIsGone) {
            // The next call of receive() finds that out too.
        }
    }

    /** Waits for the next request; null once the runner has hung up. */
    public Request receive() {
        ByteBuffer bytes = ByteBuffer.allocate(REQUEST_SIZE).order(ByteOrder.LITTLE_ENDIAN);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes) < 0) {
                    return null;
                }
            }
        } catch (IOException runnerIsGone) {
            return null;
        }
        return bytes.get(4) == Message.VERSION ? new Request(bytes.get(5), bytes.getInt(6), bytes.getInt(10))
                                               : null;
    }
}
