package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.statements.HiddenClocks;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Key;
import io.clusterboost.readers.internal.query.KeyCheck;
import io.clusterboost.readers.internal.query.PlanningSession;
import io.clusterboost.readers.internal.query.Selection;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Looks a table or query up when a run is planned, and holds each later use to that plan's key. Thread-safe. */
public final class Selections {

    private record Known(String settings, Selection selection) {}

    private final JdbcOptions options;
    private final ItemType<?> itemType;
    private volatile @Nullable Known known;

    /** What planning has just looked up, so that stating its terms takes no second look. */
    private final AtomicReference<@Nullable Known> settled = new AtomicReference<>();

    public Selections(JdbcOptions options, ItemType<?> itemType) {
        this.options = options;
        this.itemType = itemType;
    }

    /** Looks the rows up afresh, and gives a plan's settings. */
    public String settle() {
        return settle(options.usersSql());
    }

    public String settle(String usersSql) {
        refuseThreadRouting(usersSql);
        PlanningSession moment = PlanningSession.now(options, usersSql);
        Selection selection = new KeyCheck(Selection.of(moment.applyTo(options))).settle(options.key.size());
        refuseHiddenClock(selection, usersSql);
        requireFit(selection);
        String columns = selection.columns().stream()
                .map(each -> each.name() + each.typeName())
                .toList()
                .toString();
        String settings = moment.after(StoredText.join(List.of(selection.key().signature(), "" + columns.hashCode())));
        known = new Known(settings, selection);
        settled.set(known);
        return settings;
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

    /** The rows as they are now, whatever their key was when they were planned. */
    public Selection current(String settings, String usersSql) {
        Known last = settled.getAndSet(null);
        if (last != null && last.settings().equals(settings)) {
            return last.selection();
        }
        refuseThreadRouting(usersSql);
        known = null;
        return lookUp(settings);
    }

    /** Looked up once for each plan, as a source may outlive a change to its table. */
    public Selection planned(String settings) {
        Known last = known;
        if (last != null && last.settings().equals(settings)) {
            return last.selection();
        }
        Selection selection = lookUp(settings);
        String plannedKey = StoredText.split(settings).get(0);
        if (!selection.key().signature().equals(plannedKey)) {
            throw new BadDataException("The key of " + options.describe() + " was (" + plannedKey + ")"
                    + " when this run began and is now (" + selection.key().signature()
                    + "). Put it back, or start a new run.");
        }
        new KeyCheck(selection).requireStillFit();
        known = new Known(settings, selection);
        return selection;
    }

    private Selection lookUp(String settings) {
        Selection whole = Selection.of(PlanningSession.in(settings).applyTo(options));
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
