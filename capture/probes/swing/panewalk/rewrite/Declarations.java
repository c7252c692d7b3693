package panewalk.rewrite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import panewalk.agent.Weaver;
import panewalk.agent.WovenName;

/** The methods of a class that can be woven. */
final class Declarations extends ClassVisitor {
    record Method(String owner, int access, String name, String descriptor) {
        boolean isConstructor() {
            return name.equals("<init>");
        }

        /** Whether it is in the source, and has code. */
        boolean isWeavable() {
            return (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_SYNTHETIC)) == 0 &&
                !name.equals("<clinit>");
        }

        String sourceName() {
            return isConstructor()
                ? owner.substring(Math.max(owner.lastIndexOf('/'), owner.lastIndexOf('$')) + 1)
                : name;
        }

        List<WovenName> namedBy(boolean isProgram) {
            List<WovenName> names = new ArrayList<>();
            for (WovenName woven : Weaver.names()) {
                if (woven.method().equals(sourceName()) && isWeavable() &&
                    woven.fitsClass(owner, isProgram)) {
                    List<String> types =
                        Arrays.stream(Type.getArgumentTypes(descriptor)).map(Type::getClassName).toList();
                    if (woven.fitsMethod(sourceName(), types, hiddenParameters(types))) {
                        names.add(woven);
                    }
                }
            }
            return names;
        }

        /** The constructor of an inner class gets its outer object first. */
        private int hiddenParameters(List<String> types) {
            return isConstructor() && !types.isEmpty() &&
                    owner.startsWith(types.get(0).replace('.', '/') + "$")
                ? 1
                : 0;
        }
    }

    private final String owner;
    private final List<Method> methods = new ArrayList<>();

    private Declarations(String owner) {
        super(Opcodes.ASM9);
        this.owner = owner;
    }

    static List<Method> of(ClassReader reader) {
        Declarations declarations = new Declarations(reader.getClassName());
        reader.accept(declarations, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        return declarations.methods;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature,
                                     String[] exceptions) {
        Method method = new Method(owner, access, name, descriptor);
        if (method.isWeavable()) {
            methods.add(method);
        }
        return null;
    }
}
