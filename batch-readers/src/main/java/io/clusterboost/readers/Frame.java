package io.clusterboost.readers;

import io.clusterboost.readers.internal.file.FrameSpec;
import io.clusterboost.readers.internal.file.FrameSpec.Control;
import io.clusterboost.readers.internal.file.FrameSpec.Part;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * The records that stand before and after a file's rows, such as {@code H,ACME,2027-01-03} and {@code T,2,30.00}. Each
 * is known by its tag, which is its first field; the other fields fill a record's components in order. An empty tag
 * means that it has none. Immutable: each setting gives a new frame.
 */
public final class Frame<H, R> {

    /** What a file has in place of a header record or trailer that it lacks. */
    public enum None {
        NONE
    }

    private static final Part<None> ABSENT = new Part<>("", None.class);

    final FrameSpec<H, R> spec;

    private Frame(Part<H> header, Part<R> trailer, List<Control<R>> controls) {
        this.spec = new FrameSpec<>(header, trailer, controls);
    }

    public static <H, R> Frame<H, R> of(String headerTag, Class<H> header, String trailerTag, Class<R> trailer) {
        return new Frame<>(new Part<>(headerTag, header), new Part<>(trailerTag, trailer), List.of());
    }

    public static <H> Frame<H, None> header(String tag, Class<H> type) {
        return new Frame<>(new Part<>(tag, type), ABSENT, List.of());
    }

    public static <R> Frame<None, R> trailer(String tag, Class<R> type) {
        return new Frame<>(ABSENT, new Part<>(tag, type), List.of());
    }

    /** Refuses a file whose number of rows, without header and trailer, is not what its trailer states. */
    public Frame<H, R> count(Function<? super R, ? extends @Nullable Number> stated) {
        return with(new Control<>(null, stated));
    }

    /** Refuses a file in which this column does not add up to what its trailer states. */
    public Frame<H, R> sum(String column, Function<? super R, ? extends @Nullable Number> stated) {
        return with(new Control<>(column, stated));
    }

    private Frame<H, R> with(Control<R> control) {
        Assert.state(spec.trailer().exists(), "A count or a sum needs a trailer to state it");
        return new Frame<>(
                spec.header(),
                spec.trailer(),
                Stream.concat(spec.controls().stream(), Stream.of(control)).toList());
    }
}
