package io.clusterboost.ignite.internal.tasks;

import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.ignite.internal.serialization.SentException;
import io.clusterboost.ignite.internal.serialization.WireFields;
import org.jspecify.annotations.Nullable;

/**
 * How a task ended on one node.
 *
 * @param failedStep empty unless one of several steps has failed
 */
record TaskReply(@Nullable Object result, @Nullable Throwable failure, String failedStep) {

    TaskReply(@Nullable Object result, @Nullable Throwable failure) {
        this(result, failure, "");
    }

    static byte[] success(@Nullable Object result, Codec codec) {
        byte[] encoded = codec.encode(result);
        return WireFields.write(out -> {
            out.writeBoolean(true);
            WireFields.writeBytes(out, encoded);
        });
    }

    static byte[] failure(Throwable failure, String step, Codec codec) {
        SentException sent = SentException.of(failure, codec);
        return WireFields.write(out -> {
            out.writeBoolean(false);
            WireFields.writeText(out, sent.trace());
            WireFields.writeBytes(out, sent.serialized());
            out.writeUTF(step);
        });
    }

    static TaskReply of(byte[] bytes, Codec codec) {
        return WireFields.read(bytes, in -> {
            if (!in.readBoolean()) {
                SentException sent = new SentException(WireFields.readText(in), WireFields.readBytes(in));
                return new TaskReply(null, sent.restore(codec), in.readUTF());
            }
            try {
                return new TaskReply(codec.decode(WireFields.readBytes(in)), null);
            } catch (IllegalStateException unreadable) {
                return new TaskReply(null, unreadable);
            }
        });
    }
}
