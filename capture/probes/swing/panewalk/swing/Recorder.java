package panewalk.swing;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Component;
import java.awt.GradientPaint;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsConfiguration;
import java.awt.MultipleGradientPaint;
import java.awt.Paint;
import java.awt.Shape;
import java.awt.Transparency;
import java.awt.Window;
import java.awt.font.GlyphVector;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.text.AttributedCharacterIterator;
import java.text.CharacterIterator;
import java.util.Objects;

/** A Graphics2D that records and draws nothing. Its device is the screen. */
public final class Recorder extends ReducedGraphics {
    private static final BufferedImage NOWHERE = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    /** A look draws a selected tab somewhat larger than its box. */
    private static final int OVERHANG = 8;

    private final Tree tree;
    private final Marks marks;
    private final Window window;
    private final Rectangle2D windowBox;
    private Node owner;

    Recorder(Tree tree, Marks marks, Window window) {
        super(NOWHERE.createGraphics());
        this.tree = tree;
        this.marks = marks;
        this.window = window;
        windowBox = tree.boxOf(window);
    }

    private Recorder(Recorder other) {
        super((Graphics2D)other.state.create());
        tree = other.tree;
        marks = other.marks;
        window = other.window;
        windowBox = other.windowBox;
        owner = other.owner;
    }

    @Override
    public Graphics create() {
        return new Recorder(this);
    }

    /**
     * With the inherited one, the JVM would keep each of the thousands that a snapshot makes for its
     * finalizer.
     */
    @Override
    @SuppressWarnings({"deprecation", "removal"})
    public void finalize() {}

    /** A look keeps its cached images by this. */
    @Override
    public GraphicsConfiguration getDeviceConfiguration() {
        return window.getGraphicsConfiguration();
    }

    /** What is drawn from now on belongs to {@code component}. */
    void own(Component component) {
        own(tree.nodeOf(component));
    }

    void own(Node node) {
        owner = node;
    }

    /**
     * A component that cannot paint here, as one that casts to the JDK's own class, loses only its own
     * marks.
     */
    public void paint(Component component) {
        own(component);
        Snapshot.attempt(() -> component.paint(this));
    }

    /** Null if nothing of {@code box}, which is on the screen, can be seen. */
    private Marks.Head head(Rectangle2D box, int flags, int color) {
        Shape shape = getClip();
        Rectangle2D clip = shape == null ? windowBox : Marks.place(shape.getBounds2D(), getTransform());
        if (marks.isFull() || clip.isEmpty() ||
            !clip.intersects(box.getX() - 1, box.getY() - 1, box.getWidth() + 2, box.getHeight() + 2)) {
            return null;
        }
        boolean shaped =
            shape != null && !(shape instanceof Rectangle2D) && !shape.contains(shape.getBounds2D());
        return new Marks.Head(drawerOf(box.createIntersection(clip)), clip,
                              shaped ? flags & ~Marks.SOLID | Marks.SHAPED : flags, color);
    }

    private Node drawerOf(Rectangle2D box) {
        if (owner != null) {
            for (Node child : owner.unclipped) {
                if (child.box.contains(box.getCenterX(), box.getCenterY()) &&
                    box.getWidth() <= child.box.width + OVERHANG &&
                    box.getHeight() <= child.box.height + OVERHANG) {
                    return child;
                }
            }
        }
        return owner;
    }

    private double opacity() {
        return getComposite() instanceof AlphaComposite blend ? blend.getAlpha() : 1;
    }

    /** Other rules and modes mix with what is under them. */
    private int solidity() {
        return getComposite() instanceof AlphaComposite blend &&
                (blend.getRule() == AlphaComposite.SRC_OVER || blend.getRule() == AlphaComposite.SRC)
            ? Marks.SOLID
            : 0;
    }

    /** The colours of the paint; null for a pattern. */
    private Color[] stops() {
        Paint paint = getPaint();
        if (paint instanceof GradientPaint gradient) {
            return new Color[] {gradient.getColor1(), gradient.getColor2()};
        }
        if (paint instanceof MultipleGradientPaint gradient) {
            return gradient.getColors();
        }
        return paint instanceof Color color ? new Color[] {color} : null;
    }

    /** As 0xRRGGBBAA. A gradient counts as the mean of its stops. */
    private int color() {
        Color[] stops = Objects.requireNonNullElse(stops(), new Color[] {getColor()});
        int mean = 0;
        for (int shift : new int[] {16, 8, 0, 24}) {
            int sum = 0;
            for (Color stop : stops) {
                sum += stop.getRGB() >>> shift & 0xFF;
            }
            mean = mean << 8 | (int)Math.round((shift == 24 ? opacity() : 1) * sum / stops.length);
        }
        return mean;
    }

    @Override
    public void fill(Shape shape) {
        if (stops() == null) {
            drawPicture(shape, shape.getBounds2D());
            return;
        }
        AffineTransform transform = getTransform();
        boolean evenOdd = shape instanceof Path2D path && path.getWindingRule() == Path2D.WIND_EVEN_ODD;
        Marks.Head head = head(Marks.place(shape.getBounds2D(), transform),
                               solidity() | (evenOdd ? Marks.EVEN_ODD : 0), color());
        if (head != null) {
            marks.path(head, shape, transform, -1);
        }
    }

    @Override
    public void draw(Shape shape) {
        AffineTransform transform = getTransform();
        double width = getStroke() instanceof BasicStroke pen ? pen.getLineWidth() : 1;
        width *= Math.sqrt(Math.abs(transform.getDeterminant()));
        // Java's pen hangs below and to the right of the point, so its middle is that of the pixel.
        if (Math.round(width) % 2 == 1 || width < 1) {
            transform.preConcatenate(AffineTransform.getTranslateInstance(0.5, 0.5));
        }
        Marks.Head head = head(Marks.place(shape.getBounds2D(), transform), 0, color());
        if (head != null) {
            marks.path(head, shape, transform, width);
        }
    }

    @Override
    void drawPicture(Object image, Rectangle2D box) {
        boolean opaque =
            image instanceof Transparency pixels && pixels.getTransparency() == Transparency.OPAQUE;
        Rectangle2D placed = Marks.place(box, getTransform());
        Marks.Head head = box.isEmpty() ? null : head(placed, opaque && opacity() == 1 ? solidity() : 0, 0);
        if (head != null && opacity() > 0) {
            marks.image(head, image, placed);
        }
    }

    private void drawText(TextLine line, float x, float y, int flags) {
        AffineTransform transform = getTransform();
        transform.translate(x, y);
        String whole = TextSources.wholeOf(line.text);
        Marks.Head head = head(Marks.place(line.box, transform), flags, color());
        if (head != null) {
            marks.text(head, line, transform, whole);
        }
    }

    @Override
    public void drawString(String text, float x, float y) {
        if (!text.isEmpty()) {
            drawText(TextLine.of(text, getFont(), getFontRenderContext()), x, y, 0);
        }
    }

    @Override
    public void drawString(AttributedCharacterIterator styled, float x, float y) {
        StringBuilder text = new StringBuilder();
        for (char next = styled.first(); next != CharacterIterator.DONE; next = styled.next()) {
            text.append(next);
        }
        if (text.length() > 0) {
            drawText(TextLine.of(text.toString(), new TextLayout(styled, getFontRenderContext()), null), x, y,
                     0);
        }
    }

    @Override
    public void drawGlyphVector(GlyphVector glyphs, float x, float y) {
        String text = TextSources.textOf(glyphs);
        if (text == null) {
            drawPicture(glyphs,
                        Marks.place(glyphs.getVisualBounds(), AffineTransform.getTranslateInstance(x, y)));
        } else if (!text.isEmpty()) {
            drawText(TextLine.of(text, glyphs), x, y, Marks.TOKEN);
        }
    }
}
