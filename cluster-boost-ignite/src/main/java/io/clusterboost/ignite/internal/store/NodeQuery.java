package io.clusterboost.ignite.internal.store;

import java.util.ArrayList;
import java.util.List;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCheckedException;
import org.apache.ignite.IgniteException;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.lang.IgniteCallable;
import org.apache.ignite.lang.IgniteFuture;
import org.apache.ignite.resources.IgniteInstanceResource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Something that one node's repositories ask of every node. Unlike a task, it needs no started application there. */
@SuppressWarnings("NullAway.Init") // Ignite injects the resource.
abstract class NodeQuery<T> implements IgniteCallable<T> {

    private static final long serialVersionUID = 1L;
    private static final Logger log = LoggerFactory.getLogger(NodeQuery.class);

    @IgniteInstanceResource
    private transient Ignite ignite;

    abstract T answerOn(IgniteEx node) throws IgniteCheckedException, InterruptedException;

    @Override
    public final T call() throws IgniteCheckedException, InterruptedException {
        return answerOn((IgniteEx) ignite);
    }

    /** Leaves out the nodes that go meanwhile, and those of a release that does not know the question. */
    final List<T> askAll(Ignite asker, BoundedWait patience) {
        List<IgniteFuture<T>> asked = asker.cluster().forServers().nodes().stream()
                .map(node -> asker.compute(asker.cluster().forNode(node))
                        .withNoFailover()
                        .callAsync(this))
                .toList();
        List<T> answers = new ArrayList<>();
        for (IgniteFuture<T> answer : asked) {
            try {
                answers.add(patience.await(answer));
            } catch (IgniteException unanswered) {
                patience.requireRunning();
                log.debug("A node has not answered {}", getClass().getName(), unanswered);
            }
        }
        return answers;
    }
}
