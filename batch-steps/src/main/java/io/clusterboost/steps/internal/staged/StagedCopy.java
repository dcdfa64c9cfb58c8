package io.clusterboost.steps.internal.staged;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.storage.StoredFile;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.steps.internal.partition.PieceStore;
import io.clusterboost.steps.internal.staged.StagedFile.Fingerprint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.springframework.batch.core.step.StepExecution;

/**
 * One copy of a source's files. It stands among a run's pieces, under a negative number that no partition has, so the
 * clean-up of the run removes it too. Its first place holds the list of its files. Thread-safe.
 */
public final class StagedCopy {

    /** In a step's execution context, from which workers and restarts learn of a copy once it is whole. */
    private static final String NOTED = "clusterboost.staged";

    private static final long LIST = 0;

    private final PieceStore pieces;
    private final int number;

    private StagedCopy(PieceStore pieces, int number) {
        this.pieces = pieces;
        this.number = number;
    }

    /** The source itself, unless it is staged. */
    public static <T> Source<T> readBy(Source<T> source, StepExecution execution, Sql target) {
        return source.traits()
                .staging()
                .map(staging -> {
                    // Planning reads on threads of its own.
                    Sql anywhere = new Sql(ThreadContext.current().bind(target.dataSource()));
                    return staging.reading()
                            .apply(() -> notedIn(execution, anywhere)
                                    .map(copy -> List.<StoredFile>copyOf(copy.files()))
                                    .filter(files -> !files.isEmpty()));
                })
                .orElse(source);
    }

    /** Each execution has a number of its own, so a manager that was only frozen cannot write into another's copy. */
    public static StagedCopy of(StepExecution execution, Sql target, String runId) {
        return new StagedCopy(new PieceStore(target, runId), -1 - (int) (execution.getId() % Integer.MAX_VALUE));
    }

    public static Optional<StagedCopy> notedIn(StepExecution execution, Sql target) {
        return Optional.ofNullable(execution.getExecutionContext().get(NOTED, String.class))
                .map(StoredText::split)
                .map(noted -> new StagedCopy(new PieceStore(target, noted.get(0)), Integer.parseInt(noted.get(1))));
    }

    public void noteIn(StepExecution execution) {
        execution
                .getExecutionContext()
                .putString(NOTED, StoredText.join(List.of(pieces.runId(), Integer.toString(number))));
    }

    /** Calls {@code goOn} before each piece, so that it can throw to give up. */
    public void write(List<StoredFile> originals, Runnable goOn) {
        delete();
        AtomicLong place = new AtomicLong(LIST + 1);
        List<String> list = new ArrayList<>();
        for (StoredFile original : originals) {
            long firstPiece = place.get();
            Fingerprint file = scan(original, piece -> {
                goOn.run();
                pieces.add(number, place.getAndIncrement(), piece);
            });
            list.addAll(List.of("" + firstPiece, file.name(), "" + file.size(), "" + file.checksum()));
        }
        pieces.add(number, LIST, StoredText.join(list).getBytes(US_ASCII));
    }

    public boolean exists() {
        return !read(LIST, LIST).isEmpty();
    }

    /** Whether these are other files than those that were copied. */
    public boolean differsFrom(List<StoredFile> originals) {
        List<Fingerprint> found =
                originals.stream().map(file -> scan(file, piece -> {})).toList();
        return !found.equals(files().stream().map(StagedFile::fingerprint).toList());
    }

    public void delete() {
        pieces.delete(number, number);
    }

    /** Also those that a manager did not live to finish. */
    public void deleteAllOfRun() {
        pieces.delete(Integer.MIN_VALUE, -1);
    }

    List<ByteBuffer> read(long firstPlace, long lastPlace) {
        return pieces.read(number, firstPlace, lastPlace);
    }

    private List<StagedFile> files() {
        Iterator<String> list = StoredText.split(
                        read(LIST, LIST).stream().map(US_ASCII::decode).collect(Collectors.joining()))
                .iterator();
        List<StagedFile> files = new ArrayList<>();
        while (list.hasNext()) {
            files.add(new StagedFile(
                    this,
                    Long.parseLong(list.next()),
                    new Fingerprint(list.next(), Long.parseLong(list.next()), Long.parseLong(list.next()))));
        }
        return files;
    }

    /** Gzip is unpacked, so that a node can begin anywhere in the file. */
    private static Fingerprint scan(StoredFile original, Consumer<byte[]> eachPiece) {
        Content unpacked = new Content(original, Content.of(original, UTF_8).gzip(), UTF_8, 0, "");
        CRC32C checksum = new CRC32C();
        long size = 0;
        try (InputStream in = unpacked.open()) {
            long sizeBefore = original.look().size();
            for (byte[] piece = in.readNBytes(StagedFile.PIECE_BYTES);
                    piece.length > 0;
                    piece = in.readNBytes(StagedFile.PIECE_BYTES)) {
                size += piece.length;
                checksum.update(piece);
                eachPiece.accept(piece);
            }
            if (!original.isRemote() && original.look().size() != sizeBefore) {
                throw new BadDataException("The file " + original.place()
                        + " was changed while it was being staged. Restart the job when the file is complete.");
            }
        } catch (IOException failure) {
            throw unpacked.unreadable(failure);
        }
        return new Fingerprint(original.name(), size, checksum.getValue());
    }
}
