package io.clusterboost.steps.internal.stock;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.repository.ExecutionContextSerializer;
import org.springframework.batch.core.repository.dao.DefaultExecutionContextSerializer;
import org.springframework.batch.infrastructure.item.ExecutionContext;

/** Turns an execution context into text and back, as Spring Batch's own repository does. */
public final class ContextText {

    private static final ExecutionContextSerializer SERIALIZER = new DefaultExecutionContextSerializer();

    private ContextText() {}

    public static String encode(ExecutionContext context) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            SERIALIZER.serialize(new HashMap<>(context.toMap()), bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toString(UTF_8);
    }

    public static ExecutionContext decode(@Nullable String text) {
        try {
            return text == null
                    ? new ExecutionContext()
                    : new ExecutionContext(SERIALIZER.deserialize(new ByteArrayInputStream(text.getBytes(UTF_8))));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
