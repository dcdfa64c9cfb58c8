package io.clusterboost.test.internal.server;

import io.clusterboost.test.internal.process.Programs;
import io.clusterboost.test.internal.process.Workspace;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.tukaani.xz.XZInputStream;

/** Finds the folder with {@code initdb} and {@code postgres}. */
public final class PostgresBinaries {

    private PostgresBinaries() {}

    /** The installation that the system property {@code test.postgres} names, else the machine's own. */
    public static Optional<Path> installed() {
        return Programs.installation("test.postgres", "bin/postgres")
                .map(folder -> folder.resolve("bin"))
                .or(PostgresBinaries::onThisMachine);
    }

    /** The newest installation in Debian's layout, else the one on the PATH. */
    private static Optional<Path> onThisMachine() {
        return Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .filter(version -> version.getName().matches("\\d+"))
                .sorted(Comparator.comparing((File version) -> Integer.valueOf(version.getName()))
                        .reversed())
                .map(version -> version.toPath().resolve("bin/postgres"))
                .filter(Files::isExecutable)
                .findFirst()
                .or(() -> Programs.find("postgres"))
                .map(Path::getParent);
    }

    /** Unpacks zonky's build for this machine from the class path. */
    static Path unpack(Workspace workspace) {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String processor =
                System.getProperty("os.arch").replace("aarch64", "arm_64").replace("amd64", "x86_64");
        String archive = "/postgres-" + system + "-" + processor + ".txz";
        try (InputStream packed = PostgresBinaries.class.getResourceAsStream(archive)) {
            if (packed == null) {
                throw new IllegalStateException("PostgreSQL is not installed, and the class path has no " + archive);
            }
            Files.copy(
                    new XZInputStream(new BufferedInputStream(packed)),
                    workspace.folder().resolve("postgres.tar"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        workspace.run(List.of("tar", "-xf", "postgres.tar"));
        return workspace.folder().resolve("bin");
    }
}
