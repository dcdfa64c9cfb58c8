package io.clusterboost.steps.internal.loss;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.StepTerms;
import io.clusterboost.steps.internal.order.Order;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.writers.internal.effects.Destination.Filled;
import io.clusterboost.writers.internal.effects.Destination.Growth;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.dao.DataAccessException;

/**
 * Notices a target that has lost committed rows behind the checkpoints' back, as by {@code truncate} or by a crash that
 * wipes an unlogged table. It compares each table with a {@link TableNote} from the start or the failure of an
 * execution, and looks for its {@link Witnesses}.
 */
public record CommittedRows(BoundStep<?, ?> step) {

    private static final String NOTE = "table:";

    /** So that a small step does not pay for a scan of a large table. */
    private static final long MOST_OTHER_ROWS = 100_000;

    private static final Duration LONGEST_COUNT = Duration.ofSeconds(2);

    /** The facts with each table as it is now. Call while no worker writes. */
    public PlanFacts notedAtStart(PlanFacts facts, long written) {
        // After a loss that was accepted, only a count tells how much is left.
        Sql counter = written == 0 ? sql().withTimeout(LONGEST_COUNT) : sql();
        long most = written + MOST_OTHER_ROWS;
        return noted(facts, written, table -> table.dialect().surroundings().countBelow(counter, table, most));
    }

    /** Operators clean up after a failure, so that is worth counting a large table. A loss is not noted as normal. */
    public PlanFacts notedAtFailure(String runId, PlanFacts facts, long written) {
        if (written == 0 || lossAtEnd(runId, facts, written).isPresent()) {
            return facts;
        }
        forgetGoneWitnesses(runId);
        Sql counter = sql().withTimeout(LONGEST_COUNT);
        return noted(
                facts,
                written,
                table -> counter.first("select count(*) from " + table.quotedName(), row -> row.getLong(1)));
    }

    /** Between executions, anything may have happened to the target. */
    public Optional<ChangedRunException> lossAtRestart(String runId, PlanFacts facts, long written) {
        return loss(facts, written, filled -> {
            TableNote note = noteOn(filled, facts);
            boolean enough = note.isRewritten(storageOf(filled.table()))
                    ? addsUp(filled, note, written)
                    : holds(filled.table(), note.ownAndOlderRows(growthOf(filled, facts), written))
                            || isPurged(runId, filled, note, growthOf(filled, facts), written);
            return enough && keepsWitnesses(runId, filled);
        });
    }

    /** Counts only where the database does not vouch for the storage, and then no further than the run has written. */
    public Optional<ChangedRunException> lossAtEnd(String runId, PlanFacts facts, long written) {
        return loss(facts, written, filled -> {
            TableNote note = noteOn(filled, facts);
            Map<String, String> storage = storageOf(filled.table());
            if (note.isRewritten(storage)) {
                return addsUp(filled, note, written) && keepsWitnesses(runId, filled);
            }
            boolean vouched = !storage.isEmpty() && storage.equals(note.storage());
            return vouched
                    || written == note.written()
                    || (holds(filled.table(), note.ownRows(growthOf(filled, facts), written))
                            && keepsWitnesses(runId, filled));
        });
    }

    /** Call once it is settled that the rows which have gone so far are no loss. */
    public void forgetGoneWitnesses(String runId) {
        witnessed().forEach(filled -> new WitnessStore(sql(), runId).forgetGone(filled.table()));
    }

    /** An update fails by itself where its row has gone. */
    List<Filled> witnessed() {
        return watched().stream()
                .filter(filled -> filled.growth() != Growth.NONE
                        && !step.terms().destination().deletes())
                .toList();
    }

    /** The tables that show no truncate, and in which a later item may write the key of an earlier one. */
    List<Table> refilledUnseen(PlanFacts facts) {
        return witnessed().stream()
                .filter(filled -> noteOn(filled, facts).storage().isEmpty())
                .filter(filled -> Set.of(Growth.AT_LEAST_ONE, Growth.UNKNOWN).contains(growthOf(filled, facts)))
                .map(Filled::table)
                .toList();
    }

    /** More rows have gone than the run has written, and none of its witnesses: someone has deleted older rows. */
    private boolean isPurged(String runId, Filled filled, TableNote note, Growth growth, long written) {
        return holds(filled.table(), note.ownRows(growth, written))
                && !holds(filled.table(), note.expectedRows(growth, written) - written)
                && new WitnessStore(sql(), runId).areAllIn(filled.table());
    }

    private boolean keepsWitnesses(String runId, Filled filled) {
        return !witnessed().contains(filled) || !new WitnessStore(sql(), runId).showLossIn(filled.table());
    }

    private Optional<ChangedRunException> loss(PlanFacts facts, long written, Predicate<Filled> isWhole) {
        String code = StepTerms.sealedIn(facts)
                .map(terms -> terms.codeFor("loss " + written))
                .orElse("loss");
        return watched().stream()
                .filter(filled -> written > 0 && !isWhole.test(filled))
                .findFirst()
                .map(filled -> ChangedRunException.of(
                        ("Step '%s' has committed %d rows, and the table %s now holds fewer of them, or was rewritten"
                                        + " and does not hold the number expected. It may have been truncated, had rows"
                                        + " deleted, or been wiped by a crash as an unlogged table. If its rows are"
                                        + " taken out on purpose, as from a queue, declare that with drainedTarget().")
                                .formatted(
                                        step.definition().name(),
                                        written,
                                        filled.table().name()),
                        code));
    }

    /** Only the exact number tells a harmless rewrite, such as {@code vacuum full}, from a truncate and other rows. */
    private boolean addsUp(Filled filled, TableNote note, long written) {
        boolean noneNew = filled.growth() != Growth.ONE_EACH && note.rows() >= written;
        return note.rowsIfAllNew(written)
                .filter(rows ->
                        holdsExactly(filled.table(), rows) || (noneNew && holdsExactly(filled.table(), note.rows())))
                .isPresent();
    }

    /** An upsert leaves a row for each item if no key is repeated. */
    private Growth growthOf(Filled filled, PlanFacts facts) {
        return filled.growth() == Growth.AT_LEAST_ONE && Order.of(facts, step).hasDistinctKeys()
                ? Growth.OWN_OR_FOUND
                : filled.growth();
    }

    private PlanFacts noted(PlanFacts facts, long written, Function<Table, Optional<Long>> count) {
        PlanFacts all = facts;
        for (Filled filled : watched()) {
            // First, so that no truncate slips in after the count.
            Map<String, String> storage = storageOf(filled.table());
            TableNote note;
            try {
                note = new TableNote(storage, count.apply(filled.table()).orElse(TableNote.UNCOUNTED), written);
            } catch (DataAccessException tooSlowOrDenied) {
                note = new TableNote(storage, TableNote.UNCOUNTED, written);
            }
            all = all.with(NOTE + filled.table().quotedName(), note.encode());
        }
        return all;
    }

    private static TableNote noteOn(Filled filled, PlanFacts facts) {
        return facts.find(NOTE + filled.table().quotedName())
                .map(TableNote::decode)
                .orElse(TableNote.NONE);
    }

    private List<Filled> watched() {
        return step.definition().drainedTarget()
                ? List.of()
                : step.terms().destination().tables();
    }

    private Map<String, String> storageOf(Table table) {
        return table.dialect().surroundings().storageOf(sql(), table);
    }

    private boolean holdsExactly(Table table, long rows) {
        return holds(table, rows) && !holds(table, rows + 1);
    }

    private boolean holds(Table table, long rows) {
        try {
            return table.dialect().surroundings().holdsAtLeast(sql(), table, rows);
        } catch (DataAccessException failure) {
            // A user may have the right to insert, and none to look.
            if (SqlErrors.isDenied(failure)) {
                return true;
            }
            throw failure;
        }
    }

    private Sql sql() {
        return step.target().sql();
    }
}
