package panewalk.agent;

import java.util.Set;

/** What the agent asks of the part that reads and writes class files. Class names have slashes. */
public interface Rewriter {
    /** The class with its {@link Hook}s. It throws if a method is not there. */
    byte[] hook(String name, byte[] code);

    /** The class with its join points, or {@code code} itself if it has none. */
    byte[] weave(String name, boolean isProgram, byte[] code);

    /** The class {@link Weaver#BRIDGE}. */
    byte[] bridge();

    /**
     * Looks for the woven methods without loading a class, and gives names to suggest for those that are
     * missing.
     */
    Set<String> findFunctions(Class<?>[] loaded);
}
