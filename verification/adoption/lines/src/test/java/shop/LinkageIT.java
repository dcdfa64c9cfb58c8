package shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.FieldVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Two nodes reach only some of the code. This finds any call in the jars that this Spring Boot's libraries lack. */
class LinkageIT {

    /** The libraries whose versions Spring Boot decides. Its health classes of release 4 are behind a condition. */
    private static final String MANAGED = "(org/(springframework|quartz|flywaydb|slf4j)|liquibase|io/micrometer|com/zaxxer|reactor)/(?!boot/health/).*";

    /** Called only where it is found. */
    private static final String GUARDED = ".*(getCredentialsProvider|HikariCredentialsProvider).*";

    private final Set<String> present = new TreeSet<>();
    private final Set<String> missing = new TreeSet<>();

    @Test
    void everyMethodAndFieldThatTheJarsUseIsThere() throws IOException {
        for (Resource type :
                new PathMatchingResourcePatternResolver().getResources("classpath*:io/clusterboost/**/*.class")) {
            new ClassReader(type.getContentAsByteArray()).accept(new Uses(), 0);
        }

        assertThat(present).hasSizeGreaterThan(200);
        assertThat(missing).filteredOn(use -> !use.matches(GUARDED)).isEmpty();
    }

    private void check(String owner, String name, String descriptor) {
        if (owner.matches(MANAGED)) {
            (has(owner, name + descriptor) ? present : missing).add(owner + "." + name + descriptor);
        }
    }

    private static boolean has(String owner, String member) {
        try {
            Class<?> type = Class.forName(owner.replace('/', '.'), false, LinkageIT.class.getClassLoader());
            return Stream.concat(lineOf(type), Stream.of(Object.class))
                    .flatMap(LinkageIT::membersOf)
                    .anyMatch(member::equals);
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    private static Stream<Class<?>> lineOf(Class<?> type) {
        Stream<Class<?>> parents =
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
        return Stream.concat(Stream.of(type), parents.flatMap(LinkageIT::lineOf));
    }

    /** From the class file, since reflection fails on a member whose type is in an optional library. */
    private static Stream<String> membersOf(Class<?> type) {
        Stream.Builder<String> members = Stream.builder();
        try {
            new ClassReader(type.getName()).accept(new ClassVisitor(SpringAsmInfo.ASM_VERSION) {
                @Override
                public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
                    members.add(name + descriptor);
                    return null;
                }

                @Override
                public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
                    members.add(name + descriptor);
                    return null;
                }
            }, ClassReader.SKIP_CODE);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return members.build();
    }

    private final class Uses extends ClassVisitor {

        Uses() {
            super(SpringAsmInfo.ASM_VERSION);
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
            return new MethodVisitor(SpringAsmInfo.ASM_VERSION) {
                @Override
                public void visitMethodInsn(int opcode, String owner, String name, String type, boolean ofInterface) {
                    check(owner, name, type);
                }

                @Override
                public void visitFieldInsn(int opcode, String owner, String name, String type) {
                    check(owner, name, type);
                }

                @Override
                public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
                    for (Object argument : arguments) {
                        if (argument instanceof Handle target) {
                            check(target.getOwner(), target.getName(), target.getDesc());
                        }
                    }
                }
            };
        }
    }
}
