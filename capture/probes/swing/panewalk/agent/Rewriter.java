package panewalk.agent;

/** What the agent asks of the part that reads and writes class files. Class names have slashes. */
public interface Rewriter {
    /** The class with its {@link Hook}s. It throws if a method is not there. */
    byte[] hook(String name, byte[] code);

    /** The class with its join points, or {@code code} itself if it has none. */
    byte[] weave(String name, boolean isProgram, byte[] code);

    /** The class {@link Weaver#BRIDGE}. */
    byte[] bridge();

    /** The FUNCTIONS message. No class of the program is loaded for it. */
    Message findFunctions();
}
