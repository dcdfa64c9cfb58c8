package io.clusterboost.readers;

import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.readers.internal.lines.FixedWidthFormat;
import io.clusterboost.readers.internal.lines.FixedWidthFormat.Settings;
import java.util.function.UnaryOperator;
import org.springframework.util.Assert;

/**
 * The rows of one or more fixed-width files. A line of another length than the layout's is a bad row, and a file that
 * ends within a row is refused. A frame's records are known by how their lines begin.
 */
public final class FixedWidthSource<T> extends FileSource<T, FixedWidthSource<T>> {

    FixedWidthSource(Parts<T> parts) {
        super(parts);
    }

    /** Leaves the first lines unread, such as a title or the names of the fields. */
    public FixedWidthSource<T> skipLines(int lines) {
        Assert.isTrue(lines >= 0, "The number of lines to skip cannot be negative");
        return format(old -> new Settings(old.rows(), old.header(), old.trailer(), lines, old.trimmed()));
    }

    /** Takes lines with fewer or more spaces at their ends. The last one must then have a line end, or be whole. */
    public FixedWidthSource<T> trimmedLines() {
        return format(old -> new Settings(old.rows(), old.header(), old.trailer(), old.skippedLines(), true));
    }

    /** The whole line of a frame's header record. Its fields fill the record's components by name. */
    public FixedWidthSource<T> headerLayout(FixedLayout layout) {
        return format(old -> new Settings(old.rows(), layout, old.trailer(), old.skippedLines(), old.trimmed()));
    }

    /** As {@link #headerLayout}, for the trailer. */
    public FixedWidthSource<T> trailerLayout(FixedLayout layout) {
        return format(old -> new Settings(old.rows(), old.header(), layout, old.skippedLines(), old.trimmed()));
    }

    @Override
    public <H, R> FixedWidthSource<Framed<H, T, R>> framed(Frame<H, R> frame) {
        return new FixedWidthSource<>(parts.framed(frame));
    }

    @Override
    FixedWidthSource<T> of(Parts<T> changed) {
        return new FixedWidthSource<>(changed);
    }

    private FixedWidthSource<T> format(UnaryOperator<Settings> change) {
        return with(changed ->
                changed.format = new FixedWidthFormat(change.apply(((FixedWidthFormat) changed.format).settings())));
    }
}
