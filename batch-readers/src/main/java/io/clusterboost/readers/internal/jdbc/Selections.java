package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.snapshot.Snapshot;
import io.clusterboost.jdbc.internal.statements.HiddenClocks;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Key;
import io.clusterboost.readers.internal.query.KeyCheck;
import io.clusterboost.readers.internal.query.PlanningSession;
import io.clusterboost.readers.internal.query.Selection;
import io.clusterboost.readers.internal.query.SnapshotChoice;
import io.clusterboost.readers.internal.query.WorkTable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Looks a table or query up when a run is planned, and holds each later use to that plan's key. Thread-safe. */
public final class Selections {

    private record Known(String settings, Selection selection) {}

    private final JdbcOptions options;
    private final ItemType<?> itemType;
    private final AtomicReference<@Nullable Known> known;

    /** What planning has just looked up, so that stating its terms takes no second look. */
    private final AtomicReference<@Nullable Known> settled;

    private final @Nullable Snapshot snapshot;

    /** Null unless planning has begun by copying the rows to a work table. */
    private final @Nullable PlanningSession begun;

    public Selections(JdbcOptions options, ItemType<?> itemType) {
        this.options = options;
        this.itemType = itemType;
        this.known = new AtomicReference<>();
        this.settled = new AtomicReference<>();
        this.snapshot = null;
        this.begun = null;
    }

    private Selections(Selections same, @Nullable Snapshot snapshot, @Nullable PlanningSession begun) {
        this.options = same.options;
        this.itemType = same.itemType;
        this.known = same.known;
        this.settled = same.settled;
        this.snapshot = snapshot;
        this.begun = begun;
    }

    Selections at(Snapshot other) {
        return new Selections(this, other, null);
    }

    Selections plannedIn(PlanningSession session) {
        return new Selections(this, null, session);
    }

    /** Looks the rows up afresh, and gives a plan's settings. */
    public String settle() {
        return settle(options.usersSql());
    }

    public String settle(String usersSql) {
        Assert.state(
                begun != null || options.snapshot != SnapshotChoice.WORK_TABLE,
                () -> "The snapshot() of " + options.describe()
                        + " needs a parallel step, which removes its work table.");
        PlanningSession moment = begun != null ? begun : begin(usersSql);
        Optional<WorkTable> stored = moment.workTable();
        Selection whole = rowsIn(moment).at(snapshot);
        Selection selection = new KeyCheck(whole)
                .settle(stored.isPresent() ? whole.key().parts().size() : options.key.size())
                .at(null);
        if (stored.isEmpty()) {
            refuseHiddenClock(selection, usersSql);
        }
        requireFit(selection);
        String columns = selection.columns().stream()
                .map(each -> each.name() + each.typeName())
                .toList()
                .toString();
        // A row's number means another row in another work table.
        String numbering = stored.filter(table -> table.key().isEmpty())
                .map(WorkTable::name)
                .orElse("");
        String settings =
                moment.after(StoredText.join(List.of(selection.key().signature(), columns.hashCode() + numbering)));
        Known found = new Known(settings, selection);
        known.set(found);
        settled.set(stored.isEmpty() ? found : null);
        return settings;
    }

    PlanningSession begin(String usersSql) {
        refuseThreadRouting(usersSql);
        return PlanningSession.now(options, usersSql);
    }

    /** Binding now reports a missing column once, before any worker starts. */
    void requireFit(Selection selection) {
        itemType.rowReader(selection, options);
        itemType.shape()
                .get()
                .refuseUnmatched(
                        RowReader.offered(selection, options).stream()
                                .map(Column::name)
                                .toList(),
                        options.ignored,
                        options.describe());
    }

    /** The source's own rows as they are now, whatever their key was when they were planned. */
    public Selection current(String settings, String usersSql) {
        Known last = settled.getAndSet(null);
        if (last != null && last.settings().equals(settings)) {
            return last.selection();
        }
        refuseThreadRouting(usersSql);
        known.set(null);
        return withPlannedKey(Selection.of(PlanningSession.in(settings).applyTo(options)), settings);
    }

    /** Looked up once for each plan, as a source may outlive a change to its table. */
    public Selection planned(String settings) {
        Known last = known.get();
        if (last != null && last.settings().equals(settings)) {
            return last.selection().at(snapshot);
        }
        Selection selection = withPlannedKey(rowsIn(PlanningSession.in(settings)), settings);
        String plannedKey = StoredText.split(settings).get(0);
        if (!selection.key().signature().equals(plannedKey)) {
            throw new BadDataException("The key of " + options.describe() + " was (" + plannedKey + ")"
                    + " when this run began and is now (" + selection.key().signature()
                    + "). Put it back, or start a new run.");
        }
        new KeyCheck(selection).requireStillFit();
        known.set(new Known(settings, selection));
        return selection.at(snapshot);
    }

    /** Why a plan cannot be read any more; empty if it can. */
    public Optional<String> obstacle(String settings) {
        return PlanningSession.in(settings)
                .workTable()
                .filter(table -> !table.existsIn(options.dataSource))
                .map(table ->
                        "the work table " + table.name() + " with the rows of " + options.describe() + " is gone");
    }

    /** One session can stream only one query at a time. */
    public boolean isUndivided() {
        return options.streamed && snapshot != null && !snapshot.isShared();
    }

    private Selection rowsIn(PlanningSession session) {
        JdbcOptions planned = session.applyTo(options);
        return session.workTable().map(table -> table.select(planned)).orElseGet(() -> Selection.of(planned));
    }

    private Selection withPlannedKey(Selection whole, String settings) {
        String plannedKey = StoredText.split(settings).get(0);
        Key named = whole.key().first(options.key.size());
        boolean leftOwnKeyOut =
                !whole.key().signature().equals(plannedKey) && named.signature().equals(plannedKey);
        return leftOwnKeyOut ? whole.keyedBy(named) : whole;
    }

    /** Each page is a statement of its own, and would see another time in a view. */
    private void refuseHiddenClock(Selection selection, String usersSql) {
        if (!selection.key().exists()) {
            return;
        }
        // A view has only the key that the user names.
        String named = options.query || options.key.isEmpty()
                ? ""
                : "\nfrom " + selection.from().text();
        HiddenClocks.viewIn(new Sql(options.dataSource), usersSql + named).ifPresent(view -> {
            throw new BadDataException(("The view %s asks for the time, so the pages of %s would not fit together."
                            + " Write the view's condition in where(...) or in the query, where the time stands"
                            + " still, or read it as a query without a key.")
                    .formatted(view, options.describe()));
        });
    }

    private void refuseThreadRouting(String usersSql) {
        if (!options.trailed || options.threads > 1) {
            ThreadRouting.refuse(
                    options.dataSource, "The reader of " + options.describe(), "read.using(dataSource)", usersSql);
        }
    }
}
