package io.clusterboost.ignite.internal.tasks;

import io.clusterboost.ignite.ClusterJob;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.TaskRun;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.ignite.internal.serialization.WireFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * What a call asks of a node.
 *
 * @param callId tells this call from every other
 * @param nodes the ids of all that are called
 * @param steps run back to back, each with the result of the one before
 * @param ofBeans false if the argument is itself the work of the only step
 * @param argument encoded apart, so that a node that cannot read it can still say which call failed
 * @param logContext the caller's MDC
 * @param headers the caller's trace context
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record TaskRequest(
        String callId,
        List<String> nodes,
        Kind kind,
        List<Step> steps,
        boolean ofBeans,
        byte[] argument,
        String trackingId,
        Map<String, String> logContext,
        Map<String, String> headers) {

    /** A task by the name of its class, which the node may lack. */
    record Step(String name, boolean audited) {

        static Step of(Class<?> type) {
            Class<?> declared = ClassUtils.getUserClass(type);
            return new Step(declared.getName(), !declared.isAnnotationPresent(Unaudited.class));
        }
    }

    /** Which of its interfaces the work is called through. */
    public enum Kind {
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

    /** What the call's meters and spans are tagged with. */
    static String tagOf(List<Step> steps, boolean ofBeans) {
        return !ofBeans ? "none" : steps.size() == 1 ? steps.get(0).name() : "chain";
    }

    /** The caller and the node come to the same id. */
    TaskRun runOf(int step, ClusterNode node, long order) {
        String id = TaskRun.idOf(callId, nodes.indexOf(node.id()), step);
        return new TaskRun(id, trackingId, steps.get(step).name(), node, order);
    }

    byte[] toBytes() {
        return WireFields.write(out -> {
            out.writeUTF(callId);
            WireFields.writeText(out, String.join(" ", nodes));
            out.writeUTF(kind.name());
            out.writeInt(steps.size());
            for (Step step : steps) {
                out.writeUTF(step.name());
                out.writeBoolean(step.audited());
            }
            out.writeBoolean(ofBeans);
            WireFields.writeBytes(out, argument);
            WireFields.writeText(out, trackingId);
            WireFields.writeMap(out, logContext);
            WireFields.writeMap(out, headers);
        });
    }

    static TaskRequest of(byte[] bytes) {
        return WireFields.read(bytes, in -> {
            String callId = in.readUTF();
            List<String> nodes = List.of(WireFields.readText(in).split(" ", -1));
            Kind kind = Kind.valueOf(in.readUTF());
            List<Step> steps = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                steps.add(new Step(in.readUTF(), in.readBoolean()));
            }
            return new TaskRequest(
                    callId,
                    nodes,
                    kind,
                    steps,
                    in.readBoolean(),
                    WireFields.readBytes(in),
                    WireFields.readText(in),
                    WireFields.readMap(in),
                    WireFields.readMap(in));
        });
    }
}
