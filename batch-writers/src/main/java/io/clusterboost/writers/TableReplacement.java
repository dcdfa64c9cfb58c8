package io.clusterboost.writers;

import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.writers.internal.replace.Condition;
import io.clusterboost.writers.internal.replace.ReplaceOptions;
import io.clusterboost.writers.internal.replace.Replacer;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table, or a part of it, equal to a parallel step's input. Give it to the step's {@code export}. One transaction
 * deletes the missing rows, updates the changed ones and inserts the new ones, so readers see all of the old or all of the
 * new. Thread-safe; each option gives a new sink.
 */
public final class TableReplacement<T> implements Sink<T> {

    private final TableWriter<T> writer;
    private final ReplaceOptions options;
    private final boolean itemsAsRead;
    private final Replacer replacer;

    TableReplacement(TableWriter<T> writer, ReplaceOptions options, boolean itemsAsRead) {
        this.writer = writer;
        this.options = options;
        this.itemsAsRead = itemsAsRead;
        this.replacer = new Replacer(writer.dataSource(), options);
    }

    /** Replaces only the rows that meet a condition in SQL. An item outside them is a bad row. Conditions add up. */
    public TableReplacement<T> where(String condition) {
        return where(condition, Map.of());
    }

    /** The condition has the parameter as {@code :name}. */
    public TableReplacement<T> where(String condition, String name, @Nullable Object value) {
        return where(condition, Collections.singletonMap(name, value));
    }

    public TableReplacement<T> where(String condition, Map<String, ?> parameters) {
        return with(options.where(Condition.named(condition, parameters)));
    }

    /** Lets it remove more than half of the rows that it covers. Default: that fails the step. */
    public TableReplacement<T> allowShrinking() {
        return with(options.allowing(ReplaceOptions.Allowance.SHRINKING));
    }

    /** Lets a delete change other rows through a foreign key. Default: that fails the step. */
    public TableReplacement<T> allowCascade() {
        return with(options.allowing(ReplaceOptions.Allowance.CASCADE));
    }

    /** Gives your word that the step's stages keep each row's key, so that the row of a reject can be found and spared. */
    public TableReplacement<T> keysAsInInput() {
        return with(options.allowing(ReplaceOptions.Allowance.KEYS_OF_INPUT));
    }

    private TableReplacement<T> with(ReplaceOptions changed) {
        return new TableReplacement<>(writer, changed, itemsAsRead);
    }

    @Override
    public void prepare(String run) {
        replacer.prepare(run);
    }

    @Override
    public byte[] stage(String run, List<? extends T> items) throws SQLException {
        return replacer.stage(run, items);
    }

    @Override
    public void publish(Publication publication) throws Exception {
        replacer.publish(publication, itemsAsRead);
    }

    @Override
    public String routeOf(String run) {
        return replacer.routeOf(run);
    }

    @Override
    public void discard(String run) {
        replacer.discard(run);
    }

    @Override
    public Terms terms() {
        return replacer.terms();
    }

    @Override
    public Optional<DataSource> dataSource() {
        return Optional.of(writer.dataSource());
    }

    @Override
    public List<Column> columns() {
        return writer.columns();
    }

    @Override
    public Sink<T> shapedFor(Supplier<List<String>> names) {
        return new TableReplacement<>(writer, options, true);
    }
}
