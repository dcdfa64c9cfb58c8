package io.clusterboost.mapping.internal.storage;

import io.clusterboost.mapping.BadDataException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.util.function.ThrowingConsumer;

/** A file on this node's disk, whose drafts stand in the same folder. */
public final class LocalTarget implements FileTarget {

    private final Path file;
    private final Path folder;

    public LocalTarget(Path file) {
        this.file = file.toAbsolutePath();
        this.folder = Objects.requireNonNullElse(this.file.getParent(), this.file);
    }

    @Override
    public String name() {
        return String.valueOf(file.getFileName());
    }

    @Override
    public String place() {
        return file.toString();
    }

    @Override
    public Optional<Path> path() {
        return Optional.of(file);
    }

    @Override
    public void check() {
        if (Files.isDirectory(file)) {
            throw new BadDataException(file + " is a folder, and not the name of a file.");
        }
        if (!Files.isDirectory(folder)) {
            throw new BadDataException("The folder " + folder + " does not exist.");
        }
        if (!Files.isWritable(folder)) {
            throw new BadDataException("There is no permission to write to the folder " + folder + ".");
        }
    }

    @Override
    public void publish(String run, ThrowingConsumer<OutputStream> content, Runnable confirm) throws Exception {
        Path draft = folder.resolve(draftPrefix(run) + UUID.randomUUID() + ".part");
        // A manager that was only frozen then finds nothing to move.
        removeDrafts(run);
        try {
            try (OutputStream out = Files.newOutputStream(draft)) {
                content.acceptWithException(out);
            }
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            confirm.run();
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            syncFolder();
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Otherwise a power failure could undo the move after the step has recorded it. */
    private void syncFolder() {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows and some network file systems cannot sync a folder, and the file is in place.
        }
    }

    @Override
    public void removeDrafts(String run) throws IOException {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, draftPrefix(run) + "*.part")) {
                for (Path draft : drafts) {
                    Files.deleteIfExists(draft);
                }
            }
        }
    }

    /** Not named after the file, so that no pattern for that matches a draft. */
    private static String draftPrefix(String run) {
        return ".export-" + run + "-";
    }
}
