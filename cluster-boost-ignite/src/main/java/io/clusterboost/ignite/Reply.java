package io.clusterboost.ignite;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/**
 * How a task ended on one node. A failure also travels as text, which stands in when the exception itself cannot be
 * sent, or when the caller lacks its class.
 */
record Reply(@Nullable Object result, @Nullable Throwable failure) {

    static byte[] success(@Nullable Object result, Codec codec) {
        byte[] encoded = codec.encode(result);
        return Wire.write(out -> {
            out.writeBoolean(true);
            Wire.writeBytes(out, encoded);
        });
    }

    static byte[] failure(Throwable failure, Codec codec) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return Wire.write(out -> {
            out.writeBoolean(false);
            Wire.writeText(out, trace.toString());
            Wire.writeBytes(out, Throwables.encode(failure, codec));
        });
    }

    static Reply of(byte[] bytes, Codec codec) {
        return Wire.read(bytes, in -> {
            if (!in.readBoolean()) {
                String trace = Wire.readText(in);
                return new Reply(
                        null,
                        Throwables.decode(Wire.readBytes(in), codec)
                                .orElseGet(() -> new IllegalStateException(trace.strip())));
            }
            try {
                return new Reply(codec.decode(Wire.readBytes(in)), null);
            } catch (IllegalStateException unreadable) {
                return new Reply(null, unreadable);
            }
        });
    }
}
