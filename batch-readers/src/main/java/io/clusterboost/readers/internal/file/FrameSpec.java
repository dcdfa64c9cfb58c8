package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Frame;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** What a user said about the header record and the trailer of a file. */
public record FrameSpec<H, R>(Part<H> header, Part<R> trailer, List<Control<R>> controls) {

    /** The tag is empty for a record that has none. */
    public record Part<P>(String tag, Class<P> type) {

        public boolean exists() {
            return type != Frame.None.class;
        }
    }

    /** What the trailer states about a column's sum, or with no column about the number of rows. */
    public record Control<R>(@Nullable String column, Function<? super R, ? extends @Nullable Number> stated) {}

    /** The last row of a file that was cut short would pass for such a trailer. */
    void requireTelling() {
        Assert.state(
                !trailer.exists() || !trailer.tag().isEmpty() || !controls.isEmpty(),
                "A trailer with no tag needs a count or a sum, or nothing would show that it is missing");
    }

    public static BadDataException noHeader(String file, String expected) {
        return new BadDataException(file + " does not begin with a header record" + expected + ".");
    }

    public static BadDataException noTrailer(String file, long line, String expected) {
        return new BadDataException(file + ", line " + line + ": the file does not end with a trailer" + expected
                + ". It may have been cut short.");
    }
}
