package io.clusterboost.ignite.internal.forming;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** The directory that Ignite insists on. A node holds a lock in its own, and removes those that killed nodes left. */
final class WorkDirectory implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(WorkDirectory.class);
    private static final String PREFIX = "cluster-boost-node-";
    private static final String LOCK = "lock";

    /** Trying a lock of this very process would release it. In a container, every process has the same id. */
    private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-"
            + ManagementFactory.getRuntimeMXBean().getStartTime() + "-";

    private final Path path;
    private final FileChannel lock;

    WorkDirectory(Path parent) throws IOException {
        path = Files.createTempDirectory(parent, OWN_PREFIX).toAbsolutePath();
        lock = FileChannel.open(path.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        lock.lock();
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(parent, PREFIX + "*")) {
            siblings.forEach(this::removeIfOrphaned);
        }
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        lock.close();
        FileSystemUtils.deleteRecursively(path);
    }

    private void removeIfOrphaned(Path other) {
        try {
            if (other.getFileName().toString().startsWith(OWN_PREFIX)
                    || !Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(path))) {
                return;
            }
            try (FileChannel theirs = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                if (theirs.tryLock() != null) {
                    FileSystemUtils.deleteRecursively(other);
                }
            }
        } catch (IOException | OverlappingFileLockException contested) {
            log.debug("{} is left as it is", other, contested);
        }
    }
}
