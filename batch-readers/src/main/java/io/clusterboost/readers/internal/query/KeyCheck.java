package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.columns.KeyFit;
import io.clusterboost.jdbc.internal.columns.LostText;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Range;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.logging.LogFactory;

/**
 * Proves of a key what the catalog does not promise. Paging would pass over a row whose key is null or shared, or sorts
 * in one place and compares in another. Only the database knows which values those are.
 */
public record KeyCheck(Selection selection) {

    /** The selection with its whole key if that is fit for paging, else without the table's own. */
    public Selection settle(int namedColumns) {
        Optional<String> flaw = first(this::flaw);
        if (flaw.isEmpty()) {
            requireOneOrder();
            return selection;
        }
        Key key = selection.key();
        if (key.parts().size() == namedColumns) {
            throw refusal(flaw.get(), "Name another key, or none.");
        }
        LogFactory.getLog(KeyCheck.class)
                .info("The key of " + selection.name() + " is not used for paging, because " + flaw.get() + ".");
        return new KeyCheck(selection.keyedBy(key.first(namedColumns))).settle(namedColumns);
    }

    /** For a key that another session has planned with, perhaps under a release that asked less of it. */
    public void requireStillFit() {
        requireOneOrder();
        first(part -> oddValues(part).or(() -> disorder(part))).ifPresent(flaw -> {
            throw refusal(flaw, "Undo what this run has written, and start a new one.");
        });
    }

    public void requireUnique(Range range) {
        Key key = selection.key();
        if (!key.declaredUnique()) {
            Clause shared = selection
                    .select("1", key.within(range))
                    .then(" group by " + key.columns() + " having count(*) > 1");
            // The value is not quoted, since the column may be a sensitive one.
            if (OpenQuery.first(selection, shared, row -> true).isPresent()) {
                throw refusal(
                        "it is not unique: group by " + key.columns() + " having count(*) > 1 finds rows that share it",
                        "Name columns that are never null and together unique.");
            }
        }
    }

    private void requireOneOrder() {
        if (selection.key().parts().stream().anyMatch(part -> part.column().type() == String.class)) {
            selection
                    .dialect()
                    .reads()
                    .textOrderCheck()
                    .flatMap(check -> OpenQuery.first(selection, Clause.of(check), row -> row.getString(1)))
                    .ifPresent(remedy -> {
                        throw refusal(
                                "this session sorts text in one order and compares it in another",
                                "Have the pool run: " + remedy);
                    });
        }
    }

    private Optional<String> first(Function<Key.Part, Optional<String>> flaw) {
        for (Key.Part part : selection.key().parts()) {
            Optional<String> found = flaw.apply(part);
            if (found.isPresent()) {
                return Optional.of("its column " + part.column().name() + " " + found.get());
            }
        }
        return Optional.empty();
    }

    private Optional<String> flaw(Key.Part part) {
        ResultColumn column = part.column();
        String quoted = selection.key().quoted(part);
        if (!fit(part).known()) {
            return Optional.of("cannot be a key: values of type " + column.typeName() + " are not compared reliably");
        }
        if (column.nullable() && anyRow(quoted + " is null")) {
            return Optional.of("is null in some rows");
        }
        Optional<String> hiddenEnum = selection.key().declaredUnique() || column.type() != String.class
                ? Optional.empty()
                : selection.dialect().reads().hiddenEnumCheck(quoted, column.jdbcType());
        return hiddenEnum
                .filter(this::anyRow)
                .map(found -> "is an enum, which sorts and compares differently")
                .or(() -> oddValues(part));
    }

    private Optional<String> oddValues(Key.Part part) {
        if (part.unproven() && anyRow(selection.key().quoted(part) + " is null")) {
            return Optional.of("is null in some rows");
        }
        return Stream.of(
                        fit(part).exception(),
                        selection.lostAsText(part.column(), true).map(LostText::values))
                .flatMap(Optional::stream)
                .filter(odd -> anyRow(odd.condition()))
                .findFirst()
                .map(odd -> "holds " + odd.description());
    }

    /** Where nothing is known of a type, its values show whether each compares as it sorts. */
    private Optional<String> disorder(Key.Part part) {
        if (fit(part).known()) {
            return Optional.empty();
        }
        String pair = "%1$s as cb_this, lag(%1$s) over (order by %1$s) as cb_last"
                .formatted(selection.key().quoted(part));
        Clause reversed =
                selection.select(pair, Clause.NONE).between("select 1 from (", ") pairs where cb_last > cb_this");
        return OpenQuery.first(
                selection, reversed, row -> "holds values that sort in one order and compare in another");
    }

    private KeyFit fit(Key.Part part) {
        ResultColumn column = part.column();
        return selection
                .dialect()
                .reads()
                .keyFit(selection.key().quoted(part), column.jdbcType(), column.typeName(), column.size());
    }

    private boolean anyRow(String condition) {
        Clause query = selection.select("1", Clause.of("(" + condition + ")"));
        return OpenQuery.first(selection, query, row -> true).isPresent();
    }

    private BadDataException refusal(String why, String remedy) {
        return new BadDataException("The key (" + selection.key().names() + ") of " + selection.name()
                + " would lose rows, because " + why + ". " + remedy);
    }
}
