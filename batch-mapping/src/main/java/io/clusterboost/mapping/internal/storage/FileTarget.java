package io.clusterboost.mapping.internal.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import org.springframework.util.function.ThrowingConsumer;

/** The place of a file that is to be written, and that appears there only when it is complete. Thread-safe. */
public interface FileTarget {

    /** Without the folder. */
    String name();

    /** Says in a message where the file is, and holds no secret. */
    String place();

    /** Empty unless the file is on this node's disk. */
    Optional<Path> path();

    /** Fails now for what would otherwise show only after all the work. */
    void check();

    /**
     * Writes a draft, and gives it the file's name in one move. Earlier drafts of the run can then no longer be moved,
     * and no failure leaves this one behind.
     *
     * @param content may close the stream
     * @param confirm is called just before the move, and throws to call it off
     */
    void publish(String run, ThrowingConsumer<OutputStream> content, Runnable confirm) throws Exception;

    /** Removes what a crash has left of this run's drafts. */
    void removeDrafts(String run) throws IOException;
}
