package panewalk.swing;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.awt.font.GlyphVector;
import java.awt.font.LineMetrics;
import java.awt.font.TextLayout;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import panewalk.agent.Message;

/** A drawn text with the ink of each character. Positions are from the start of its baseline. */
final class TextLine {
    record Cluster(int start, int end, Rectangle2D ink) {}

    private record Glyph(double advance, Rectangle2D ink, boolean missing) {}

    /**
     * The measures of a font, by character and by glyph code. Asking the font for them takes an outline
     * each.
     */
    private record Face(LineMetrics line, Map<Integer, Glyph> characters, Map<Integer, Rectangle2D> inks) {}

    private static final int MAX_FACES = 64;
    private static final int MAX_GLYPHS = 4096;
    private static final Map<List<Object>, Face> FACES = new HashMap<>();

    final String text;
    final List<Cluster> clusters = new ArrayList<>();
    Rectangle2D box;
    int missing;

    private TextLine(String text) {
        this.text = text;
    }

    private static Face faceOf(Font font, FontRenderContext context) {
        if (FACES.size() > MAX_FACES) {
            FACES.clear();
        }
        Face face = FACES.computeIfAbsent(
            List.of(font, context),
            key -> new Face(font.getLineMetrics("", context), new HashMap<>(), new HashMap<>()));
        if (face.characters().size() + face.inks().size() > MAX_GLYPHS) {
            face.characters().clear();
            face.inks().clear();
        }
        return face;
    }

    private static boolean isMissing(Font font, int character) {
        int type = Character.getType(character);
        return type != Character.CONTROL && type != Character.FORMAT && !font.canDisplay(character);
    }

    private static Rectangle2D moved(Rectangle2D box, double dx, double dy) {
        return new Rectangle2D.Double(box.getX() + dx, box.getY() + dy, box.getWidth(), box.getHeight());
    }

    /** As Graphics.drawString() lays it out. */
    static TextLine of(String whole, Font font, FontRenderContext context) {
        String text = whole.substring(0, Math.min(whole.length(), Message.MAX_TEXT));
        if (font.hasLayoutAttributes() || font.isTransformed() ||
            Font.textRequiresLayout(text.toCharArray(), 0, text.length())) {
            return of(text, new TextLayout(text, font, context), font);
        }
        TextLine line = new TextLine(text);
        Face face = faceOf(font, context);
        double x = 0;
        for (int start = 0, end = 0; start < text.length(); start = end) {
            end = text.offsetByCodePoints(start, 1);
            Glyph glyph = face.characters().computeIfAbsent(text.codePointAt(start), character -> {
                GlyphVector one = font.createGlyphVector(context, Character.toChars(character));
                return new Glyph(one.getGlyphPosition(one.getNumGlyphs()).getX(), one.getVisualBounds(),
                                 isMissing(font, character));
            });
            line.clusters.add(new Cluster(start, end, moved(glyph.ink(), x, 0)));
            line.missing += glyph.missing() ? 1 : 0;
            x += glyph.advance();
        }
        line.box = new Rectangle2D.Double(0, -face.line().getAscent(), x,
                                          face.line().getAscent() + face.line().getDescent());
        return line;
    }

    /** {@code font} is null if the text has several. */
    static TextLine of(String text, TextLayout layout, Font font) {
        TextLine line = new TextLine(text);
        for (int start = 0, end = 0; start < Math.min(text.length(), Message.MAX_TEXT); start = end) {
            end = text.offsetByCodePoints(start, 1);
            line.clusters.add(new Cluster(start, end, layout.getBlackBoxBounds(start, end).getBounds2D()));
            line.missing += font != null && isMissing(font, text.codePointAt(start)) ? 1 : 0;
        }
        line.box = new Rectangle2D.Double(0, -layout.getAscent(), layout.getAdvance(),
                                          layout.getAscent() + layout.getDescent());
        return line;
    }

    static TextLine of(String text, GlyphVector glyphs) {
        TextLine line = new TextLine(text);
        Face face = faceOf(glyphs.getFont(), glyphs.getFontRenderContext());
        TreeMap<Integer, Rectangle2D> inks = new TreeMap<>();
        for (int i = 0; i < Math.min(glyphs.getNumGlyphs(), Message.MAX_TEXT); i++) {
            int index = i;
            Point2D pen = glyphs.getGlyphPosition(i);
            Rectangle2D ink = face.inks().computeIfAbsent(
                glyphs.getGlyphCode(i),
                code -> moved(glyphs.getGlyphOutline(index).getBounds2D(), -pen.getX(), -pen.getY()));
            int start = Math.max(Math.min(glyphs.getGlyphCharIndex(i), text.length() - 1), 0);
            inks.merge(start,
                       ink.isEmpty() ? new Rectangle2D.Double(pen.getX(), 0, 0, 0)
                                     : moved(ink, pen.getX(), pen.getY()),
                       TextLine::union);
        }
        inks.forEach((start, ink) -> {
            Integer next = inks.higherKey(start);
            line.clusters.add(new Cluster(start, next == null ? text.length() : next, ink));
        });
        line.missing =
            (int)text.codePoints().filter(character -> isMissing(glyphs.getFont(), character)).count();
        double left = glyphs.getGlyphPosition(0).getX();
        line.box = new Rectangle2D.Double(left, -face.line().getAscent(),
                                          glyphs.getGlyphPosition(glyphs.getNumGlyphs()).getX() - left,
                                          face.line().getAscent() + face.line().getDescent());
        return line;
    }

    private static Rectangle2D union(Rectangle2D a, Rectangle2D b) {
        return a.isEmpty() ? b : b.isEmpty() ? a : a.createUnion(b);
    }

    Rectangle2D ink() {
        Rectangle2D ink = new Rectangle2D.Double();
        for (Cluster cluster : clusters) {
            if (!cluster.ink().isEmpty()) {
                Rectangle2D.union(ink.isEmpty() ? cluster.ink() : ink, cluster.ink(), ink);
            }
        }
        return ink;
    }

    /** By its first letter that has a direction. */
    boolean isRightToLeft() {
        for (int i = 0; i < text.length(); i++) {
            byte direction = Character.getDirectionality(text.codePointAt(i));
            if (direction == Character.DIRECTIONALITY_LEFT_TO_RIGHT) {
                return false;
            }
            if (direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT ||
                direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC) {
                return true;
            }
        }
        return false;
    }
}
