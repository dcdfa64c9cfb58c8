package io.clusterboost.batch;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.springframework.core.serializer.DefaultDeserializer;
import org.springframework.core.serializer.DefaultSerializer;

/**
 * A worker's exception on its way to the manager. It arrives as itself if it can be serialized and the manager has its
 * class, and as text otherwise, so that no odd exception can hide a failure.
 */
record CarriedFailure(@Nullable String serialized, String trace) {

    static CarriedFailure of(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        try {
            byte[] bytes = new DefaultSerializer().serializeToByteArray(failure);
            return new CarriedFailure(Base64.getEncoder().encodeToString(bytes), trace.toString());
        } catch (IOException | RuntimeException notSerializable) {
            return new CarriedFailure(null, trace.toString());
        }
    }

    Throwable restore() {
        try {
            return serialized == null
                    ? new IllegalStateException(trace)
                    : (Throwable) new DefaultDeserializer(CarriedFailure.class.getClassLoader())
                            .deserializeFromByteArray(Base64.getDecoder().decode(serialized));
        } catch (IOException | RuntimeException unknownHere) {
            return new IllegalStateException(trace);
        }
    }
}
