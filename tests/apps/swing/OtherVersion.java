/** An agent that makes its JVM pass for the version of Java that it is given. */
public final class OtherVersion {
    private OtherVersion() {}

    public static void premain(String version) {
        System.setProperty("java.specification.version", version);
    }
}
