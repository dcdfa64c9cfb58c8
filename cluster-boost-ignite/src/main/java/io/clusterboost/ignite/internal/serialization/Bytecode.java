package io.clusterboost.ignite.internal.serialization;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.ClassWriter;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;

/** Tells compiled code apart by what it does, whatever its line numbers and whatever else its class holds. */
final class Bytecode {

    private Bytecode() {}

    static boolean isLambda(String method) {
        return method.contains("lambda$");
    }

    /**
     * Covers the lambdas within the code too. It is 0 for a class without a file.
     *
     * @param type with slashes
     * @param method empty for all methods
     */
    static long checksum(ClassLoader classLoader, String type, String method) {
        try (InputStream file = classLoader.getResourceAsStream(type + ".class")) {
            if (file == null) {
                return 0;
            }
            ClassReader reader = new ClassReader(file);
            ClassWriter extract = new ClassWriter(0);
            List<String> wanted = new ArrayList<>(List.of(method));
            for (int next = 0; next < wanted.size(); next++) {
                reader.accept(
                        new Extractor(extract, wanted.get(next), wanted),
                        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            }
            CRC32 checksum = new CRC32();
            checksum.update(extract.toByteArray());
            return checksum.getValue();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Copies a method, and adds the lambdas that it makes to those wanted. */
    private static final class Extractor extends ClassVisitor {

        private final ClassWriter extract;
        private final String method;
        private final List<String> wanted;

        Extractor(ClassWriter extract, String method, List<String> wanted) {
            super(SpringAsmInfo.ASM_VERSION);
            this.extract = extract;
            this.method = method;
            this.wanted = wanted;
        }

        @Override
        public @Nullable MethodVisitor visitMethod(
                int access,
                String name,
                String descriptor,
                @Nullable String signature,
                String @Nullable [] exceptions) {
            if (!method.isEmpty() && !method.equals(name)) {
                return null;
            }
            return new MethodVisitor(api, extract.visitMethod(0, name, descriptor, null, null)) {
                @Override
                public void visitInvokeDynamicInsn(String call, String type, Handle bootstrap, Object... arguments) {
                    for (Object argument : arguments) {
                        if (argument instanceof Handle target
                                && isLambda(target.getName())
                                && !wanted.contains(target.getName())) {
                            wanted.add(target.getName());
                        }
                    }
                    super.visitInvokeDynamicInsn(call, type, bootstrap, arguments);
                }
            };
        }
    }
}
