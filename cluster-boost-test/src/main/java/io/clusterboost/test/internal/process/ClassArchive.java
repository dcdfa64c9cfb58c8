package io.clusterboost.test.internal.process;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The JVM's class data sharing archive for one application. */
public final class ClassArchive {

    private final Path folder;
    private int jars;

    public ClassArchive(Path folder) {
        try {
            this.folder = Files.createDirectories(folder.toAbsolutePath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JVM archives nothing while a folder is on its class path, so each is replaced by a jar. */
    public List<String> withFoldersPacked(List<String> program) {
        List<String> packed = new ArrayList<>(program);
        int classPath = program.indexOf("-cp") + 1;
        if (classPath > 0) {
            packed.set(
                    classPath,
                    Stream.of(program.get(classPath).split(File.pathSeparator))
                            .map(entry -> Files.isDirectory(Path.of(entry)) ? pack(entry) : entry)
                            .collect(joining(File.pathSeparator)));
        }
        return List.copyOf(packed);
    }

    private String pack(String classes) {
        String jar = folder.resolve("classes-" + jars++ + ".jar").toString();
        if (ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, "-c0Mf", jar, "-C", classes, ".")
                != 0) {
            throw new IllegalStateException("Cannot pack " + classes + " into " + jar);
        }
        return jar;
    }

    public String[] writeOptions() {
        return new String[] {"-XX:ArchiveClassesAtExit=" + folder.resolve("classes.jsa"), "-Xlog:cds=error"};
    }

    public String readOption() {
        return "-XX:SharedArchiveFile=" + folder.resolve("classes.jsa");
    }
}
