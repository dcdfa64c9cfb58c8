package io.clusterboost.ignite.internal.tasks;

import io.clusterboost.ignite.ClusterNode;
import io.clusterboost.ignite.ClusterResults;
import io.clusterboost.ignite.ClusterTaskException;
import io.clusterboost.ignite.NodeLeftException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers the answers of one call's nodes into its outcome. */
final class CallAnswers<R extends @Nullable Object> {

    private final String subject;
    private final String trackingId;
    private final Function<byte[], TaskReply> reader;
    private final Consumer<ClusterNode> onLeft;
    private final Map<ClusterNode, CompletableFuture<byte[]>> answers = new LinkedHashMap<>();

    CallAnswers(String subject, String trackingId, Function<byte[], TaskReply> reader, Consumer<ClusterNode> onLeft) {
        this.subject = subject;
        this.trackingId = trackingId;
        this.reader = reader;
        this.onLeft = onLeft;
    }

    void expect(ClusterNode node, CompletableFuture<byte[]> answer) {
        answers.put(node, answer);
    }

    CompletableFuture<Void> allAnswered() {
        return CompletableFuture.allOf(answers.values().toArray(CompletableFuture<?>[]::new));
    }

    /** Fails the nodes that have not answered yet. */
    void giveUp(Throwable reason) {
        answers.values().forEach(answer -> answer.completeExceptionally(reason));
    }

    /** Call it once all have answered. */
    @SuppressWarnings({"unchecked", "NullAway"}) // The task's signature says what it returns, null included.
    ClusterResults<R> outcome() {
        Map<String, R> results = new LinkedHashMap<>();
        Map<String, Throwable> failures = new LinkedHashMap<>();
        List<String> messages = new ArrayList<>();
        answers.forEach((node, answer) -> {
            TaskReply reply = replyOf(node, answer);
            if (reply.failure() == null) {
                results.put(node.id(), (R) reply.result());
            } else {
                failures.put(node.id(), reply.failure());
                messages.add("on node " + node.name()
                        + (reply.failedStep().isEmpty() ? "" : " in " + reply.failedStep()) + ": " + reply.failure());
            }
        });
        if (!failures.isEmpty()) {
            throw new ClusterTaskException(subject, messages, failures, results, trackingId);
        }
        return new ClusterResults<>(results, trackingId);
    }

    private TaskReply replyOf(ClusterNode node, CompletableFuture<byte[]> answer) {
        try {
            return reader.apply(answer.join());
        } catch (CancellationException shutDown) {
            return new TaskReply(null, new NodeLeftException(node.id()));
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof NodeLeftException) {
                onLeft.accept(node);
            }
            return new TaskReply(null, failure.getCause());
        }
    }
}
