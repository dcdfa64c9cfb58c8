package io.clusterboost.jobs;

import java.util.List;
import java.util.Optional;

/**
 * Shows and operates the application's inboxes from any node. The bean exists if there is an {@link Inbox} bean. A
 * refusal is a {@link JobRefusedException}. Thread-safe.
 */
public interface Inboxes {

    /** In the order of their names. */
    List<Inbox> all();

    /** What went wrong when this node last looked at the inbox's folder. */
    Optional<String> problem(String inbox);

    /**
     * The files that have come, newest first.
     *
     * @param search words, each of which is a part of a file's name, or its state; empty for all files
     */
    List<InboxFile> files(String inbox, String search, long skip, int count);

    /** Takes a failed file again, as a new arrival. Its job goes on where it failed. */
    void retry(String inbox, String fileId);
}
