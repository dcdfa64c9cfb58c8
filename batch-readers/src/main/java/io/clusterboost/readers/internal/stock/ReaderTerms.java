package io.clusterboost.readers.internal.stock;

import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.mapping.SealedTerms;
import io.clusterboost.mapping.Terms;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.scope.context.StepContext;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.util.ClassUtils;

/** Holds a stock step's reader to the terms that it began with. They stand beside its position in the step's context. */
final class ReaderTerms {

    private static final String PREFIX = "clusterboost.terms.";
    private static final String ACCEPTED = "clusterboost.accepted";
    private static final String JVM = UUID.randomUUID().toString().substring(0, 8);
    private static final boolean IN_JOBS = ClassUtils.isPresent(
            "org.springframework.batch.core.scope.context.StepSynchronizationManager",
            ReaderTerms.class.getClassLoader());

    private enum Progress {
        NONE,
        SOME,
        ALL
    }

    /** @param openedIn stands for the context object, of which each execution has its own */
    private record Entry(SealedTerms terms, Progress progress, String openedIn) {

        static Entry decode(Object text) {
            String[] parts = text.toString().split(" ", -1);
            return new Entry(SealedTerms.decode(parts[0]), Progress.valueOf(parts[1]), parts[2]);
        }
    }

    private final ExecutionContext context;
    private final String key;
    private final String who;
    private final String openedIn;
    private final @Nullable Entry earlier;
    private Terms terms = Terms.NONE;
    private String sealed = "";
    private Progress progress = Progress.NONE;
    private boolean othersChecked;

    ReaderTerms(ExecutionContext context, String name, String input) {
        this.context = context;
        this.key = PREFIX + name;
        this.who = "The step that reads " + input;
        this.openedIn = JVM + Integer.toHexString(System.identityHashCode(context));
        this.earlier = Optional.ofNullable(context.get(key)).map(Entry::decode).orElse(null);
    }

    /** False if an earlier execution is known to have committed nothing, so that the source may plan again. */
    boolean mayHaveCommitted() {
        return earlier == null || earlier.progress() != Progress.NONE;
    }

    void begin(Terms stated) {
        terms = stated;
        sealed = SealedTerms.of(stated).encode();
        store(context);
    }

    /** A position that was stored without terms adopts these. */
    void resume(Terms stated) {
        if (earlier != null) {
            SealedTerms.Change change = earlier.terms().changeTo(stated);
            if (change.exists()) {
                requireAccepted(change);
            }
        }
        othersChecked = true;
        progress = Progress.SOME;
        begin(stated);
    }

    /**
     * A reader of another table or file has another name, and would start from the top. It shows by the position that
     * no reader has taken up, once the step has opened them all.
     */
    void refuseOrphans() {
        if (othersChecked) {
            return;
        }
        for (Map.Entry<String, Object> other :
                context.toMap().entrySet().stream().toList()) {
            Entry entry = other.getKey().startsWith(PREFIX) ? Entry.decode(other.getValue()) : null;
            if (entry != null
                    && entry.progress() == Progress.SOME
                    && !entry.openedIn().equals(openedIn)) {
                SealedTerms.Change change = entry.terms().changeTo(terms);
                // Accepting it would read all rows again, which is a new run.
                throw ChangedRunException.of(
                        who,
                        new SealedTerms.Change(change.exists() ? change.names() : List.of("the source's name"), null));
            }
        }
        othersChecked = true;
    }

    void save(ExecutionContext into, Bookmark bookmark) {
        if (bookmark.hasMoved()) {
            progress = bookmark.unread().isEmpty() ? Progress.ALL : Progress.SOME;
        }
        store(into);
    }

    private void store(ExecutionContext into) {
        into.putString(key, String.join(" ", sealed, progress.name(), openedIn));
    }

    private void requireAccepted(SealedTerms.Change change) {
        ChangedRunException refusal = ChangedRunException.of(who, change);
        if (!IN_JOBS || !refusal.isAcceptedBy(Acceptance.given())) {
            throw refusal;
        }
        context.putString(ACCEPTED, change.describe());
    }

    /** A class of its own, as a reader may be used without the rest of Spring Batch. */
    private static final class Acceptance {

        static @Nullable Object given() {
            StepContext step = StepSynchronizationManager.getContext();
            return step == null ? null : step.getJobParameters().get(ChangedRunException.ACCEPT_PARAMETER);
        }
    }
}
