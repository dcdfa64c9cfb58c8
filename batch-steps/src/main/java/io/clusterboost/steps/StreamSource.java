package io.clusterboost.steps;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.io.Resource;
import org.springframework.util.Assert;

/**
 * A stock reader as one partition. Its saved state is the position, and so commits with the chunk. A reader that saves
 * no state has no position, and is read in one transaction.
 */
final class StreamSource<T> implements Source<T> {

    /** An earlier worker of the same run may still be letting go of a shared reader. */
    private static final Duration HANDOVER = Duration.ofSeconds(20);

    private final String stepName;
    private final ItemStreamReader<? extends T> reader;
    private final Semaphore sharedReader;
    private final @Nullable Resource file;

    /** Call within the step's scope. */
    StreamSource(String stepName, ItemStreamReader<? extends T> reader, Semaphore sharedReader) {
        this.stepName = stepName;
        this.reader = reader;
        this.sharedReader = sharedReader;
        // Spring Batch's file readers have no getter for it.
        DirectFieldAccessor fields = new DirectFieldAccessor(Scopes.targetOf(reader));
        this.file = fields.isReadableProperty("resource") && fields.getPropertyValue("resource") instanceof Resource it
                ? it
                : null;
    }

    @Override
    public String describe() {
        return file == null || file.getFilename() == null
                ? "the reader of step '" + stepName + "'"
                : file.getFilename();
    }

    @Override
    public Plan plan(int partitions) {
        return new Plan(checksum(), List.of(new Range(null, null)), 0);
    }

    /** A stock reader resumes by counting items, which in another file would go unnoticed. */
    @Override
    public Optional<String> obstacle(String settings) {
        return checksum().equals(settings)
                ? Optional.empty()
                : Optional.of("The file " + describe() + " is missing, or differs from the one that this run began"
                        + " with. Put that one back, or start a new run.");
    }

    @Override
    public Cursor<T> open(String settings, Range range) {
        return open(range, false);
    }

    @Override
    public Cursor<T> openKeepingBadRows(String settings, Range range) {
        return open(range, true);
    }

    private Cursor<T> open(Range range, boolean keepBadRows) {
        if (Scopes.isStepScoped(reader)) {
            return new StreamCursor<>(Scopes.targetOf(reader), describe(), range, keepBadRows, () -> {});
        }
        try {
            Assert.state(
                    sharedReader.tryAcquire(HANDOVER.toSeconds(), TimeUnit.SECONDS),
                    () -> ("Another execution is"
                                    + " using the reader of step '%s'. Make it a @StepScope bean, so that each has its own.")
                            .formatted(stepName));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new ChunkLoop.Interrupted();
        }
        return new StreamCursor<>(Scopes.targetOf(reader), describe(), range, keepBadRows, sharedReader::release);
    }

    /** Empty if there is no file, which the reader itself then reports. */
    private String checksum() {
        if (file == null || file.isOpen() || !file.isReadable()) {
            return "";
        }
        try (CheckedInputStream in = new CheckedInputStream(file.getInputStream(), new CRC32C())) {
            return in.transferTo(OutputStream.nullOutputStream()) + "/"
                    + in.getChecksum().getValue();
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read " + describe(), failure);
        }
    }
}
