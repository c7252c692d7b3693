package panewalk.rewrite;

import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import panewalk.agent.Weaver;
import panewalk.agent.WovenName;

/**
 * Writes the join points into a class: at a method's start, at each return, and where an exception leaves
 * it.
 */
final class JoinPointWriter extends ClassVisitor {
    static final String LISTENER = "java/util/function/IntConsumer";
    private static final int CALL_STACK = 3;

    private final boolean isProgram;
    private String owner;
    private boolean hasFrames;

    JoinPointWriter(ClassVisitor next, boolean isProgram) {
        super(Opcodes.ASM9, next);
        this.isProgram = isProgram;
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent,
                      String[] interfaces) {
        owner = name;
        hasFrames = (version & 0xFFFF) >= Opcodes.V1_6;
        super.visit(version, access, name, signature, parent, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature,
                                     String[] exceptions) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
        Declarations.Method method = new Declarations.Method(owner, access, name, descriptor);
        List<WovenName> names = method.namedBy(isProgram);
        names.forEach(Weaver::noteFound);
        return names.isEmpty() ? next : new Advice(next, names, method.isConstructor());
    }

    private final class Advice extends MethodVisitor {
        private final List<WovenName> names;
        private final Label body = new Label();
        /**
         * The objects that await their constructor. No handler may cover code in which `this` is one of
         * them.
         */
        private int unborn;

        Advice(MethodVisitor next, List<WovenName> names, boolean isConstructor) {
            super(Opcodes.ASM9, next);
            this.names = names;
            unborn = isConstructor ? 1 : 0;
        }

        private void reach(boolean exit) {
            for (WovenName name : names) {
                if (exit ? name.atExit() : name.atEntry()) {
                    mv.visitFieldInsn(Opcodes.GETSTATIC, Weaver.BRIDGE, Weaver.BRIDGE_FIELD,
                                      "L" + LISTENER + ";");
                    mv.visitIntInsn(Opcodes.SIPUSH, 2 * name.number() + (exit ? 1 : 0));
                    mv.visitMethodInsn(Opcodes.INVOKEINTERFACE, LISTENER, "accept", "(I)V", true);
                }
            }
        }

        @Override
        public void visitCode() {
            super.visitCode();
            reach(false);
            if (unborn == 0) {
                mv.visitLabel(body);
            }
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            unborn += unborn > 0 && opcode == Opcodes.NEW ? 1 : 0;
            super.visitTypeInsn(opcode, type);
        }

        @Override
        public void visitMethodInsn(int opcode, String type, String name, String descriptor,
                                    boolean isInterface) {
            super.visitMethodInsn(opcode, type, name, descriptor, isInterface);
            if (unborn > 0 && name.equals("<init>") && --unborn == 0) {
                mv.visitLabel(body);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                reach(true);
            }
            super.visitInsn(opcode);
        }

        /** The handler is the last in the table, so the method's own come first. */
        @Override
        public void visitMaxs(int stack, int locals) {
            if (unborn == 0) {
                Label thrown = new Label();
                mv.visitTryCatchBlock(body, thrown, thrown, null);
                mv.visitLabel(thrown);
                if (hasFrames) {
                    mv.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
                }
                reach(true);
                mv.visitInsn(Opcodes.ATHROW);
            }
            super.visitMaxs(stack + CALL_STACK, locals);
        }
    }
}
