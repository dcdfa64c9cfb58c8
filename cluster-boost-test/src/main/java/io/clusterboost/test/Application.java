package io.clusterboost.test;

import io.clusterboost.test.internal.process.ClassArchive;
import io.clusterboost.test.internal.process.Programs;
import io.clusterboost.test.internal.process.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The command that starts one node. Immutable. */
public final class Application {

    /** A test's node is short-lived, so the optimising compiler and a parallel collector cost more than they return. */
    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    /** What Ignite needs. A jar says it in its manifest. */
    private static final List<String> OPENS = Stream.of(
                    "java.io", "java.lang", "java.lang.invoke", "java.nio", "java.util")
            .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
            .toList();

    private static final String IGNITE_JAR = "ignite-core";

    private final List<String> wrapper;
    private final List<String> jvmOptions;
    private final List<String> program;

    private Application(List<String> wrapper, List<String> jvmOptions, List<String> program) {
        this.wrapper = wrapper;
        this.jvmOptions = jvmOptions;
        this.program = program;
    }

    /** A main class on this JVM's class path. */
    public static Application of(Class<?> mainClass) {
        return of(mainClass, entry -> true);
    }

    /** A main class on a part of this JVM's class path. One that leaves Ignite out gets no option that opens the JDK. */
    public static Application of(Class<?> mainClass, Predicate<Path> keep) {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .filter(keep)
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        boolean leftOut = System.getProperty("java.class.path").contains(IGNITE_JAR) && !classPath.contains(IGNITE_JAR);
        return new Application(
                List.of(),
                QUICK_START,
                Programs.join(leftOut ? List.of() : OPENS, List.of("-cp", classPath, mainClass.getName())));
    }

    /** An executable jar. */
    public static Application of(Path jar) {
        return new Application(
                List.of(), QUICK_START, List.of("-jar", jar.toAbsolutePath().toString()));
    }

    /** Adds JVM options, such as {@code -Xmx256m}. */
    public Application withJvmOptions(String... options) {
        return new Application(wrapper, Programs.join(jvmOptions, List.of(options)), program);
    }

    /** Drops all JVM options so far, those that favour a quick start too, as a benchmark must. */
    public Application withJvmDefaults() {
        return new Application(wrapper, List.of(), program);
    }

    /** Adds arguments that every node gets. */
    public Application withArguments(String... arguments) {
        return new Application(wrapper, jvmOptions, Programs.join(program, List.of(arguments)));
    }

    /** Adds the {@code spring.datasource} arguments for a database. */
    public Application withDatabase(TestDatabase database) {
        return withArguments(Stream.of(database.springProperties())
                .map(property -> "--" + property)
                .toArray(String[]::new));
    }

    /** Runs {@code java} through a command that replaces itself with it, such as {@code nice} or {@code nsenter}. */
    public Application through(String... command) {
        return new Application(List.of(command), jvmOptions, program);
    }

    /**
     * Makes later starts cheaper: runs the application once, and archives the classes that it loaded.
     *
     * @param folder where the archive is kept
     * @param arguments for that run alone, with which the application must end by itself, and succeed
     */
    public Application archivedIn(Path folder, String... arguments) {
        ClassArchive archive = new ClassArchive(folder);
        Application packed = new Application(wrapper, jvmOptions, archive.withFoldersPacked(program));
        try (Workspace workspace = new Workspace("archive")) {
            workspace.run(packed.withJvmOptions(archive.writeOptions())
                    .withArguments(arguments)
                    .command(workspace));
        }
        return packed.withJvmOptions(archive.readOption());
    }

    /** Temporary files go to the workspace, since a killed node cannot remove its own. */
    List<String> command(Workspace workspace) {
        List<String> java = List.of(Programs.java().toString(), "-Djava.io.tmpdir=" + workspace.folder());
        return Stream.of(wrapper, java, jvmOptions, program)
                .flatMap(List::stream)
                .toList();
    }
}
