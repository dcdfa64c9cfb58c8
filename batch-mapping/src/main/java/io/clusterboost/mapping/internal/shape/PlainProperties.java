package io.clusterboost.mapping.internal.shape;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.Label;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * Finds the properties that a class gives back as it got them. A row that never became an item cannot be asked, and
 * reflection does not show what a constructor or a setter does, so this reads the class file.
 */
final class PlainProperties extends ClassVisitor {

    private final Set<String> assigned = new HashSet<>();
    private final Set<String> computed = new HashSet<>();

    private PlainProperties() {
        super(SpringAsmInfo.ASM_VERSION);
    }

    /** Empty if the class file cannot be read. */
    static Set<String> of(Class<?> type) {
        PlainProperties found = new PlainProperties();
        for (Class<?> each = type;
                each != null && each != Object.class && each != Record.class;
                each = each.getSuperclass()) {
            try (InputStream file = each.getResourceAsStream(ClassUtils.getClassFileName(each))) {
                new ClassReader(file).accept(found, ClassReader.SKIP_DEBUG);
            } catch (IOException | IllegalArgumentException unreadable) {
                return Set.of();
            }
        }
        found.assigned.removeAll(found.computed);
        return Set.copyOf(found.assigned);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        String property = StringUtils.uncapitalizeAsProperty(name.replaceFirst("^(get|is)(?=\\p{Lu})", ""));
        return new Code(descriptor.startsWith("()") ? property : null);
    }

    /** Follows one method, which may only store a parameter that it has left alone, and return the field itself. */
    private final class Code extends MethodVisitor {

        private static final int NONE = -1;

        private final @Nullable String getterOf;
        private final Set<Integer> overwritten = new HashSet<>();
        private int justLoaded = NONE;
        private @Nullable String justRead;

        Code(@Nullable String getterOf) {
            super(SpringAsmInfo.ASM_VERSION);
            this.getterOf = getterOf;
        }

        @Override
        public void visitVarInsn(int opcode, int variable) {
            forget();
            if (opcode >= Opcodes.ISTORE) {
                overwritten.add(variable);
            } else if (!overwritten.contains(variable)) {
                justLoaded = variable;
            }
        }

        @Override
        public void visitIincInsn(int variable, int increment) {
            overwritten.add(variable);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String field, String descriptor) {
            if (opcode == Opcodes.PUTFIELD) {
                (justLoaded == NONE ? computed : assigned).add(field);
            }
            forget();
            justRead = opcode == Opcodes.GETFIELD ? field : null;
        }

        @Override
        public void visitInsn(int opcode) {
            boolean returnsValue = opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN;
            if (returnsValue && getterOf != null && !getterOf.equals(justRead)) {
                computed.add(getterOf);
            }
            forget();
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            forget();
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            forget();
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            forget();
        }

        @Override
        public void visitLdcInsn(Object constant) {
            forget();
        }

        /** Where branches join, the value may come from either. */
        @Override
        public void visitLabel(Label label) {
            forget();
        }

        private void forget() {
            justLoaded = NONE;
            justRead = null;
        }
    }
}
