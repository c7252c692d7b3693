package panewalk.rewrite;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import panewalk.agent.Weaver;
import panewalk.agent.WovenName;

/** Finds which woven methods exist, and names to suggest for the rest. */
final class FunctionSearch {
    /** The runner picks the nearest of these. */
    private static final int SUGGESTIONS = 100;

    private final List<WovenName> missing = new ArrayList<>(Weaver.names());
    private final Set<String> others = new TreeSet<>();

    Set<String> run(Class<?>[] loaded) {
        missing.removeIf(Weaver::isFound);
        new OtherLoaders(loaded).read(code -> {
            examine(code, true);
            return !missing.isEmpty();
        });
        // The class path may be a large working directory.
        if (!missing.isEmpty()) {
            new ClassPath(type -> mayHold(type, true), code -> examine(code, true)).readProgram();
        }
        if (missing.stream().anyMatch(name -> !name.type().isEmpty())) {
            new ClassPath(type -> mayHold(type, false), code -> examine(code, false)).readJdk();
        }
        // It may be the class that is misspelt.
        if (!missing.isEmpty()) {
            new ClassPath(type -> !mayHold(type, true), code -> examine(code, true)).readProgram();
        }

        Set<String> suggestions = new TreeSet<>();
        missing.forEach(name -> suggestions.addAll(nearest(name)));
        return suggestions;
    }

    private boolean mayHold(String type, boolean isProgram) {
        return Weaver.isWeavable(type) && missing.stream().anyMatch(name -> name.fitsClass(type, isProgram));
    }

    private void examine(byte[] code, boolean isProgram) {
        try {
            for (Declarations.Method method : Declarations.of(AsmRewriter.read(code))) {
                method.namedBy(isProgram).forEach(Weaver::noteFound);
                others.add(WovenName.sourceName(method.owner()) + "." + method.sourceName());
            }
            missing.removeIf(Weaver::isFound);
        } catch (RuntimeException damaged) {
            // The JVM could not load it either.
        }
    }

    private List<String> nearest(WovenName name) {
        record Candidate(String name, double likeness) {}
        String written = (name.type() + "." + name.method()).toLowerCase(Locale.ROOT);
        return others.stream()
            .map(other -> new Candidate(other, likeness(written, other.toLowerCase(Locale.ROOT))))
            .sorted(Comparator.comparingDouble(Candidate::likeness).reversed())
            .limit(SUGGESTIONS)
            .map(Candidate::name)
            .toList();
    }

    /** How many pairs of letters of {@code written} are in the end of {@code other}, near their own place. */
    private static double likeness(String written, String other) {
        int shift = other.length() - written.length();
        double likeness = 0;
        for (int i = 0; i + 2 <= written.length(); i++) {
            int place = other.indexOf(written.substring(i, i + 2), shift + i - 3);
            likeness += place < 0 ? 0 : 1.0 / (1 + Math.abs(place - shift - i) / 4.0);
        }
        return likeness;
    }
}
