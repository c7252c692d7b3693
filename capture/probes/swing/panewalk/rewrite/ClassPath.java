package panewalk.rewrite;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * Reads the class files that the JVM could load, without loading them. What cannot be read is passed over.
 */
final class ClassPath {
    private static final String SUFFIX = ".class";

    private final Predicate<String> wanted;
    private final Consumer<byte[]> reader;
    private final Set<Path> seen = new HashSet<>();

    /** {@code reader} gets each class whose name, with slashes, is {@code wanted}. */
    ClassPath(Predicate<String> wanted, Consumer<byte[]> reader) {
        this.wanted = wanted;
        this.reader = reader;
    }

    void readProgram() {
        String path = System.getProperty("java.class.path", "");
        // An empty path is the working directory, unless the program is a module.
        if (!path.isEmpty() || System.getProperty("jdk.module.main") == null) {
            for (String entry : path.split(File.pathSeparator, -1)) {
                readEntry(Path.of(entry));
            }
        }
        readModules(false);
    }

    void readJdk() {
        readModules(true);
    }

    private boolean isWanted(String file) {
        return file.endsWith(SUFFIX) && wanted.test(file.substring(0, file.length() - SUFFIX.length()));
    }

    private void readEntry(Path entry) {
        try {
            Path real = entry.toRealPath();
            if (!seen.add(real)) {
                return;
            }
            if (Files.isDirectory(real)) {
                readFolder(real);
            } else {
                readJar(real);
            }
        } catch (IOException | UncheckedIOException | IllegalArgumentException unreadable) {
            // The JVM passes over it too.
        }
    }

    private void readFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : (Iterable<Path>)files::iterator) {
                if (isWanted(folder.relativize(file).toString())) {
                    reader.accept(Files.readAllBytes(file));
                }
            }
        }
    }

    private void readJar(Path file) throws IOException {
        try (JarFile jar = new JarFile(file.toFile(), false)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (isWanted(entry.getName())) {
                    read(jar.getInputStream(entry));
                }
            }
            Manifest manifest = jar.getManifest();
            String others =
                manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            for (String other : others == null ? new String[0] : others.strip().split("\\s+")) {
                URI address = file.toUri().resolve(other);
                if ("file".equals(address.getScheme())) {
                    readEntry(Path.of(address));
                }
            }
        }
    }

    private void readModules(boolean ofJdk) {
        for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
            if ((module.name().startsWith("java.") || module.name().startsWith("jdk.")) != ofJdk) {
                continue;
            }
            try (ModuleReader files = module.reference().open()) {
                for (String file : files.list().filter(this::isWanted).toList()) {
                    read(files.open(file).orElseThrow(IOException::new));
                }
            } catch (IOException unreadable) {
                // The other modules may still have it.
            }
        }
    }

    private void read(InputStream source) throws IOException {
        try (source) {
            reader.accept(source.readAllBytes());
        }
    }
}
