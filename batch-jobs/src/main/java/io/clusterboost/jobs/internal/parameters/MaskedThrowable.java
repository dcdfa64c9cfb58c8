package io.clusterboost.jobs.internal.parameters;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Stands in a log for an exception whose messages hold a secret, with the same stack and causes. */
public final class MaskedThrowable extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private MaskedThrowable(String description, @Nullable Throwable cause) {
        super(description, cause);
    }

    /** The original itself if the mask changes nothing in it. */
    public static Throwable of(Throwable original, UnaryOperator<String> mask) {
        return of(original, mask, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    @SuppressWarnings("ReferenceEquality")
    private static Throwable of(Throwable original, UnaryOperator<String> mask, Set<Throwable> seen) {
        String description = original.getClass().getName() + ": " + original.getMessage();
        String masked = mask.apply(description);
        if (!seen.add(original)) {
            // A circular reference, or one exception met twice.
            return new MaskedThrowable(masked, null);
        }
        Throwable cause = original.getCause() == null ? null : of(original.getCause(), mask, seen);
        Throwable[] suppressed = Arrays.stream(original.getSuppressed())
                .map(each -> of(each, mask, seen))
                .toArray(Throwable[]::new);
        if (masked.equals(description)
                && cause == original.getCause()
                && Arrays.equals(suppressed, original.getSuppressed())) {
            return original;
        }
        MaskedThrowable copy = new MaskedThrowable(masked, cause);
        copy.setStackTrace(original.getStackTrace());
        Arrays.stream(suppressed).forEach(copy::addSuppressed);
        return copy;
    }
}
