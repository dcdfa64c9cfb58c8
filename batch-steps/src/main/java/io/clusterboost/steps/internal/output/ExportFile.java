package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PieceStore;
import io.clusterboost.writers.CsvExport;
import io.clusterboost.writers.internal.export.CsvLines;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** Joins an export's pieces on the manager's disk. The file gets its name in one move, when it is complete. */
public final class ExportFile {

    private final CsvLines export;
    private final Path file;
    private final String draftPrefix;
    private final Path draft;

    public ExportFile(CsvLines export, String runId, long epoch) {
        this.export = export;
        this.file = export.file().toAbsolutePath();
        // Not named after the file, so that no pattern for that matches it.
        this.draftPrefix = ".export-" + runId + "-";
        this.draft = file.resolveSibling(draftPrefix + epoch + ".part");
    }

    /** Fails now for what would otherwise show only after all the work. */
    public static void check(CsvLines export) {
        Path file = export.file().toAbsolutePath();
        Path folder = Objects.requireNonNullElse(file.getParent(), file);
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

    /** Returns false, and leaves no file, if it was told to stop. */
    public boolean publish(
            List<Partition> partitions,
            PieceStore pieces,
            CsvExport.Summary summary,
            Duration patience,
            BooleanSupplier stopping)
            throws Exception {
        removeDrafts();
        try {
            try (OutputStream stored = Files.newOutputStream(draft);
                    OutputStream out = export.packing(stored)) {
                out.write(export.header());
                for (Partition partition : Partition.inOrderOfInput(partitions)) {
                    List<PieceStore.Piece> some = Backoff.retry(patience, () -> pieces.after(partition.number(), null));
                    while (!some.isEmpty() && !stopping.getAsBoolean()) {
                        for (PieceStore.Piece piece : some) {
                            out.write(piece.content().array());
                        }
                        PieceStore.Piece last = some.get(some.size() - 1);
                        some = Backoff.retry(patience, () -> pieces.after(partition.number(), last));
                    }
                }

                out.write(export.trailer(summary));
            }
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            if (stopping.getAsBoolean()) {
                return false;
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            export.deliver(file);
            return true;
        } catch (IOException failure) {
            throw new IOException(
                    "Cannot write the export %s: %s. Make room or mend that, and restart the job."
                            .formatted(file, failure.getMessage()),
                    failure);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** A manager that was only frozen then finds nothing to move. */
    private void removeDrafts() throws IOException {
        try (DirectoryStream<Path> drafts =
                Files.newDirectoryStream(Objects.requireNonNull(file.getParent()), draftPrefix + "*.part")) {
            for (Path earlier : drafts) {
                Files.deleteIfExists(earlier);
            }
        }
    }
}
