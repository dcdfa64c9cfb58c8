package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.readers.internal.file.FileOptions;
import io.clusterboost.readers.internal.file.PlannedFiles;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Selection;
import io.clusterboost.readers.internal.query.SnapshotChoice;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The {@link Terms} of our own sources. They leave out what only bears on speed, and the columns that are not read. */
public final class SourceTerms {

    private static final String KEY = "the source's key";
    private static final String COLUMNS = "the columns read";
    private static final String ZONE = "the source's zone";

    private SourceTerms() {}

    public static Terms ofRows(Selections selections, String settings, JdbcOptions options, ItemType<?> itemType) {
        Selection selection = selections.current(settings, options.usersSql());
        Terms terms = ofKeys(selection, options, options.usersSql())
                .with("the source's filter", options.conditions)
                .with(ZONE, options.zone);
        if (options.snapshot == SnapshotChoice.WORK_TABLE) {
            terms = terms.withFixed("the source's snapshot()", true);
        }
        if (itemType.mapper() != null) {
            // Nobody knows which columns a user's mapper reads.
            return terms;
        }
        return terms.and(
                ofColumns(itemType.shape().get().bind(RowReader.offered(selection, options), selection.name())));
    }

    public static Terms ofKeys(Selection selection, JdbcOptions options, String usersSql) {
        return Terms.NONE
                .with("the source's database", ThreadRouting.place(options.dataSource))
                .with("the source's session variables", ThreadRouting.variables(options.dataSource, usersSql))
                .with(
                        "the source's table or query",
                        options.query ? options.from.strip() : selection.from().text())
                .withParameters(usersSql, options.parameters)
                .withFixed(KEY, selection.key().signature())
                .withFixed("the source's row limit", options.maxRows);
    }

    /** The files themselves, and how they are divided into fields, are part of the plan. */
    public static Terms ofFiles(PlannedFiles files, FileOptions options) {
        return files.all().stream()
                .map(file -> ofColumns(file.columns().binding()))
                .reduce(Terms.NONE, Terms::and)
                .and(options.format.terms())
                .and(options.staged ? Terms.NONE.withFixed("the source's staged()", true) : Terms.NONE)
                .withFixed(KEY, "line")
                .with(ZONE, options.zone)
                .with("the source's null markers", Set.copyOf(options.nullMarkers))
                .with("the source's date formats", spelled(options.dateFormats));
    }

    public static Terms grouped(Terms rows, Object columns) {
        return rows.withFixed("the source's groups", columns);
    }

    /** A format describes itself in full, but some of its parts add their address. */
    private static Map<String, String> spelled(Map<String, DateTimeFormatter> formats) {
        Map<String, String> texts = new HashMap<>();
        formats.forEach((column, format) -> texts.put(column, format.toString().replaceAll("@\\p{XDigit}+", "")));
        return texts;
    }

    private static Terms ofColumns(Binding<?> binding) {
        List<Column> filled = binding.slots().stream().map(Binding.Slot::target).toList();
        Terms terms = Terms.NONE.with(
                COLUMNS,
                filled.stream().map(column -> ColumnNames.key(column.name())).collect(Collectors.toSet()));
        // These types mean a local time by the JVM's zone, which no thread can replace.
        return filled.stream().anyMatch(column -> Date.class.isAssignableFrom(column.type()))
                ? terms.with(
                        "the JVM's zone, in which java.util.Date is read",
                        ZoneId.systemDefault().normalized())
                : terms;
    }
}
