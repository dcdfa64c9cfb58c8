package io.clusterboost.steps;

import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.definition.Pipeline;
import io.clusterboost.steps.internal.event.Sending;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** A step that has its writer, and can also send what it writes. */
public final class SendingStepBuilder<O> extends ParallelStepBuilder {

    SendingStepBuilder(String name, Pipeline<?, O> pipeline, StepServices services) {
        super(name, pipeline, services);
    }

    /**
     * Delivers each written item after its chunk has committed, or a sink has published it, at least once. The step
     * completes when all are delivered. The options for calls apply to the sender too.
     */
    public SendingStepBuilder<O> thenSend(Sender<? super O> sender) {
        Assert.state(sending == null, "A step has one sender. Let that deliver to each receiver.");
        sending = Sending.by(sender);
        return this;
    }

    /** As {@link #thenSend(Sender)}, and waits for the future that the sender returns. */
    public SendingStepBuilder<O> thenSend(AsyncSender<? super O> sender) {
        return thenSend((Sender<? super O>) sender);
    }

    /** Sends items with equal keys one after the other, in the order of their commits. Default, and for null: no order. */
    public ParallelStepBuilder inOrderOf(Function<? super O, ? extends @Nullable Object> key) {
        Assert.state(sending != null, "inOrderOf orders what a step sends, so it follows send(...) or thenSend(...)");
        sending = sending.inOrderOf(key);
        return this;
    }
}
