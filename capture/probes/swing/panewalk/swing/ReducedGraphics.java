package panewalk.swing;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Paint;
import java.awt.Polygon;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ImageObserver;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;
import java.text.AttributedCharacterIterator;

/** Reduces the many ways to draw to a few: a shape, a text and an image. */
abstract class ReducedGraphics extends StateGraphics {
    ReducedGraphics(Graphics2D state) {
        super(state);
    }

    /** {@code image} covers {@code box}, in the user's coordinates. */
    abstract void drawPicture(Object image, Rectangle2D box);

    @Override
    public void drawLine(int x1, int y1, int x2, int y2) {
        // Both end pixels are drawn, so a level or upright line reaches their outer edges.
        double dx = y1 == y2 ? Integer.signum(x2 - x1) / 2.0 : 0;
        double dy = x1 == x2 ? Integer.signum(y2 - y1) / 2.0 : 0;
        // A point's box starts at the point.
        draw(x1 == x2 && y1 == y2 ? new Line2D.Double(x1 - 0.5, y1 - 0.5, x1 - 0.5, y1 - 0.5)
                                  : new Line2D.Double(x1 - dx, y1 - dy, x2 + dx, y2 + dy));
    }

    @Override
    public void drawRect(int x, int y, int width, int height) {
        if (width == 0 || height == 0) {
            drawLine(x, y, x + width, y + height);
        } else {
            draw(new Rectangle(x, y, width, height));
        }
    }

    @Override
    public void fillRect(int x, int y, int width, int height) {
        fill(new Rectangle(x, y, width, height));
    }

    @Override
    public void clearRect(int x, int y, int width, int height) {
        Paint paint = getPaint();
        setColor(getBackground());
        fillRect(x, y, width, height);
        setPaint(paint);
    }

    @Override
    public void drawRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {
        draw(new RoundRectangle2D.Double(x, y, width, height, arcWidth, arcHeight));
    }

    @Override
    public void fillRoundRect(int x, int y, int width, int height, int arcWidth, int arcHeight) {
        fill(new RoundRectangle2D.Double(x, y, width, height, arcWidth, arcHeight));
    }

    @Override
    public void drawOval(int x, int y, int width, int height) {
        draw(new Ellipse2D.Double(x, y, width, height));
    }

    @Override
    public void fillOval(int x, int y, int width, int height) {
        fill(new Ellipse2D.Double(x, y, width, height));
    }

    @Override
    public void drawArc(int x, int y, int width, int height, int start, int extent) {
        draw(new Arc2D.Double(x, y, width, height, start, extent, Arc2D.OPEN));
    }

    @Override
    public void fillArc(int x, int y, int width, int height, int start, int extent) {
        fill(new Arc2D.Double(x, y, width, height, start, extent, Arc2D.PIE));
    }

    @Override
    public void drawPolyline(int[] xs, int[] ys, int count) {
        if (count > 1) {
            Path2D path = new Path2D.Float();
            path.moveTo(xs[0], ys[0]);
            for (int i = 1; i < count; i++) {
                path.lineTo(xs[i], ys[i]);
            }
            draw(path);
        }
    }

    @Override
    public void drawPolygon(int[] xs, int[] ys, int count) {
        draw(new Polygon(xs, ys, count));
    }

    @Override
    public void fillPolygon(int[] xs, int[] ys, int count) {
        fill(new Polygon(xs, ys, count));
    }

    @Override
    public void drawString(String text, int x, int y) {
        drawString(text, (float)x, (float)y);
    }

    @Override
    public void drawString(AttributedCharacterIterator text, int x, int y) {
        drawString(text, (float)x, (float)y);
    }

    @Override
    public void copyArea(int x, int y, int width, int height, int dx, int dy) {
        drawPicture(this, new Rectangle(x + dx, y + dy, width, height));
    }

    @Override
    public boolean drawImage(Image image, int x, int y, ImageObserver observer) {
        return image == null || drawImage(image, x, y, image.getWidth(null), image.getHeight(null), observer);
    }

    @Override
    public boolean drawImage(Image image, int x, int y, Color ground, ImageObserver observer) {
        return drawImage(image, x, y, observer);
    }

    @Override
    public boolean drawImage(Image image, int x, int y, int width, int height, ImageObserver observer) {
        return drawImage(image, x, y, x + width, y + height, 0, 0, 0, 0, observer);
    }

    @Override
    public boolean drawImage(Image image, int x, int y, int width, int height, Color ground,
                             ImageObserver observer) {
        return drawImage(image, x, y, width, height, observer);
    }

    @Override
    public boolean drawImage(Image image, int x1, int y1, int x2, int y2, int fromX1, int fromY1, int fromX2,
                             int fromY2, ImageObserver observer) {
        if (image != null && image.getWidth(null) > 0) {
            drawPicture(image, new Rectangle(Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1),
                                             Math.abs(y2 - y1)));
        }
        return true;
    }

    @Override
    public boolean drawImage(Image image, int x1, int y1, int x2, int y2, int fromX1, int fromY1, int fromX2,
                             int fromY2, Color ground, ImageObserver observer) {
        return drawImage(image, x1, y1, x2, y2, fromX1, fromY1, fromX2, fromY2, observer);
    }

    @Override
    public boolean drawImage(Image image, AffineTransform transform, ImageObserver observer) {
        if (image != null) {
            drawPicture(image, new Rectangle(image.getWidth(null), image.getHeight(null)), transform);
        }
        return true;
    }

    @Override
    public void drawImage(BufferedImage image, BufferedImageOp filter, int x, int y) {
        drawImage(image, x, y, null);
    }

    @Override
    public void drawRenderedImage(RenderedImage image, AffineTransform transform) {
        if (image != null) {
            drawPicture(image,
                        new Rectangle(image.getMinX(), image.getMinY(), image.getWidth(), image.getHeight()),
                        transform);
        }
    }

    @Override
    public void drawRenderableImage(RenderableImage image, AffineTransform transform) {
        if (image != null) {
            drawPicture(
                image,
                new Rectangle2D.Float(image.getMinX(), image.getMinY(), image.getWidth(), image.getHeight()),
                transform);
        }
    }

    private void drawPicture(Object image, Rectangle2D box, AffineTransform transform) {
        drawPicture(image, transform == null ? box : Marks.place(box, transform));
    }
}
