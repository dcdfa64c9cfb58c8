package io.clusterboost.contracts;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.steps.ParallelStepBuilder;
import io.clusterboost.writers.Publication;
import io.clusterboost.writers.Sink;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.util.function.ThrowingConsumer;

/**
 * The tests that a {@link Sink} must pass. Extend it with a class that has a constructor without arguments, since three
 * tests make the class again in a process that they kill. Items are compared by {@code equals}.
 */
public abstract class SinkContract<T> extends Contract {

    private static final int ITEMS = 300;
    private static final int CHUNK_ROWS = 20;

    /** Which call of {@code stage} meets a fault. Each of the three workers can have only one chunk open. */
    private static final int LATE_CHUNK = 8;

    private enum Moment {
        STAGING,
        PUBLISHING,
        PUBLISHED
    }

    /** Makes whatever the sink needs, such as its tables. */
    protected void createTarget(Sandbox sandbox) throws Exception {}

    /** Builds the sink anew, as each node does. */
    protected abstract Sink<T> sink(Sandbox sandbox);

    /** A different item for each number from 1 on. */
    protected abstract T item(int number);

    /** What a reader of the target sees now, which before publication is nothing. */
    protected abstract List<T> published(Sandbox sandbox) throws Exception;

    /** Whatever the sink has staged or begun and not removed, such as rows, files or uploads. */
    protected abstract List<?> leftovers(Sandbox sandbox) throws Exception;

    @BeforeEach
    protected final void openSandboxWithTarget(@TempDir Path folder) throws Exception {
        openSandbox(folder);
        createTarget(sandbox());
    }

    @Test
    protected void itPublishesEachItemOnceAndInOrder() throws Exception {
        assertARunCompletesIt();
    }

    @Test
    protected void itPublishesEmptyInput() throws Exception {
        runner().complete(exporting(runner(), 0, sink(sandbox())));

        assertThat(published(sandbox())).isEmpty();
    }

    @Test
    protected void itLeavesOutAChunkThatWasStagedAndRolledBack() throws Exception {
        runner().complete(exporting(runner(), ITEMS, afterLateChunk(sink(sandbox()), () -> {
            throw new TransientDataAccessResourceException("The suite rolls this chunk back");
        })));

        assertThat(published(sandbox())).isEqualTo(all());
    }

    @Test
    protected void aRunThatIsAbandonedLeavesNothing() throws Exception {
        JobExecution failed = runner().run(exporting(runner(), ITEMS, afterLateChunk(sink(sandbox()), () -> {
            throw new IllegalStateException("The suite fails this step");
        })));
        runner().abandon(failed);
        runner().cleanUp();

        assertThat(published(sandbox())).as("what an abandoned run shows").isEmpty();
        assertThat(leftovers(sandbox())).as("what an abandoned run has left").isEmpty();
    }

    @Test
    protected void aKillWhileItStagesShowsNothing() throws Exception {
        startAndKill(Moment.STAGING.name());

        assertThat(published(sandbox())).as("what shows before publication").isEmpty();
        assertARunCompletesIt();
    }

    @Test
    protected void aKillWhileItPublishesShowsAllOrNothing() throws Exception {
        startAndKill(Moment.PUBLISHING.name());

        assertThat(published(sandbox())).as("what shows after the kill").isIn(List.of(List.of(), all()));
        assertARunCompletesIt();
    }

    @Test
    protected void aKillAfterItHasPublishedDoublesNothing() throws Exception {
        startAndKill(Moment.PUBLISHED.name());

        assertThat(published(sandbox())).as("what shows after publication").isEqualTo(all());
        assertARunCompletesIt();
    }

    private void assertARunCompletesIt() throws Exception {
        runner().complete(exporting(runner(), ITEMS, sink(sandbox())));
        runner().cleanUp();

        assertThat(published(sandbox())).as("what a completed run shows").isEqualTo(all());
        assertThat(leftovers(sandbox())).as("what a completed run has left").isEmpty();
    }

    @Override
    ParallelStepBuilder doomedStep(Runner node, Sandbox shared, String moment) {
        Sink<T> sink = sink(shared);
        if (Moment.valueOf(moment) == Moment.STAGING) {
            return exporting(node, ITEMS, afterLateChunk(sink, Contract::awaitKill, Integer.MAX_VALUE));
        }
        return exporting(node, ITEMS, intercepted(sink, call -> {
            if (!call.getMethod().getName().equals("publish")) {
                return call.proceed();
            }
            Publication real = (Publication) Objects.requireNonNull(call.getArguments()[0]);
            sink.publish(
                    Moment.valueOf(moment) == Moment.PUBLISHING ? intercepted(real, SinkContract::dieHalfway) : real);
            awaitKill();
            return null;
        }));
    }

    /** Dies after the first chunk that the sink has copied, or when its transaction is about to commit. */
    @SuppressWarnings("unchecked") // The sink's own action gets what it would have got.
    private static @Nullable Object dieHalfway(MethodInvocation call) throws Throwable {
        @Nullable Object[] arguments = call.getArguments();
        if (arguments.length == 1 && arguments[0] instanceof ThrowingConsumer<?> action) {
            arguments[0] = ThrowingConsumer.of(given -> {
                ((ThrowingConsumer<Object>) action).acceptWithException(given);
                awaitKill();
            });
        }
        return call.proceed();
    }

    private Sink<T> afterLateChunk(Sink<T> sink, Runnable fault) {
        return afterLateChunk(sink, fault, 1);
    }

    /** The fault strikes when the sink has staged a chunk and that has yet to commit, so many times in a row. */
    private Sink<T> afterLateChunk(Sink<T> sink, Runnable fault, int times) {
        AtomicInteger staged = new AtomicInteger();
        return intercepted(sink, call -> {
            Object result = call.proceed();
            int late = call.getMethod().getName().equals("stage") ? staged.incrementAndGet() - LATE_CHUNK : -1;
            if (late >= 0 && late < times) {
                fault.run();
            }
            return result;
        });
    }

    @SuppressWarnings("unchecked") // The proxy has the interfaces of its target.
    private static <P> P intercepted(P target, MethodInterceptor interceptor) {
        ProxyFactory factory = new ProxyFactory(target);
        factory.addAdvice(interceptor);
        return (P) factory.getProxy();
    }

    private ParallelStepBuilder exporting(Runner node, int items, Sink<T> sink) {
        return node.step()
                .read(new Numbers(items))
                .process(this::item)
                .export(sink)
                .partitions(4)
                .chunkSize(CHUNK_ROWS);
    }

    private List<T> all() {
        return IntStream.rangeClosed(1, ITEMS).mapToObj(this::item).toList();
    }
}
