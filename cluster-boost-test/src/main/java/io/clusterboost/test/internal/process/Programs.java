package io.clusterboost.test.internal.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the machine's programs, and runs servers without root's rights, which they refuse. */
public final class Programs {

    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final String NOBODY = "65534";

    private Programs() {}

    public static Optional<Path> find(String name) {
        return Stream.concat(Stream.of(System.getenv("PATH").split(File.pathSeparator)), Stream.of("/usr/sbin"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    public static Path require(String name) {
        return find(name).orElseThrow(() -> new IllegalStateException(name + " is not on the PATH; install it"));
    }

    /** The folder that a system property names, which must hold this program. */
    public static Optional<Path> installation(String property, String program) {
        Optional<Path> folder =
                Optional.ofNullable(System.getProperty(property)).map(Path::of).map(Path::toAbsolutePath);
        if (folder.isPresent() && !Files.isExecutable(folder.get().resolve(program))) {
            throw new IllegalStateException("-D" + property + " names " + folder.get() + ", which has no " + program);
        }
        return folder;
    }

    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    public static List<String> unprivileged(Path program, List<String> arguments) {
        List<String> prefix =
                ROOT ? List.of("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups") : List.of();
        return Stream.of(prefix, List.of(program.toString()), arguments)
                .flatMap(List::stream)
                .toList();
    }

    public static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Gives the workspace's files to the user that {@link #unprivileged} commands run as. */
    public static void handOver(Workspace workspace) {
        if (ROOT) {
            workspace.run(List.of(
                    "chown", "-R", NOBODY + ":" + NOBODY, workspace.folder().toString()));
        }
    }
}
