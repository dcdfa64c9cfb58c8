package io.clusterboost.readers.internal.page;

import org.jspecify.annotations.Nullable;

/** What both kinds of source assume about sizes. */
public final class Sizes {

    /** A range costs a few statements to claim and finish, which fewer quick rows would not repay. */
    public static final long FEWEST_ROWS = 2_000;

    /** The same where a value can be of any length, so that a few rows may be much work. */
    public static final long FEWEST_UNBOUNDED_ROWS = 250;

    /** A file with longer lines than this is divided as if it had more of them. */
    public static final int USUAL_LINE_BYTES = 400;

    /** The heap that an object with a small value takes, with the reference to it. */
    public static final int VALUE_BYTES = 40;

    private Sizes() {}

    public static int ranges(long rows, int partitions, long fewestRows) {
        return (int) Math.max(1, Math.min(partitions, rows / Math.max(1, fewestRows)));
    }

    /** The heap that a value takes beyond {@link #VALUE_BYTES}. */
    public static long extraBytes(@Nullable Object value) {
        if (value instanceof String text) {
            return 2L * text.length();
        }
        if (value instanceof Object[] elements) {
            long bytes = 0;
            for (Object element : elements) {
                bytes += VALUE_BYTES + extraBytes(element);
            }
            return bytes;
        }
        return value instanceof byte[] bytes ? bytes.length : 0;
    }

    public static int positive(String name, int value) {
        if (value < 1) {
            throw new IllegalArgumentException("The " + name + " must be at least 1, not " + value + ".");
        }
        return value;
    }
}
