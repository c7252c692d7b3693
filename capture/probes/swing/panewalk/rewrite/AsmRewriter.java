package panewalk.rewrite;

import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import panewalk.agent.Hook;
import panewalk.agent.Rewriter;
import panewalk.agent.Weaver;

/** Reads and writes class files with ASM. Only this package sees that library. */
public final class AsmRewriter implements Rewriter {
    /** Where a class file has the low byte of its major version. */
    private static final int VERSION_OFFSET = 7;

    /** It throws if ASM is missing. */
    public AsmRewriter() throws ClassNotFoundException {
        Class.forName("org.objectweb.asm.ClassReader");
    }

    /**
     * ASM refuses a version that is newer than itself. The agent stays off in a Java whose format it does not
     * know, so the number is hidden from ASM's test and from nothing else.
     */
    static ClassReader read(byte[] code) {
        byte[] copy = code.clone();
        copy[VERSION_OFFSET] = (byte)Math.min(code[VERSION_OFFSET], Opcodes.V17);
        ClassReader reader = new ClassReader(copy);
        copy[VERSION_OFFSET] = code[VERSION_OFFSET];
        return reader;
    }

    @Override
    public byte[] hook(String name, byte[] code) {
        ClassReader reader = read(code);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new HookWriter(writer, Hook.in(name)), 0);
        return writer.toByteArray();
    }

    @Override
    public byte[] weave(String name, boolean isProgram, byte[] code) {
        ClassReader reader = read(code);
        if (Declarations.of(reader).stream().allMatch(method -> method.namedBy(isProgram).isEmpty())) {
            return code;
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new JoinPointWriter(writer, isProgram), 0);
        return writer.toByteArray();
    }

    @Override
    public byte[] bridge() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, Weaver.BRIDGE, null,
                     "java/lang/Object", null);
        writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, Weaver.BRIDGE_FIELD,
                          "L" + JoinPointWriter.LISTENER + ";", null, null);
        return writer.toByteArray();
    }

    @Override
    public Set<String> findFunctions(Class<?>[] loaded) {
        return new FunctionSearch().run(loaded);
    }
}
