package io.clusterboost.ignite;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a call asks of a node.
 *
 * @param bean the name of the bean's type, or null if the argument is itself the work
 * @param argument encoded apart, so that a node that cannot read it can still say which call failed
 * @param logContext the caller's MDC
 * @param headers the caller's trace context
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record Request(
        Kind kind,
        @Nullable String bean,
        byte[] argument,
        String trackingId,
        Map<String, String> logContext,
        Map<String, String> headers) {

    /** Which of its interfaces the work is called through. */
    enum Kind {
        RUNNABLE(Runnable.class),
        JOB(ClusterJob.class),
        TASK(ClusterTask.class);

        final Class<?> type;

        Kind(Class<?> type) {
            this.type = type;
        }

        @SuppressWarnings({"unchecked", "NullAway"}) // The caller's signature has tied the argument to the task.
        @Nullable
        Object run(Object work, @Nullable Object argument) {
            return switch (this) {
                case RUNNABLE -> {
                    ((Runnable) work).run();
                    yield null;
                }
                case JOB -> ((ClusterJob<?>) work).run();
                case TASK -> ((ClusterTask<@Nullable Object, ?>) work).run(argument);
            };
        }
    }

    byte[] toBytes() {
        return Wire.write(out -> {
            out.writeUTF(kind.name());
            out.writeUTF(bean == null ? "" : bean);
            Wire.writeBytes(out, argument);
            Wire.writeText(out, trackingId);
            Wire.writeMap(out, logContext);
            Wire.writeMap(out, headers);
        });
    }

    static Request of(byte[] bytes) {
        return Wire.read(bytes, in -> {
            Kind kind = Kind.valueOf(in.readUTF());
            String bean = in.readUTF();
            return new Request(
                    kind,
                    bean.isEmpty() ? null : bean,
                    Wire.readBytes(in),
                    Wire.readText(in),
                    Wire.readMap(in),
                    Wire.readMap(in));
        });
    }
}
