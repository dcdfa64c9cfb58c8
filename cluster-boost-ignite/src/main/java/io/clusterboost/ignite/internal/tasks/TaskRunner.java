package io.clusterboost.ignite.internal.tasks;

import io.clusterboost.ignite.internal.serialization.Codec;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.context.ApplicationContext;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** Runs this node's share of every call, each on a thread of its own, so that tasks which wait starve nothing. */
public final class TaskRunner {

    private final ApplicationContext context;
    private final Codec codec;
    private final Executor executor;
    private final TaskObservations observations;
    private final TaskListeners listeners;
    private final CausalClock clock;
    private final Map<String, Class<?>> types = new ConcurrentHashMap<>();
    private final Set<CompletableFuture<byte[]>> running = ConcurrentHashMap.newKeySet();

    @SuppressWarnings("ThreadLocalUsage") // Several nodes may share a JVM.
    private final ThreadLocal<TaskRequest> current = new ThreadLocal<>();

    private volatile boolean stopped;

    public TaskRunner(
            ApplicationContext context,
            Codec codec,
            Executor executor,
            TaskObservations observations,
            TaskListeners listeners,
            CausalClock clock) {
        this.context = context;
        this.codec = codec;
        this.executor = executor;
        this.observations = observations;
        this.listeners = listeners;
        this.clock = clock;
    }

    /**
     * Completes the answer with the task's {@link TaskReply}. Completing it from outside interrupts the task, and it is
     * cancelled if this node shuts down first.
     *
     * @param afterwards runs once the task has ended, on its thread
     */
    @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
    public void submit(byte[] request, CompletableFuture<byte[]> answer, Runnable afterwards) {
        running.add(answer);
        if (stopped) {
            answer.cancel(true);
        }
        AtomicReference<byte[]> reply = new AtomicReference<>();
        // A FutureTask's interrupt never lands after its run, where it would hit whatever the thread does next.
        FutureTask<?> task = new FutureTask<>(() -> reply.set(replyTo(request)), null);
        var unused = answer.whenComplete((done, cutShort) -> task.cancel(true));
        Runnable end = () -> {
            running.remove(answer);
            if (reply.get() == null || !answer.complete(reply.get())) {
                answer.cancel(true);
            }
            afterwards.run();
        };
        try {
            executor.execute(() -> {
                task.run();
                Thread.interrupted();
                end.run();
            });
        } catch (RuntimeException | Error noThread) {
            try {
                reply.set(clock.stamp(TaskReply.failure(noThread, "", codec)));
            } finally {
                end.run();
            }
        }
    }

    public void start() {
        stopped = false;
    }

    /** Interrupts the running tasks and refuses new ones, as their beans are about to be destroyed. */
    public void stop() {
        stopped = true;
        running.forEach(answer -> answer.cancel(true));
    }

    public int runningTasks() {
        return running.size();
    }

    /** The id of the task that this thread is running. */
    Optional<String> currentTrackingId() {
        return currentRequest().map(TaskRequest::trackingId);
    }

    public Optional<TaskRequest> currentRequest() {
        return Optional.ofNullable(current.get());
    }

    /** The copying of a large request or result can run out of memory too. */
    private byte[] replyTo(byte[] request) {
        try {
            return request.length == 0 ? request : clock.stamp(serve(clock.receive(request)));
        } catch (RuntimeException | Error failure) {
            return clock.stamp(TaskReply.failure(failure, "", codec));
        }
    }

    private byte[] serve(byte[] bytes) {
        AtomicReference<String> chainStep = new AtomicReference<>("");
        try {
            TaskRequest request = TaskRequest.of(bytes);
            current.set(request);
            MDC.setContextMap(request.logContext());
            return observations.receive(request, () -> runSteps(request, chainStep));
        } catch (Throwable failure) {
            return TaskReply.failure(failure, Objects.requireNonNull(chainStep.get()), codec);
        } finally {
            current.remove();
            MDC.clear();
        }
    }

    private byte[] runSteps(TaskRequest request, AtomicReference<String> chainStep) {
        Object value = null;
        for (int step = 0; step < request.steps().size(); step++) {
            if (step > 0 && Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The chain was cancelled before "
                        + request.steps().get(step).name());
            }
            if (request.steps().size() > 1) {
                chainStep.set(request.steps().get(step).name());
            }
            value = runStep(request, step, value);
        }
        return (byte[]) Objects.requireNonNull(value);
    }

    /** Reading the argument is part of the first step and encoding the result part of the last, so both are audited. */
    private @Nullable Object runStep(TaskRequest request, int step, @Nullable Object input) {
        return listeners.around(request, step, () -> {
            Object argument = step == 0 ? codec.decode(request.argument()) : input;
            Object result = request.ofBeans()
                    ? request.kind()
                            .run(
                                    beanOf(
                                            request.kind(),
                                            request.steps().get(step).name()),
                                    argument)
                    : request.kind().run(Objects.requireNonNull(argument), null);
            return step == request.steps().size() - 1 ? TaskReply.success(result, codec) : result;
        });
    }

    private Object beanOf(TaskRequest.Kind kind, String typeName) {
        Class<?> type =
                types.computeIfAbsent(typeName, name -> ClassUtils.resolveClassName(name, context.getClassLoader()));
        Assert.isTrue(
                kind.type.isAssignableFrom(type),
                () -> typeName + " is not a " + kind.type.getSimpleName() + " on this node");
        return context.getBean(type);
    }
}
