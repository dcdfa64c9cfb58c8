package io.clusterboost.readers.internal.jdbc;

import java.util.Objects;
import java.util.stream.Stream;

/** The heap ran out while rows were fetched. It has no cause, as the driver's exception could pass for an outage. */
public final class RowTooLargeException extends IllegalStateException {

    private static final long serialVersionUID = 1L;

    private final String source;

    RowTooLargeException(String source, String place) {
        super(("The heap of %d MB ran out while reading %s. A value there may be too large for it."
                        + " Raise -Xmx, or leave that column or row out.")
                .formatted(Runtime.getRuntime().maxMemory() >> 20, place));
        this.source = source;
    }

    static boolean isBehind(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(OutOfMemoryError.class::isInstance);
    }

    /** For a key that may be sensitive. */
    public RowTooLargeException withoutKey() {
        return new RowTooLargeException(source, source);
    }
}
