package io.clusterboost.steps.internal.stock;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.mapping.Terms;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.Distinction;
import io.clusterboost.readers.internal.keys.SourceTraits;
import io.clusterboost.steps.internal.chunk.ChunkRollback;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.data.AbstractPaginatedDataItemReader;
import org.springframework.batch.infrastructure.item.data.RepositoryItemReader;
import org.springframework.batch.infrastructure.item.database.AbstractCursorItemReader;
import org.springframework.batch.infrastructure.item.database.AbstractPagingItemReader;
import org.springframework.batch.infrastructure.item.database.JdbcPagingItemReader;
import org.springframework.batch.infrastructure.item.database.JpaCursorItemReader;
import org.springframework.core.io.Resource;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/**
 * A stock reader as one partition. Its saved state is the position, and so commits with the chunk. A reader whose
 * state cannot be trusted has no position, and is read in one transaction.
 */
public final class StockSource<T> implements Source<T>, SourceTraits<T> {

    /** An earlier worker of the same run may still be letting go of a shared reader. */
    private static final Duration HANDOVER = Duration.ofSeconds(20);

    private final String stepName;
    private final ItemStreamReader<? extends T> reader;
    private final Semaphore sharedReader;
    private final List<Resource> files;
    private final Terms terms;
    private final boolean discreet;

    /** Call within the step's scope. */
    public StockSource(
            String stepName, ItemStreamReader<? extends T> reader, Semaphore sharedReader, boolean discreet) {
        this.stepName = stepName;
        this.reader = reader;
        this.sharedReader = sharedReader;
        this.files = StockParts.filesOf(reader);
        this.terms = StockTerms.ofReader(reader);
        this.discreet = discreet;
        boolean opens = !ClassUtils.getMethod(Scopes.targetOf(reader).getClass(), "open", ExecutionContext.class)
                .isDefault();
        Assert.state(
                opens || Scopes.isStepScoped(reader),
                () -> ("The reader of step '%s' cannot be opened, so after a rollback"
                                + " it could not give its items again. Make it a @StepScope bean.")
                        .formatted(stepName));
    }

    @Override
    public SourceTraits<T> traits() {
        return this;
    }

    @Override
    public Source<T> source() {
        return this;
    }

    @Override
    public boolean keepsState() {
        return true;
    }

    @Override
    public StockSource<T> withoutQuotations() {
        return new StockSource<>(stepName, reader, sharedReader, true);
    }

    @Override
    public String describe() {
        String name = files.size() == 1 ? files.get(0).getFilename() : null;
        return name != null ? name : "the input of step '" + stepName + "'";
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        return new Plan(checksum(), List.of(Range.ALL), 0);
    }

    /** A stock reader resumes by counting items, which in another file would go unnoticed. */
    @Override
    public Optional<String> obstacle(String settings) {
        return checksum().equals(settings)
                ? Optional.empty()
                : Optional.of(
                        "The content of " + describe() + " is missing, or differs from the one that this run began"
                                + " with. Put that one back, or start a new run.");
    }

    @Override
    public Terms terms(String settings) {
        return terms;
    }

    @Override
    public Distinction distinctIn(String settings, List<KeyColumn> key, boolean renamed) {
        return Distinction.UNDIVIDED;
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
        StockCursor.Manner manner = new StockCursor.Manner(
                keepBadRows, discreet, StockParts.unwrapped(reader).noneMatch(StockSource::countsLiveRows));
        if (Scopes.isStepScoped(reader)) {
            return new StockCursor<>(Scopes.targetOf(reader), describe(), range, manner, () -> {});
        }
        try {
            Assert.state(
                    sharedReader.tryAcquire(HANDOVER.toSeconds(), TimeUnit.SECONDS),
                    () -> ("Another execution is using the reader of step '%s'."
                                    + " Make it a @StepScope bean, so that each has its own.")
                            .formatted(stepName));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new ChunkRollback(ChunkRollback.Reason.STOPPING);
        }
        return new StockCursor<>(Scopes.targetOf(reader), describe(), range, manner, sharedReader::release);
    }

    private String checksum() {
        return files.stream().map(this::checksum).collect(Collectors.joining(" "));
    }

    /**
     * It would resume by skipping as many rows as it has read, though the step itself may have changed which rows
     * match.
     */
    private static boolean countsLiveRows(Object reader) {
        return reader instanceof AbstractCursorItemReader<?>
                || reader instanceof JpaCursorItemReader<?>
                || reader instanceof RepositoryItemReader<?>
                || reader instanceof AbstractPaginatedDataItemReader<?>
                || (reader instanceof AbstractPagingItemReader<?> && !(reader instanceof JdbcPagingItemReader<?>));
    }

    /** Empty if there is no file, which the reader itself then reports. */
    private String checksum(Resource file) {
        if (file.isOpen() || !file.isReadable()) {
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
