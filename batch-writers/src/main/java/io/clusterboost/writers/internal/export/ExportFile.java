package io.clusterboost.writers.internal.export;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.writers.CsvExport;
import io.clusterboost.writers.Publication;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/** Joins an export's chunks on the manager's disk. The file gets its name in one move, when it is complete. */
public final class ExportFile {

    private static final int GZIP_BUFFER = 64 << 10;

    private final ExportOptions options;
    private final Path file;
    private final Path folder;

    public ExportFile(ExportOptions options) {
        this.options = options;
        this.file = options.file.toAbsolutePath();
        this.folder = Objects.requireNonNullElse(file.getParent(), file);
    }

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

    public void publish(ExportFormat format, Publication publication) throws Exception {
        Path draft = folder.resolve(draftPrefix(publication.run()) + UUID.randomUUID() + ".part");
        // A manager that was only frozen then finds nothing to move.
        removeDrafts(publication.run());
        try {
            try (OutputStream stored = Files.newOutputStream(draft);
                    OutputStream out = options.gzip ? new GZIPOutputStream(stored, GZIP_BUFFER) : stored) {
                out.write(format.header());
                publication.forEachChunk(out::write);
                out.write(format.trailer(new CsvExport.Summary(publication.rows(), publication.totals())));
            }
            putInPlace(draft, publication);
        } catch (IOException failure) {
            throw new IOException(
                    "Cannot write the export %s: %s. Make room or mend that, and restart the job."
                            .formatted(file, failure.getMessage()),
                    failure);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void putInPlace(Path draft, Publication publication) throws Exception {
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
        publication.confirm();
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        options.delivery.acceptWithException(file);
    }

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
