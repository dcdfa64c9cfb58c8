package io.clusterboost.batch;

import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.ignite.internal.serialization.SentException;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A worker's {@link SentException}, with the fields that release 0.1.0 reads and writes. */
record CarriedFailure(@Nullable String serialized, String trace) {

    static CarriedFailure of(Throwable failure, Codec codec) {
        SentException sent = SentException.of(failure, codec);
        return new CarriedFailure(Base64.getEncoder().encodeToString(sent.serialized()), sent.trace());
    }

    Throwable restore(Codec codec) {
        return new SentException(trace, Base64.getDecoder().decode(Objects.requireNonNullElse(serialized, "")))
                .restore(codec);
    }
}
