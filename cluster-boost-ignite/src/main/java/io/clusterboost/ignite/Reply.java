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
            Wire.writeBytes(out, encodeIfPossible(failure, codec));
        });
    }

    static Reply of(byte[] bytes, Codec codec) {
        return Wire.read(bytes, in -> {
            String trace = in.readBoolean() ? null : Wire.readText(in);
            try {
                Object value = codec.decode(Wire.readBytes(in));
                return trace == null
                        ? new Reply(value, null)
                        : new Reply(null, value instanceof Throwable failure ? failure : described(trace));
            } catch (IllegalStateException unreadable) {
                return new Reply(null, trace == null ? unreadable : described(trace));
            }
        });
    }

    private static byte[] encodeIfPossible(Throwable failure, Codec codec) {
        try {
            return codec.encode(failure);
        } catch (IllegalArgumentException unsendable) {
            return codec.encode(null);
        }
    }

    private static Throwable described(String trace) {
        return new IllegalStateException(trace.strip());
    }
}
