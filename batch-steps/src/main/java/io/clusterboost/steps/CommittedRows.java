package io.clusterboost.steps;

import io.clusterboost.jdbc.SqlErrors;
import io.clusterboost.jdbc.Table;
import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.writers.Destination;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DataAccessException;

/**
 * Notices a target that has lost committed rows behind the checkpoints' back, as by {@code truncate} or by a crash that
 * wipes an unlogged table. Harmless things change a table's storage too, so a change is only a reason to count.
 */
record CommittedRows(BoundStep<?, ?> step) {

    private static final String STORAGE = "storage:";
    private static final String UNWATCHED = "unwatched";

    /** The facts with each table's storage as it is now. */
    PlanFacts noted(PlanFacts facts) {
        PlanFacts all = facts;
        for (Destination.Filled filled : watched(facts)) {
            all = all.with(STORAGE + filled.table().quotedName(), storageOf(filled.table()));
        }
        return all;
    }

    /** The facts of a run whose operator has accepted a loss. */
    static PlanFacts unwatched(PlanFacts facts) {
        return facts.with(UNWATCHED, "true");
    }

    /** Between executions, anything may have happened to the target. */
    Optional<ChangedRunException> lossAtRestart(PlanFacts facts, long written) {
        return loss(facts, written, true);
    }

    /** Counts only where the database does not vouch for the storage. */
    Optional<ChangedRunException> lossAtEnd(PlanFacts facts, long written) {
        return loss(facts, written, false);
    }

    private Optional<ChangedRunException> loss(PlanFacts facts, long written, boolean alwaysCount) {
        String code = StepTerms.sealedIn(facts)
                .map(terms -> terms.codeFor("loss " + written))
                .orElse("loss");
        return watched(facts).stream()
                .filter(filled ->
                        written > 0 && !holds(filled.table(), fewestRows(filled, facts, written, alwaysCount)))
                .findFirst()
                .map(filled -> ChangedRunException.of(
                        ("Step '%s' has committed %d rows, and the table %s now holds fewer. It was truncated, rows were"
                                        + " deleted, or a crash wiped it as an unlogged table. If its rows are taken"
                                        + " out on purpose, as from a queue, declare that with drainedTarget().")
                                .formatted(
                                        step.definition().name(),
                                        written,
                                        filled.table().name()),
                        code));
    }

    private long fewestRows(Destination.Filled filled, PlanFacts facts, long written, boolean alwaysCount) {
        String before = facts.find(STORAGE + filled.table().quotedName()).orElse("");
        String now = storageOf(filled.table());
        boolean known = !before.isEmpty() && !now.isEmpty();
        if (known && !before.equals(now)) {
            return written;
        }
        if (known && !alwaysCount) {
            return 0;
        }
        return switch (filled.growth()) {
            case ONE_EACH -> written;
            case AT_LEAST_ONE -> 1;
            case UNKNOWN -> 0;
        };
    }

    private List<Destination.Filled> watched(PlanFacts facts) {
        return step.definition().drainedTarget() || facts.find(UNWATCHED).isPresent()
                ? List.of()
                : step.terms().destination().tables();
    }

    private String storageOf(Table table) {
        return table.dialect()
                .surroundings()
                .storageOf(step.target().sql(), table)
                .orElse("");
    }

    private boolean holds(Table table, long rows) {
        try {
            return table.dialect().surroundings().holdsAtLeast(step.target().sql(), table, rows);
        } catch (DataAccessException failure) {
            // A user may have the right to insert, and none to look.
            if (SqlErrors.isDenied(failure)) {
                return true;
            }
            throw failure;
        }
    }
}
