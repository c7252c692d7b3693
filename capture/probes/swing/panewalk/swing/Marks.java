package panewalk.swing;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import panewalk.agent.Message;

/** The drawing operations of a snapshot, as they are written. Everything here is in screen coordinates. */
final class Marks {
    /** What all marks start with. The colour is 0xRRGGBBAA. */
    record Head(Node widget, Rectangle2D clip, int flags, int color) {}

    static final int SOLID = 1;
    static final int SHAPED = 1 << 1;
    static final int EVEN_ODD = 1 << 2;
    static final int ELIDED = 1 << 3;
    static final int RTL = 1 << 4;
    static final int TOKEN = 1 << 5;

    private static final int FILL = 1;
    private static final int STROKE = 2;
    private static final int IMAGE = 3;
    private static final int TEXT = 4;
    private static final int MOVE = 0;
    private static final int LINE = 1;
    private static final int CURVE = 2;
    private static final int CLOSE = 3;
    private static final int MAX_MARKS = 100_000;
    private static final int MAX_PATH_STEPS = 8000;

    /** Snapshots are taken one at a time, so each has the room that the last one needed. */
    private static final Message MARKS = new Message();
    private static final Message STEPS = new Message();

    private final Message marks = MARKS.truncate(0);
    private int count;

    // A look fills an area with one image, tile by tile. The tiles so far are held back, to make one mark.
    private Object tile;
    private Head tileHead;
    private Rectangle2D tiled;

    static void writeBox(Message message, Rectangle2D box) {
        message.point(box.getX(), box.getY()).point(box.getWidth(), box.getHeight());
    }

    /** The box around {@code box} as {@code transform} moves it. */
    static Rectangle2D place(Rectangle2D box, AffineTransform transform) {
        if ((transform.getType() & ~AffineTransform.TYPE_TRANSLATION) != 0) {
            return transform.createTransformedShape(box).getBounds2D();
        }
        return new Rectangle2D.Double(box.getX() + transform.getTranslateX(),
                                      box.getY() + transform.getTranslateY(), box.getWidth(),
                                      box.getHeight());
    }

    boolean isFull() {
        return count >= MAX_MARKS;
    }

    Message appendTo(Message message) {
        flushTiles();
        return message.u32(count).append(marks);
    }

    private Message begin(int kind, Head head, int flags) {
        flushTiles();
        count++;
        marks.u8(kind)
            .u8(head.flags() | flags)
            .u32(head.widget() == null ? -1 : head.widget().number)
            .point(0, 0);
        writeBox(marks, head.clip());
        return marks.u32(head.color());
    }

    private void flushTiles() {
        if (tile != null) {
            tile = null;
            writeBox(begin(IMAGE, tileHead, 0), tiled);
        }
    }

    void image(Head head, Object image, Rectangle2D box) {
        if (image == tile && head.equals(tileHead) && extendsTiles(box)) {
            tiled = tiled.createUnion(box);
        } else {
            flushTiles();
            tile = image;
            tileHead = head;
            tiled = box;
        }
    }

    private boolean extendsTiles(Rectangle2D box) {
        return (box.getX() == tiled.getMaxX() && box.getY() == tiled.getY() &&
                box.getHeight() == tiled.getHeight()) ||
            (box.getY() == tiled.getMaxY() && box.getX() == tiled.getX() &&
             box.getWidth() == tiled.getWidth());
    }

    /** A fill if {@code penWidth} is negative. */
    void path(Head head, Shape shape, AffineTransform transform, double penWidth) {
        Message steps = STEPS.truncate(0);
        int length = writePath(steps, shape.getPathIterator(transform));
        if (length > MAX_PATH_STEPS) {
            image(new Head(head.widget(), head.clip(), 0, 0), shape, place(shape.getBounds2D(), transform));
        } else if (penWidth < 0) {
            begin(FILL, head, 0).u32(length).append(steps);
        } else {
            begin(STROKE, head, 0).coordinate(penWidth).u32(length).append(steps);
        }
    }

    private static int writePath(Message steps, PathIterator path) {
        double[] at = new double[6];
        double x = 0;
        double y = 0;
        int length = 0;
        for (; !path.isDone() && length <= MAX_PATH_STEPS; path.next(), length++) {
            int segment = path.currentSegment(at);
            if (segment == PathIterator.SEG_CLOSE) {
                steps.u8(CLOSE);
                continue;
            }
            int end = segment == PathIterator.SEG_CUBICTO ? 4 : segment == PathIterator.SEG_QUADTO ? 2 : 0;
            if (segment == PathIterator.SEG_CUBICTO) {
                steps.u8(CURVE).point(at[0], at[1]).point(at[2], at[3]);
            } else if (segment == PathIterator.SEG_QUADTO) {
                steps.u8(CURVE).point((x + 2 * at[0]) / 3, (y + 2 * at[1]) / 3);
                steps.point((at[2] + 2 * at[0]) / 3, (at[3] + 2 * at[1]) / 3);
            } else {
                steps.u8(segment == PathIterator.SEG_MOVETO ? MOVE : LINE);
            }
            x = at[end];
            y = at[end + 1];
            steps.point(x, y);
        }
        return length;
    }

    /** {@code whole} is what an elided line stands for, or null. */
    void text(Head head, TextLine line, AffineTransform transform, String whole) {
        begin(TEXT, head, (whole != null ? ELIDED : 0) | (line.isRightToLeft() ? RTL : 0));
        writeBox(marks, place(line.box, transform));
        writeBox(marks, place(line.ink(), transform));
        marks.coordinate(transform.getTranslateY())
            .u32(line.missing)
            .string(whole != null ? whole : line.text);
        int shown = line.text.length() - (whole != null ? TextSources.ELLIPSIS.length() : 0);
        int place = marks.position();
        marks.u32(0);
        int written = 0;
        for (TextLine.Cluster cluster : line.clusters) {
            Rectangle2D ink = place(cluster.ink(), transform);
            if (cluster.end() <= shown && ink.getX() <= head.clip().getMaxX() &&
                ink.getMaxX() >= head.clip().getX()) {
                writeBox(marks.string(line.text.substring(cluster.start(), cluster.end())), ink);
                written++;
            }
        }
        marks.patch(place, written);
    }
}
