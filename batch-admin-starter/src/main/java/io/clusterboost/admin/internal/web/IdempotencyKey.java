package io.clusterboost.admin.internal.web;

import io.clusterboost.admin.AdminException;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** The header by which a caller makes a request safe to repeat. */
public final class IdempotencyKey {

    private static final int LONGEST = 255;

    private IdempotencyKey() {}

    /** Null if there is none. A prefix keeps a caller from taking the key of a schedule's fire. */
    public static @Nullable String of(HttpServletRequest request) {
        String key = request.getHeader("Idempotency-Key");
        if (key != null && (key.isBlank() || key.length() > LONGEST)) {
            throw AdminException.badRequest("An Idempotency-Key must have from 1 to " + LONGEST + " characters");
        }
        return key == null ? null : "request:" + key;
    }
}
