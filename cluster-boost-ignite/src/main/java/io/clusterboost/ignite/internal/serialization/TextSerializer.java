package io.clusterboost.ignite.internal.serialization;

import java.util.function.Function;
import org.apache.fory.context.ReadContext;
import org.apache.fory.context.WriteContext;
import org.apache.fory.resolver.TypeResolver;
import org.apache.fory.serializer.Serializer;

/** Sends an immutable value as its text. */
final class TextSerializer<T> extends Serializer<T> {

    private final Function<T, String> format;
    private final Function<String, T> parse;

    TextSerializer(TypeResolver resolver, Class<T> type, Function<T, String> format, Function<String, T> parse) {
        super(resolver.getConfig(), type, false, true);
        this.format = format;
        this.parse = parse;
    }

    @Override
    public void write(WriteContext context, T value) {
        context.writeString(format.apply(value));
    }

    @Override
    public T read(ReadContext context) {
        return parse.apply(context.readString());
    }
}
