package io.clusterboost.ignite;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/**
 * How a task ended on one node. A failure also travels as text, which stands in when the exception itself cannot be
 * sent, or when the caller lacks its class.
 *
 * @param failedStep empty unless one of several steps has failed
 */
record Reply(@Nullable Object result, @Nullable Throwable failure, String failedStep) {

    Reply(@Nullable Object result, @Nullable Throwable failure) {
        this(result, failure, "");
    }

    static byte[] success(@Nullable Object result, Codec codec) {
        byte[] encoded = codec.encode(result);
        return Wire.write(out -> {
            out.writeBoolean(true);
            Wire.writeBytes(out, encoded);
        });
    }

    static byte[] failure(Throwable failure, String step, Codec codec) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return Wire.write(out -> {
            out.writeBoolean(false);
            Wire.writeText(out, trace.toString());
            Wire.writeBytes(out, Throwables.encode(failure, codec));
            out.writeUTF(step);
        });
    }

    static Reply of(byte[] bytes, Codec codec) {
        return Wire.read(bytes, in -> {
            if (!in.readBoolean()) {
                String trace = Wire.readText(in);
                return new Reply(
                        null,
                        Throwables.decode(Wire.readBytes(in), codec)
                                .orElseGet(() -> new IllegalStateException(trace.strip())),
                        in.readUTF());
            }
            try {
                return new Reply(codec.decode(Wire.readBytes(in)), null);
            } catch (IllegalStateException unreadable) {
                return new Reply(null, unreadable);
            }
        });
    }
}
