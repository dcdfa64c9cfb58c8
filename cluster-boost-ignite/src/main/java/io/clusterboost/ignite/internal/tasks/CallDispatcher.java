package io.clusterboost.ignite.internal.tasks;

import io.clusterboost.ignite.ClusterFuture;
import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.NodeLeftException;
import io.clusterboost.ignite.Trackable;
import io.clusterboost.ignite.internal.members.CoveringNodes;
import io.clusterboost.ignite.internal.members.Member;
import io.clusterboost.ignite.internal.members.OutgoingCall;
import io.clusterboost.ignite.internal.members.Topology;
import io.clusterboost.ignite.internal.serialization.Codec;
import io.micrometer.observation.Observation;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.util.StringUtils;

/** Sends a call to its nodes. The local node's share skips Ignite, and so outlives a restart of it. */
public final class CallDispatcher {

    /**
     * What to run, and how.
     *
     * @param beans run back to back; empty if the argument is itself the work
     */
    record Order(
            TaskRequest.Kind kind,
            List<Class<?>> beans,
            @Nullable Object argument,
            @Nullable String trackingId,
            @Nullable Duration timeout) {

        List<TaskRequest.Step> steps() {
            return beans.isEmpty()
                    ? List.of(TaskRequest.Step.of(
                            Objects.requireNonNull(argument, "The work is null").getClass()))
                    : beans.stream().map(TaskRequest.Step::of).toList();
        }
    }

    private final Supplier<ClusterNode> localNode;
    private final Topology topology;
    private final TaskRunner runner;
    private final Codec codec;
    private final TaskObservations observations;
    private final TaskListeners listeners;
    private final CausalClock clock;
    private final Executor executor;

    public CallDispatcher(
            Supplier<ClusterNode> localNode,
            Topology topology,
            TaskRunner runner,
            Codec codec,
            TaskObservations observations,
            TaskListeners listeners,
            CausalClock clock,
            Executor executor) {
        this.localNode = localNode;
        this.topology = topology;
        this.runner = runner;
        this.codec = codec;
        this.observations = observations;
        this.listeners = listeners;
        this.clock = clock;
        this.executor = executor;
    }

    <R extends @Nullable Object> ClusterFuture<R> dispatch(ClusterGroup group, Order order) {
        List<TaskRequest.Step> steps = order.steps();
        boolean ofBeans = !order.beans().isEmpty();
        String callId = UUID.randomUUID().toString();
        String trackingId = givenTrackingId(order).orElse(callId);
        byte[] argument = codec.encode(order.argument());
        Map<String, String> headers = new HashMap<>();
        Observation observation = observations.send(TaskRequest.tagOf(steps, ofBeans), headers);
        headers.putAll(CoveringNodes.headersOf(pin(group)));
        Map<String, String> logContext = Objects.requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());
        TaskRequest request = new TaskRequest(
                callId,
                List.copyOf(group.nodes()),
                order.kind(),
                steps,
                ofBeans,
                argument,
                trackingId,
                logContext,
                headers);
        CallAnswers<R> call = new CallAnswers<>(
                steps.get(0).name(),
                trackingId,
                answer -> TaskReply.of(clock.receive(answer), codec),
                left -> listeners.unanswered(request, left));
        Optional<OutgoingCall> remote = send(group, clock.stamp(request.toBytes()), call);
        ClusterFuture<R> future = new ClusterFuture<>(trackingId);
        CompletableFuture<Void> answered = call.allAnswered();
        if (order.timeout() != null) {
            giveUpAfter(order.timeout(), call, answered);
        }
        // What the caller chains to the future must not run on a thread of Ignite's.
        var unused = answered.whenComplete((all, some) -> completeElsewhere(future, call));
        var unusedToo = future.whenComplete((results, failure) -> {
            if (failure != null) {
                call.giveUp(failure);
                remote.ifPresent(running -> running.cancel(executor));
                observation.error(failure);
            }
            observation.stop();
        });
        return future;
    }

    private Optional<OutgoingCall> send(ClusterGroup group, byte[] request, CallAnswers<?> call) {
        Topology.View view = topology.view();
        ClusterNode local = localNode.get();
        List<Member> others = group.nodes().stream()
                .filter(id -> !id.equals(local.id()))
                .map(view.members()::get)
                .filter(member -> member != null && !member.igniteNode().isLocal())
                .toList();
        Optional<OutgoingCall> remote = Optional.ofNullable(view.ignite())
                .filter(ignite -> !others.isEmpty())
                .map(ignite -> topology.calls().to(ignite, others, request));
        remote.ifPresent(ready -> executor.execute(ready::send));
        for (String id : group.nodes()) {
            Member member = view.members().get(id);
            if (id.equals(local.id())) {
                CompletableFuture<byte[]> answer = new CompletableFuture<>();
                runner.submit(request, answer, () -> {});
                call.expect(local, answer);
            } else if (member != null && others.contains(member)) {
                call.expect(member.node(), remote.orElseThrow().answerOf(member));
            } else {
                call.expect(new ClusterNode(id, id), CompletableFuture.failedFuture(new NodeLeftException(id)));
            }
        }
        return remote;
    }

    /** For calls whose shares of a repository must add up, although they are sent one by one. */
    public ClusterGroup pin(ClusterGroup group) {
        return CoveringNodes.pinned(group, topology.view());
    }

    public Optional<String> currentTrackingId() {
        return runner.currentTrackingId();
    }

    public static Optional<String> trackingIdOf(@Nullable Object argument) {
        return argument instanceof Trackable trackable
                ? Optional.ofNullable(trackable.getTrackingId()).filter(StringUtils::hasText)
                : Optional.empty();
    }

    private Optional<String> givenTrackingId(Order order) {
        return Optional.ofNullable(order.trackingId())
                .or(() -> trackingIdOf(order.argument()))
                .or(runner::currentTrackingId);
    }

    private static void giveUpAfter(Duration timeout, CallAnswers<?> call, CompletableFuture<Void> answered) {
        var unused = answered.copy()
                .orTimeout(timeout.toNanos(), TimeUnit.NANOSECONDS)
                .whenComplete((all, late) ->
                        call.giveUp(new TimeoutException("No answer within " + timeout.toMillis() + " ms")));
    }

    private <R extends @Nullable Object> void completeElsewhere(ClusterFuture<R> future, CallAnswers<R> call) {
        try {
            executor.execute(() -> complete(future, call));
        } catch (RuntimeException | Error noThread) {
            future.completeExceptionally(noThread);
        }
    }

    private static <R extends @Nullable Object> void complete(ClusterFuture<R> future, CallAnswers<R> call) {
        try {
            future.complete(call.outcome());
        } catch (RuntimeException | Error failure) {
            future.completeExceptionally(failure);
        }
    }
}
