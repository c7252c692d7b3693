package panewalk.rewrite;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import panewalk.agent.Hook;

/** Writes the hooks into a class of the JDK. */
final class HookWriter extends ClassVisitor {
    private static final int HOOK_STACK = 4;

    private final List<Hook> unplaced;

    HookWriter(ClassVisitor next, List<Hook> hooks) {
        super(Opcodes.ASM9, next);
        unplaced = new ArrayList<>(hooks);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature,
                                     String[] exceptions) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
        for (int i = 0; i < unplaced.size(); i++) {
            if ((name + descriptor).startsWith(unplaced.get(i).method())) {
                return new Placer(next, unplaced.remove(i));
            }
        }
        return next;
    }

    @Override
    public void visitEnd() {
        if (!unplaced.isEmpty()) {
            throw new IllegalStateException("there is no method " + unplaced.get(0).method());
        }
        super.visitEnd();
    }

    private static final class Placer extends MethodVisitor {
        private final Hook hook;
        private final String callee;
        private final String descriptor;

        Placer(MethodVisitor next, Hook hook) {
            super(Opcodes.ASM9, next);
            this.hook = hook;
            int open = hook.callee().indexOf('(');
            callee = hook.callee().substring(0, open);
            descriptor = hook.callee().substring(open);
        }

        /** The slots are the last of the hook's arguments. Any others are on the stack already. */
        private void call() {
            Type[] types = Type.getArgumentTypes(descriptor);
            int[] slots = hook.slots();
            for (int i = 0; i < slots.length; i++) {
                mv.visitVarInsn(types[types.length - slots.length + i].getOpcode(Opcodes.ILOAD), slots[i]);
            }
            mv.visitMethodInsn(Opcodes.INVOKESTATIC, "panewalk/agent/Hooks", callee, descriptor, false);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (hook.kind() == Hook.Kind.ENTRY) {
                call();
            } else if (hook.kind() == Hook.Kind.ARGUMENT) {
                call();
                mv.visitVarInsn(Opcodes.ASTORE, hook.slots()[0]);
            } else if (hook.kind() == Hook.Kind.VETO) {
                Label allowed = new Label();
                call();
                mv.visitJumpInsn(Opcodes.IFNE, allowed);
                mv.visitInsn(Opcodes.RETURN);
                mv.visitLabel(allowed);
                mv.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
                // The method's first instruction may have a frame of its own.
                mv.visitInsn(Opcodes.NOP);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == Opcodes.ARETURN && hook.kind() == Hook.Kind.RESULT) {
                call();
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String called,
                                    boolean isInterface) {
            if (hook.kind() == Hook.Kind.CALL && owner.equals("java/awt/Component") && name.equals(callee)) {
                call();
            } else {
                super.visitMethodInsn(opcode, owner, name, called, isInterface);
            }
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String type) {
            if (hook.kind() == Hook.Kind.STORE && opcode == Opcodes.PUTFIELD &&
                descriptor.endsWith(")" + type)) {
                call();
            }
            super.visitFieldInsn(opcode, owner, name, type);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(stack + HOOK_STACK, locals);
        }
    }
}
