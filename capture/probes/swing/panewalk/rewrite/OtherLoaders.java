package panewalk.rewrite;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import panewalk.agent.Weaver;

/**
 * Reads the class files of loaders that have no path to list, as those of `java Main.java` and of a jar of
 * jars. It follows the references from the classes that they have loaded so far.
 */
final class OtherLoaders {
    private record Entry(ClassLoader loader, String name) {}

    private static final int CLASS_TAG = 7;

    private final Set<Entry> seen = new HashSet<>();
    private final Deque<Entry> queue = new ArrayDeque<>();

    OtherLoaders(Class<?>[] loaded) {
        for (Class<?> type : loaded) {
            ClassLoader loader = type.getClassLoader();
            if (Weaver.isProgram(loader) && loader != ClassLoader.getSystemClassLoader()) {
                add(loader, type.getName().replace('.', '/'));
            }
        }
    }

    private void add(ClassLoader loader, String name) {
        Entry entry = new Entry(loader, name);
        if (!name.startsWith("[") && seen.add(entry)) {
            queue.add(entry);
        }
    }

    /** Gives {@code wantsMore} one class after another, until it says no. */
    void read(Predicate<byte[]> wantsMore) {
        for (boolean more = true; more && !queue.isEmpty();) {
            Entry entry = queue.remove();
            String file = entry.name() + ".class";
            if (ClassLoader.getSystemResource(file) != null) {
                continue;
            }
            try (InputStream source = entry.loader().getResourceAsStream(file)) {
                if (source != null) {
                    byte[] code = source.readAllBytes();
                    more = wantsMore.test(code);
                    addReferences(entry.loader(), AsmRewriter.read(code));
                }
            } catch (IOException | RuntimeException unreadable) {
                // Another class may still lead to the method.
            }
        }
    }

    private void addReferences(ClassLoader loader, ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int i = 1; i < reader.getItemCount(); i++) {
            // The slot after a long or a double has no item.
            int item = reader.getItem(i);
            if (item > 0 && reader.readByte(item - 1) == CLASS_TAG) {
                add(loader, reader.readUTF8(item, buffer));
            }
        }
    }
}
