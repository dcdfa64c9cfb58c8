package io.clusterboost.ignite;

import org.jspecify.annotations.Nullable;

/**
 * How a task ended on one node.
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
        SentException sent = SentException.of(failure, codec);
        return Wire.write(out -> {
            out.writeBoolean(false);
            Wire.writeText(out, sent.trace());
            Wire.writeBytes(out, sent.serialized());
            out.writeUTF(step);
        });
    }

    static Reply of(byte[] bytes, Codec codec) {
        return Wire.read(bytes, in -> {
            if (!in.readBoolean()) {
                SentException sent = new SentException(Wire.readText(in), Wire.readBytes(in));
                return new Reply(null, sent.restore(codec), in.readUTF());
            }
            try {
                return new Reply(codec.decode(Wire.readBytes(in)), null);
            } catch (IllegalStateException unreadable) {
                return new Reply(null, unreadable);
            }
        });
    }
}
