package panewalk.agent;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * A message of the probe protocol, or a part of one, as it is written. capture/protocol.h has the numbers.
 */
public final class Message {
    public static final int HELLO = 1;
    public static final int IDLE = 2;
    public static final int SNAPSHOT = 3;
    public static final int NOTICE = 4;
    public static final int JOIN_POINT = 5;
    public static final int FUNCTIONS = 6;
    public static final int OFF = 7;
    public static final int BACKTRACE = 8;
    public static final int AWAIT_IDLE = 16;
    public static final int TAKE_SNAPSHOT = 17;
    public static final int ALLOW_TOOLTIPS = 18;
    public static final int TAKE_BACKTRACE = 19;

    /** The runner keeps no more bytes of a text, so no more characters are sent. */
    public static final int MAX_TEXT = 4096;

    static final int VERSION = 1;
    private static final int HEADER_SIZE = 6;

    private ByteBuffer bytes = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    /** A part, for {@link #append}. */
    public Message() {}

    public Message(int type) {
        u32(0).u8(VERSION).u8(type);
    }

    private ByteBuffer room(int size) {
        if (bytes.remaining() < size) {
            bytes = ByteBuffer.allocate(2 * bytes.position() + size).order(bytes.order()).put(bytes.flip());
        }
        return bytes;
    }

    public Message u8(int value) {
        room(1).put((byte)value);
        return this;
    }

    public Message flag(boolean value) {
        return u8(value ? 1 : 0);
    }

    public Message u32(int value) {
        room(4).putInt(value);
        return this;
    }

    public Message u64(long value) {
        room(8).putLong(value);
        return this;
    }

    public Message number(double value) {
        return u64(Double.doubleToRawLongBits(value));
    }

    public Message coordinate(double value) {
        return u32(Float.floatToRawIntBits((float)value));
    }

    public Message point(double x, double y) {
        return coordinate(x).coordinate(y);
    }

    /** Null is the empty string. */
    public Message string(String text) {
        return text == null || text.isEmpty() ? u32(0) : string(text, MAX_TEXT);
    }

    Message string(String text, int limit) {
        byte[] encoded = text.substring(0, Math.min(text.length(), limit)).getBytes(StandardCharsets.UTF_8);
        u32(encoded.length).room(encoded.length).put(encoded);
        return this;
    }

    /** Where the next field goes. */
    public int position() {
        return bytes.position();
    }

    /** Fills in a count that was not known when its place was written. */
    public void patch(int position, int value) {
        bytes.putInt(position, value);
    }

    /** Drops all from {@code position} on, and keeps the room. */
    public Message truncate(int position) {
        bytes.position(position);
        return this;
    }

    public Message append(Message part) {
        room(part.bytes.position()).put(part.bytes.array(), 0, part.bytes.position());
        return this;
    }

    ByteBuffer finish() {
        return bytes.putInt(0, bytes.position() - HEADER_SIZE).duplicate().flip();
    }
}
