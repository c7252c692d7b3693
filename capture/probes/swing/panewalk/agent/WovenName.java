package panewalk.agent;

import java.util.ArrayList;
import java.util.List;

/**
 * A line of PANEWALK_WEAVE that can name a Java method.
 *
 * @param number its place among all the lines
 * @param later it is in a module that is loaded later, and so is never missing
 * @param type the class with dots, or the end of its name; "" for any of the program's
 * @param parameters their types as written, without type arguments; empty for any
 */
public record WovenName(int number, boolean atEntry, boolean atExit, boolean later, String type,
                        String method, List<String> parameters) {
    static List<WovenName> parseAll(String lines) {
        List<WovenName> names = new ArrayList<>();
        int number = 0;
        for (String line : lines.split("\n")) {
            if (line.length() > 2 && !line.contains("::")) {
                names.add(parse(number, line.charAt(0) - '0', line.substring(2)));
            }
            number++;
        }
        return names;
    }

    private static WovenName parse(int number, int ends, String text) {
        int open = text.indexOf('(');
        String name = open < 0 ? text : text.substring(0, open);
        int colon = name.lastIndexOf(':');
        name = name.substring(colon + 1).strip().replace('$', '.');
        int dot = name.lastIndexOf('.');
        return new WovenName(number, (ends & 1) != 0, (ends & 2) != 0, colon >= 0,
                             name.substring(0, Math.max(dot, 0)), name.substring(dot + 1),
                             open < 0 ? List.of() : parseParameters(text.substring(open + 1)));
    }

    private static List<String> parseParameters(String text) {
        String plain = text.replace(")", "").replace("...", "[] ").replaceAll("\\s+\\[", "[");
        while (plain.matches(".*<[^<>]*>.*")) {
            plain = plain.replaceAll("<[^<>]*>", "");
        }
        List<String> types = new ArrayList<>();
        for (String parameter : plain.split(",")) {
            if (!parameter.isBlank()) {
                types.add(parameter.strip().replaceFirst("^final\\s+", "").split("\\s+")[0]);
            }
        }
        return types;
    }

    /** Whether {@code written} is the name {@code full}, or its end from a dot on. */
    private static boolean ends(String full, String written) {
        return full.equals(written) || full.endsWith("." + written);
    }

    /** A class's name as in the source, from one with slashes or dots. */
    public static String sourceName(String className) {
        return className.replace('/', '.').replace('$', '.');
    }

    public boolean fitsClass(String className, boolean isProgram) {
        return type.isEmpty() ? isProgram : ends(sourceName(className), type);
    }

    /** The first {@code hidden} of the parameters may be the compiler's, such as the outer object. */
    public boolean fitsMethod(String name, List<String> types, int hidden) {
        int skipped = types.size() - parameters.size();
        if (!name.equals(method) || (!parameters.isEmpty() && skipped != 0 && skipped != hidden)) {
            return false;
        }
        for (int i = 0; i < parameters.size(); i++) {
            if (skipped < 0 || !ends(sourceName(types.get(skipped + i)), parameters.get(i))) {
                return false;
            }
        }
        return true;
    }
}
